"""Starting the application."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QApplication

from reprodesk.common import files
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
    sys.setswitchinterval(0.0001)
    # A full collection stops every thread, and by default a large job sets off several.
    gc.set_threshold(*gc.get_threshold()[:2], 100)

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
    lock = QLockFile(str(files.home() / "window.lock"))
    lock.setStaleLockTime(0)  # only a dead process's lock is stale
    if not lock.tryLock(0):
        from reprodesk.gui.instance import hand_over

        application()
        if hand_over(path):
            return 0
    window = show_window()

    from reprodesk.gui import crash, instance

    crash.install(window)
    instance.Listener(window)
    window.start(path)
    # What exists now stays, so the collector need not pause the window to look through it.
    gc.freeze()
    return QApplication.exec()
