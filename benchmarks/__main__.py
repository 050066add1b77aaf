"""Print the tables of docs/speed.md: `python -m benchmarks [NAME...]`.

A name is `targets`, `features`, a module in either folder, or a feature's class.
"""

import compileall
import os
import sys
from multiprocessing import get_context
from pathlib import Path

from benchmarks import tables

HERE = Path(__file__).parent


def main(wanted):
    # Uncompiled imports take more than twice as long, which no installed copy would see.
    for package in (HERE, HERE.parent / "reprodesk"):
        compileall.compile_dir(package, quiet=1)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    targets, features = (
        sorted(path.stem for path in (HERE / folder).glob("[a-z]*.py"))
        for folder in ("targets", "features")
    )
    classes = {kind.__name__: name for name in features for kind in tables.features_in(name)}
    known = ["targets", "features", *dict.fromkeys(targets + features), *classes]
    if set(wanted) - set(known):
        sys.exit(f"Choose from {', '.join(known)}")
    asked = {classes.get(name, name) for name in wanted or ("targets", "features")}
    if chosen := [name for name in targets if asked & {"targets"} or name in wanted]:
        print(f"\n## Targets\n\n{tables.TARGETS}", flush=True)
        for name in chosen:
            _apart(tables.print_targets, name)
    if chosen := [name for name in features if asked & {"features", name}]:
        print(f"\n## Features\n\n{tables.FEATURES}", flush=True)
        for name in chosen:
            _apart(tables.print_features, name, () if "features" in asked else wanted)


def _apart(function, *arguments):
    """In a process of its own, so that one's imports do not weigh on another's window."""
    process = get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(f"The benchmark {arguments[0]} failed")


if __name__ == "__main__":
    main(sys.argv[1:])
