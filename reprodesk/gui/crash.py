"""An unexpected error leaves a log on this computer, and a dialog that says where."""

import faulthandler
import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from reprodesk import __version__
from reprodesk.common import files
from reprodesk.common.errors import ReproDeskError, explain
from reprodesk.gui.widgets import dialogs

_LIMIT = 1_000_000


def log_file() -> Path:
    return files.home() / "errors.log"


class Handler(QObject):
    _failed = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._showing = window, False
        self._failed.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def handle(self, kind: type, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, ReproDeskError):
            self._failed.emit(explain(error), "")
            return
        heading = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, {__version__}, {platform.platform()}"
        with suppress(OSError), log_file().open("a", encoding="utf-8") as log:
            log.write("".join([f"\n{heading}\n", *traceback.format_exception(kind, error, trace)]))
        detail = f"What you saved is safe. The details are in {log_file()}, and are sent nowhere."
        self._failed.emit("Something went wrong in ReproDesk.", detail)

    def _show(self, message: str, detail: str) -> None:
        if not self._showing:  # an error in painting would otherwise open dialogs without end
            self._showing = True
            box = dialogs.tell(self._window, message, detail)
            box.finished.connect(lambda: setattr(self, "_showing", False))


def install(window: QWidget) -> None:
    handler, path = Handler(window), log_file()
    sys.excepthook = handler.handle
    threading.excepthook = lambda e: handler.handle(e.exc_type, e.exc_value, e.exc_traceback)
    with suppress(OSError):
        long = path.exists() and path.stat().st_size > _LIMIT
        faulthandler.enable(path.open("w" if long else "a"))
