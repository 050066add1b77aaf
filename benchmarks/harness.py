"""What the benchmarks share. Each `bench_*.py` has a `run(scratch)` that yields `Timing`s."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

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
