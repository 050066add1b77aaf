"""The main window. It shows at once, and imports the rest as a workspace is opened."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from reprodesk.workspace import profile

if TYPE_CHECKING:
    from reprodesk.common.clock import Clock
    from reprodesk.gui.desk import Desk
    from reprodesk.workspace.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self, clock: "Clock | None" = None) -> None:
        super().__init__()
        self.clock = clock
        self.desk: Desk | None = None
        self.setWindowTitle("ReproDesk")
        self.setCentralWidget(QWidget())
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 740)))
        self.restoreGeometry(QByteArray.fromHex(profile.load().window.get("geometry", "").encode()))

    def start(self, path: Path | None = None) -> None:
        """Open a workspace, or the last one, asking a newcomer's name first."""
        from reprodesk.gui import workspaces

        workspaces.start(self, path)

    def attach(self, workspace: "Workspace") -> "Desk":
        from reprodesk.gui import window_menus
        from reprodesk.gui.desk import Desk
        from reprodesk.gui.session import Session

        self.detach()
        desk = self.desk = Desk(Session(workspace), self.menuBar())
        window_menus.install(self, desk)
        self.setCentralWidget(desk)
        # Qt would take "[*]" for its marker of unsaved changes.
        self.setWindowTitle(f"{workspace.path.stem.replace('[*]', '[*][*]')} – ReproDesk")
        desk.show_page("Papers")
        desk.papers.library.table.setFocus()
        desk.session.syncing.now()
        return desk

    def detach(self) -> bool:
        """Save what is being typed, log the timers, publish, and let go of the workspace.

        Returns whether everything reached the shared file.
        """
        if self.desk is None:
            return True
        from reprodesk.gui import workspaces

        desk, self.desk = self.desk, None
        desk.hide()
        saved = workspaces.put_away(desk.session)
        self.menuBar().clear()
        self.setCentralWidget(QWidget())
        self.setWindowTitle("ReproDesk")
        return saved

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.desk and not self.desk.timer_bar.may_leave(self.close):
            event.ignore()
            return
        profile.remember(geometry=bytes(self.saveGeometry().toHex().data()).decode())
        self.hide()  # a slow network drive should not leave a frozen window
        self.detach()
