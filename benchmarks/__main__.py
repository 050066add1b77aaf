"""Print a Markdown table of timings: `python -m benchmarks [NAME...]`."""

import compileall
import importlib
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Timing

HERE = Path(__file__).parent


def row(timing: Timing) -> str:
    ratio = timing.ours / timing.baseline
    verdict = ""
    if timing.target is not None:
        verdict = f"{timing.target:.2f}, {'met' if ratio <= timing.target else '**missed**'}"
    ours, baseline = (f"{value:.3g} {timing.unit}" for value in (timing.ours, timing.baseline))
    return f"| {timing.work} | {ours} | {timing.against}: {baseline} | {ratio:.2f} | {verdict} |"


def main() -> None:
    names = sys.argv[1:] or sorted(p.stem.removeprefix("bench_") for p in HERE.glob("bench_*.py"))
    # Uncompiled imports take more than twice as long, which no installed copy would see.
    compileall.compile_dir(HERE.parent / "reprodesk", quiet=1)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    print("| Work | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["REPRODESK_HOME"] = str(Path(scratch, "home"))
            for timing in importlib.import_module(f"benchmarks.bench_{name}").run(Path(scratch)):
                print(row(timing), flush=True)


if __name__ == "__main__":
    main()
