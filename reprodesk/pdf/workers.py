"""Runs one function over many files in processes that may crash or hang."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, TypeVar

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.progress import Progress
from reprodesk.common.words import duration
from reprodesk.common.worker import MOST_PROCESSES, follow_parent, spawn

T = TypeVar("T")
_TICK = 0.1  # seconds between chances to cancel


def run_each(
    work: Callable[[Path], T],
    paths: Sequence[Path],
    progress: Progress,
    seconds: float,
    processes: int | None = None,
) -> Iterator[tuple[Path, T | str]]:
    """Each file with its result or a one-line error, in the order in which they finish.

    The standard pools cannot stop one hung task, and one crash fails all of their tasks.
    """
    waiting, done = deque(paths), 0
    busy: list[_Worker] = []
    try:
        while waiting or busy:
            progress(done, len(paths), "Reading PDFs")
            while waiting and len(busy) < (processes or _cores()):
                busy.append(_Worker(work))
                busy[-1].begin(waiting.popleft())
            wait([worker.pipe for worker in busy], _TICK)
            for worker in busy.copy():
                path, outcome = worker.path, worker.outcome(seconds)
                if outcome is None:
                    continue
                if waiting and worker.process.is_alive():
                    worker.begin(waiting.popleft())
                else:
                    worker.stop()
                    busy.remove(worker)
                done += 1
                yield path, outcome
        progress(done, len(paths), "Reading PDFs")
    finally:
        for worker in busy:
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Path], object]) -> None:
        self.process, self.pipe = spawn(_serve, work, daemon=True)

    def begin(self, path: Path) -> None:
        self.path, self.began = path, time.monotonic()
        with suppress(OSError):  # a dead worker shows in `outcome`
            self.pipe.send(path)

    def outcome(self, seconds: float) -> Any:
        """The result or error, or None while there is still time for one."""
        try:
            if self.pipe.poll():
                return self.pipe.recv()
            if time.monotonic() - self.began < seconds:
                return None
            cause = f"reading it took longer than the limit of {duration(seconds)}"
        except (EOFError, OSError):
            cause = "the PDF reader crashed on it, so it may be damaged"
        self.stop()
        return f"{self.path.name}: {cause}"

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(work: Callable[[Path], object], pipe: Connection) -> None:
    follow_parent()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(work, pipe.recv()))


def _attempt(work: Callable[[Path], object], path: Path) -> object:
    try:
        return work(path)
    except ReproDeskError as error:
        return str(error)
    except Exception as error:  # whatever one file provokes, the others go on
        return f"{path.name}: could not be read ({error!r})"


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_PROCESSES)
