"""Fits that let go of Python's lock, as XGBoost's do, on every core and with no start-up."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import joblib

from reprodesk.common.progress import Progress

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
_MOST_THREADS = 4  # beyond which they mostly wait for the lock


def in_threads(work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
    """`work` for each task, in order."""
    threads = min(joblib.cpu_count(), _MOST_THREADS)
    parallel = joblib.Parallel(threads, "threading", return_as="generator")
    return parallel(joblib.delayed(work)(task) for task in tasks)


def ticker(progress: Progress, total: int, what: str) -> Callable[[], None]:
    """Counts a step, from any thread."""
    lock, steps = threading.Lock(), iter(range(total))

    def tick() -> None:
        with lock:
            progress(next(steps, total), total, what)

    return tick
