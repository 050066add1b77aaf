"""Print a Markdown table of timings: `python -m benchmarks [NAME...]`."""

import compileall
import os
import sys
from multiprocessing import get_context
from pathlib import Path

from benchmarks.table import run_one

HERE = Path(__file__).parent


def main() -> None:
    names = sys.argv[1:] or sorted(p.stem.removeprefix("bench_") for p in HERE.glob("bench_*.py"))
    # Uncompiled imports take more than twice as long, which no installed copy would see.
    compileall.compile_dir(HERE.parent / "reprodesk", quiet=1)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for name in names:
        # Each in a process of its own, so that one's imports do not weigh on another's window.
        process = get_context("spawn").Process(target=run_one, args=(name,))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(f"The benchmark {name} failed")


if __name__ == "__main__":
    main()
