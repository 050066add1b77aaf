"""Starting the application."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from reprodesk.gui import theme
from reprodesk.gui.window import MainWindow
from reprodesk.workspace import profile


def application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("ReproDesk")
    app.setDesktopFileName("reprodesk")
    app.setStyle("Fusion")
    app.setWindowIcon(theme.icon("app"))
    # Python's default of 5 ms lets a busy thread delay every call from Qt into Python.
    sys.setswitchinterval(0.0005)

    def follow() -> None:
        theme.apply(app, profile.load().window.get("theme", ""))

    app.styleHints().colorSchemeChanged.connect(follow)
    follow()
    return app


def show_window() -> MainWindow:
    app, window = application(), MainWindow()
    window.show()
    app.processEvents()
    return window


def run(path: Path | None) -> int:
    window = show_window()
    window.start(path)
    return QApplication.exec()
