"""Timing, and the reference data."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).parent.parent.parent / "shared"
STUDY = SHARED / "data/study/BLIND_reproducable_2.0.csv"
PAPERS = SHARED / "data/papers"
STALL = 0.05


@dataclass(frozen=True)
class Timing:
    work: str  # what was done, at what size
    ours: float
    baseline: float  # another tool on the same work, or a fixed limit
    against: str = "limit"
    target: float = 1  # the largest acceptable ours / baseline
    unit: str = "s"


def seconds(work, repeat=1):
    """The median wall time."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def python(*arguments):
    """Run a module in a process of its own, and return what it printed."""
    line = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(line)} failed:\n{done.stderr.decode()}")
    return done.stdout
