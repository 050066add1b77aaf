"""Start-up, beside a process that imports all our libraries and shows a window."""

import json
import statistics
import subprocess
import sys
import time

import psutil

from benchmarks.harness import SHARED, Timing, seconds


def run(scratch):
    yield from start_up([sys.executable, "-m", "reprodesk"], "checkout")


def start_up(line, where):
    baseline = [sys.executable, SHARED / "tools/eager_start.py"]
    eager = seconds(lambda: subprocess.run(baseline, check=True, capture_output=True), 5)
    runs, peaks = zip(*(self_test(line) for _ in range(5)), strict=True)
    stages = {
        "window": ("window_s", 0.15),
        "paper list": ("library_s", 0.3),
        "first forecast": ("forecast_s", 0.5),
    }
    for name, (key, target) in stages.items():
        median = statistics.median(run[key] for run in runs)
        yield Timing(f"Start to {name} ({where})", median, eager, "importing the stack", target)
    yield Timing(f"Peak memory of that job ({where})", max(peaks), 300, unit="MB")


def self_test(line):
    process = psutil.Popen(
        [*line, "self-test", "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            pass
        time.sleep(0.03)
    return json.loads(process.communicate()[0]), peak / 1e6
