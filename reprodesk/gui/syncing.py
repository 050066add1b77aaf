"""Keeps the shared file up to date in the background, and says how that is going."""

from PySide6.QtCore import QObject, QTimer, Signal

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.progress import Progress
from reprodesk.gui.jobs import Jobs
from reprodesk.workspace import log, sync
from reprodesk.workspace.workspace import Workspace

_PAUSE_MS = 1500


class Syncing(QObject):
    status_changed = Signal()
    synced = Signal()

    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        super().__init__()
        self._workspace, self._jobs = workspace, jobs
        self._busy = self._stopped = False
        self.failure = ""
        #: True until a file that is new to this computer has been read.
        self.opening = not (workspace.replica.founder or log.last_seq(workspace.db))
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.now)

    @property
    def status(self) -> str:
        if self.failure:
            return f"Saved on this computer only. {self.failure}"
        if sync.unsaved(self._workspace):
            return "Saved on this computer; saving to the folder…"
        name, at = self._workspace.path.name, sync.state(self._workspace).saved_at
        if at is None:
            return f"Up to date with {name}"
        at = at.astimezone()
        day = "" if at.date() == self._workspace.clock.today() else f" on {at.day} {at:%b}"
        return f"Saved to {name} at {at:%H:%M}{day}"

    def soon(self) -> None:
        """Sync once the edits pause."""
        if not self._stopped:
            self._timer.start()
            self.status_changed.emit()

    def now(self) -> None:
        if self._busy or self._stopped:
            return
        self._busy = True
        title = "Opening" if self.opening else ""
        job = self._jobs.in_thread(title, self._sync, self._succeeded, failed=self._failed)
        job.finished.connect(self._finished)

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()

    def _sync(self, progress: Progress) -> None:
        sync.sync(self._workspace, patient=True, progress=progress)

    def _finished(self) -> None:
        self._busy = self.opening = False
        if not self._stopped:
            self._timer.start()

    def _succeeded(self, _: None) -> None:
        self.failure = ""
        self.status_changed.emit()
        self.synced.emit()

    def _failed(self, error: Exception) -> None:
        known, self.failure = self.failure, f"{error}. Trying again."
        self.status_changed.emit()
        if not isinstance(error, ReproDeskError) and known != self.failure:
            raise error
