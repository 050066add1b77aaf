"""Runs one benchmark and prints its section of docs/speed.md."""

import importlib
import os
import tempfile
from pathlib import Path

from benchmarks.harness import Timing


def row(timing: Timing) -> str:
    ratio = timing.ours / timing.baseline
    verdict = ""
    if timing.target is not None:
        verdict = f"{timing.target:.2f}, {'met' if ratio <= timing.target else '**missed**'}"
    ours, baseline = (f"{value:.3g} {timing.unit}" for value in (timing.ours, timing.baseline))
    return f"| {timing.work} | {ours} | {timing.against}: {baseline} | {ratio:.2f} | {verdict} |"


def run_one(name: str) -> None:
    print(f"\n### {name}\n\n| Work | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REPRODESK_HOME"] = str(Path(scratch, "home"))
        for timing in importlib.import_module(f"benchmarks.bench_{name}").run(Path(scratch)):
            print(row(timing), flush=True)
