"""One window per user: a second start hands its file to the first."""

import hashlib
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from reprodesk.common import files
from reprodesk.gui.window import MainWindow

_PATIENCE = 5  # seconds for a first window that is itself still starting


def hand_over(path: Path | None) -> bool:
    """Whether a running window took the request."""
    socket, deadline = QLocalSocket(), time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        socket.connectToServer(_address())
        if socket.waitForConnected(500):
            socket.write((os.fsencode(path.resolve()) if path else b"") + b"\0")
            return socket.waitForBytesWritten(2000)
        time.sleep(0.1)
    return False


class Listener(QObject):
    """Opens what later starts send, and what macOS sends when a file is double-clicked."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._server = window, QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._receive)
        QLocalServer.removeServer(_address())  # left by a crash
        self._server.listen(_address())
        # A filter on the application slows every event, so only where it is needed.
        if sys.platform == "darwin" and (app := QCoreApplication.instance()):
            app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open(event.file())
        return False

    def _receive(self) -> None:
        socket, message = self._server.nextPendingConnection(), b""
        while not message.endswith(b"\0") and (
            socket.bytesAvailable() or socket.waitForReadyRead(500)
        ):
            message += bytes(socket.readAll().data())
        socket.deleteLater()
        if message.endswith(b"\0"):
            self._open(os.fsdecode(message[:-1]))

    def _open(self, name: str) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
        if name:
            window.start(Path(name))


def _address() -> str:
    return f"reprodesk-{hashlib.sha256(os.fsencode(files.home().resolve())).hexdigest()[:16]}"
