"""Many independent fits, on all cores once that is worth what the processes cost to start."""

import random
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Any, TypeVar

import joblib
from threadpoolctl import threadpool_limits

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.worker import CONTEXT, MOST_PROCESSES, follow_parent

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
START_SECONDS = 3.0  # what a new process spends importing the statistical libraries
_BATCH_SECONDS = 0.3
_REPORT_SECONDS = 0.05


def run_all(
    work: Callable[[Task], Outcome],
    tasks: Sequence[Task],
    what: str,
    progress: Progress = silent,
) -> list[Outcome]:
    """`work` for each task, in order. Both must pickle."""
    # Shuffled, so that the first few tell how long the rest will take.
    order = random.Random(0).sample(range(len(tasks)), len(tasks))
    outcomes: dict[int, Outcome] = {}
    reported = 0.0
    progress(0, len(tasks), what)
    # These matrices are too small for BLAS threads to repay their waiting.
    with threadpool_limits(1), closing(_run(work, [tasks[i] for i in order])) as finished:
        for position, outcome in enumerate(finished):
            outcomes[order[position]] = outcome
            if time.monotonic() - reported > _REPORT_SECONDS:
                progress(len(outcomes), len(tasks), what)
                reported = time.monotonic()
    progress(len(tasks), len(tasks), what)
    return [outcomes[position] for position in range(len(tasks))]


def _run(work: Callable[[Task], Outcome], tasks: list[Task]) -> Any:
    cores, began = min(joblib.cpu_count(), MOST_PROCESSES), time.thread_time()
    for done, task in enumerate(tasks, 1):
        yield work(task)
        spent, left = time.thread_time() - began, len(tasks) - done
        processes, pace = min(cores, left), spent / done
        sure = spent >= START_SECONDS / 6
        if sure and processes > 1 and pace * left * (1 - 1 / processes) >= START_SECONDS:
            size = max(1, min(int(_BATCH_SECONDS / max(pace, 1e-6)), left // processes))
            yield from _spread(work, tasks[done:], processes, size)
            return


def _spread(
    work: Callable[[Task], Outcome], tasks: list[Task], processes: int, size: int
) -> Iterator[Outcome]:
    pool = ProcessPoolExecutor(processes, CONTEXT, _begin, (work,))
    parallel = joblib.Parallel(processes, _Spawned(pool), return_as="generator", batch_size=size)
    outcomes = parallel(joblib.delayed(_do)(task) for task in tasks)
    try:
        while (outcome := next(outcomes, None)) is not None:
            yield outcome[0]
    except BrokenProcessPool as error:
        raise ReproDeskError("A worker stopped unexpectedly; memory may have run out") from error
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib remarks on cancelled tasks
            outcomes.close()
        pool.shutdown(cancel_futures=True)


class _Spawned(joblib.ParallelBackendBase):
    """joblib on the standard library's pool, which a frozen program can start.

    Both of joblib's own process backends launch loky's resource tracker as `sys.executable -c`,
    and in a frozen program that executable is ReproDesk.
    """

    supports_retrieve_callback = True

    def __init__(self, pool: Executor) -> None:
        super().__init__(nesting_level=0)
        self._pool = pool

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def submit(self, func: Callable[[], Any], callback: Any = None) -> Future[Any]:
        future = self._pool.submit(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Future[Any]) -> Any:
        return out.result()


_work: Callable[[Any], Any]  # in a pool's process, so that the data cross once and not per batch


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    follow_parent()
    threadpool_limits(1)


def _do(task: Any) -> tuple[Any]:
    return (_work(task),)
