"""What the benchmarks share. Each `bench_*.py` has a `run(scratch)` that yields `Timing`s."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

SHARED = Path(__file__).parent.parent.parent / "shared"
STUDY = SHARED / "data/study/BLIND_reproducable_2.0.csv"


@dataclass(frozen=True)
class Timing:
    work: str  # what was done, at what size, through which interface
    ours: float
    baseline: float  # another tool on the same work, or a fixed budget
    against: str  # what the baseline is
    target: float | None = None  # the largest acceptable ours / baseline
    unit: str = "s"


def seconds(work: Callable[[], object], repeat: int = 3) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command(*args: object) -> str:
    """Run `reprodesk` in a process of its own and return what it printed."""
    line = [sys.executable, "-m", "reprodesk", *map(str, args)]
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def wait_until(condition: Callable[[], object], patience: float = 300) -> None:
    """Run the window's events until the condition holds or the time is up."""
    from PySide6.QtWidgets import QApplication

    deadline = time.perf_counter() + patience
    QApplication.processEvents()
    while not condition() and time.perf_counter() < deadline:
        time.sleep(0.001)
        QApplication.processEvents()


@contextmanager
def open_window(workspace: Path) -> Iterator[Any]:
    """The real window at 1366x768 on a workspace; yields its desk."""
    from reprodesk.gui.app import show_window
    from reprodesk.workspace import profile

    profile.update(name="Reviewer A")
    window = show_window()
    window.resize(1366, 740)
    window.start(workspace)
    gc.freeze()  # as the application does
    wait_until(lambda: not window.desk.session.jobs.running)
    wait_until(lambda: False, 0.1)
    try:
        yield window.desk
    finally:
        window.detach()
        window.close()


def longest_stall(work: Callable[[], object]) -> float:
    """The longest time between two turns of the event loop while `work` runs it."""
    from PySide6.QtCore import QTimer

    ticks = [time.perf_counter()]
    timer = QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise([*ticks, time.perf_counter()]))
