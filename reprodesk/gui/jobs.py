"""Slow work, off the interface thread, with progress, cancelling and failure reported."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, Signal

from reprodesk.common.errors import Cancelled
from reprodesk.common.progress import Progress

if TYPE_CHECKING:
    from reprodesk.common.worker import Worker

Done = Callable[[Any], object]
Failed = Callable[[Exception], object]


class Job(QObject):
    """Its callbacks run on the interface thread, and neither runs once it is cancelled."""

    progressed = Signal(int, int, str)
    finished = Signal()  # however it ended
    _ended = Signal(object, object)

    def __init__(self, title: str, done: Done | None, failed: Failed) -> None:
        super().__init__()
        self.title, self._done, self._failed = title, done, failed
        self.ended = False
        self._cancelled = threading.Event()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def cancel(self) -> None:
        self._cancelled.set()

    def run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self._progress(0, 0, "")
            self._ended.emit([work(self._progress)], None)
        except Exception as error:
            self._ended.emit([None], error)

    def _progress(self, done: int, total: int, what: str) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        self.progressed.emit(done, total, what)

    def _deliver(self, boxed: list[Any], error: Exception | None) -> None:
        self.ended = True
        self.finished.emit()
        if self._cancelled.is_set():
            return
        if error is not None:
            self._failed(error)
        elif self._done:
            self._done(boxed[0])


class Jobs(QObject):
    """A job with a title is shown in the status bar. One with a `key` cancels its predecessor."""

    started = Signal(Job)

    def __init__(self, failed: Failed) -> None:
        super().__init__()
        self.running: list[Job] = []
        self._failed = failed
        self._threads = ThreadPoolExecutor(8)
        self._workers: dict[str, Worker] = {}
        self._latest: dict[object, Job] = {}

    def in_thread(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Done | None = None,
        *,
        failed: Failed | None = None,
        key: object = None,
    ) -> Job:
        """For work on the workspace or on files. It must not touch a widget."""
        job = Job(title, done, failed or self._failed)
        if key is not None:
            if key in self._latest:
                self._latest[key].cancel()
            self._latest[key] = job
        self.running.append(job)
        job.finished.connect(self._forget)
        self.started.emit(job)
        self._threads.submit(job.run, work)
        return job

    def in_process(
        self,
        title: str,
        function: str,
        arguments: Mapping[str, Any],
        done: Done | None = None,
        *,
        failed: Failed | None = None,
        key: object = None,
        lane: str = "analysis",
    ) -> Job:
        """For statistics and plots: calls "package.module:name", which is never imported here."""
        worker = self.worker(lane)
        return self.in_thread(
            title,
            lambda progress: worker.call(function, arguments, progress),
            done,
            failed=failed,
            key=key,
        )

    def worker(self, lane: str = "analysis") -> "Worker":
        """A lane's process, for a thread that gathers data from the workspace first."""
        from reprodesk.common.worker import Worker

        return self._workers.setdefault(lane, Worker())

    def _forget(self) -> None:
        # A closure over the job would keep it, and its results, alive through Qt's connection.
        self.running = [job for job in self.running if not job.ended]
        self._latest = {key: job for key, job in self._latest.items() if not job.ended}

    def close(self) -> None:
        for job in self.running:
            job.cancel()
        self._threads.shutdown(cancel_futures=True)
        for job in self.running:
            job.blockSignals(True)  # the views that wait for it are about to be deleted
        self.running = []
        for worker in self._workers.values():
            worker.stop()
