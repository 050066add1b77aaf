"""Runs one module of benchmarks, and prints its rows of docs/speed.md."""

import json
import os
import statistics
import tempfile
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from benchmarks.feature import Feature
from benchmarks.harness import STALL, python, seconds

TARGETS = "| Work | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|"
FEATURES = (
    "| Work | Baseline | Its work; its process | Python | Command | Window | Stall |\n"
    "|---|---|---|---|---|---|---|"
)
_SHORT = 2  # seconds, under which a timing is repeated


def print_targets(module):
    with _scratch() as folder:
        for timing in import_module(f"benchmarks.targets.{module}").run(folder):
            ratio = timing.ours / timing.baseline
            ours, theirs = (_amount(each, timing.unit) for each in (timing.ours, timing.baseline))
            verdict = f"{timing.target:.2f}, {'met' if ratio <= timing.target else '**missed**'}"
            _print(timing.work, ours, f"{timing.against}: {theirs}", f"{ratio:.2f}", verdict)


def print_features(module, wanted):
    with _scratch() as folder:
        for kind in features_in(module):
            if not wanted or {module, kind.__name__} & set(wanted):
                for size in (kind.USUAL, 10 * kind.USUAL):
                    _print(*_feature_row(kind(folder, size)))


def features_in(module):
    found = vars(import_module(f"benchmarks.features.{module}")).values()
    return [f for f in found if isinstance(f, type) and issubclass(f, Feature) and f.WORK]


def _feature_row(feature):
    feature.prepare()
    work, process = _script(feature, "baseline")
    cells = dict.fromkeys(("python", "command", "window", "stall"), "")
    if feature.python:
        cells["python"] = _ratio(_script(feature, "python")[0], work)
    if feature.command:

        def command():
            return seconds(partial(python, "reprodesk", *feature.command()))

        cells["command"] = _ratio(_median(command), process)
    if feature.window:
        runs = []

        def window():
            runs.extend(_run(feature, "window"))
            return runs[-1][0]

        cells["window"] = _ratio(_median(window), work if feature.INSTANT else process)
        stall = statistics.median(stall for _, stall in runs)
        cells["stall"] = _amount(stall) if stall <= STALL else f"**{_amount(stall)}**"
    name = feature.WORK.format(f"{feature.size:,}")
    theirs = _amount(work) if feature.INSTANT else f"{_amount(work)}; {_amount(process)}"
    return name, feature.AGAINST, theirs, *cells.values()


def _script(feature, side):
    """The seconds of its work once its libraries are loaded, and of a process that does it once."""
    first = []
    process = _median(lambda: seconds(lambda: first.extend(_run(feature, side))))
    # A long first run hides what is loaded lazily, and a short one may be mostly that.
    return statistics.median(first if first[0] > _SHORT else _run(feature, side, 4)[1:]), process


def _run(feature, side, repeats=1):
    name = f"{type(feature).__module__}:{type(feature).__name__}"
    printed = python("benchmarks.feature", name, feature.folder, feature.size, side, repeats)
    return json.loads(printed.splitlines()[-1])


def _median(measure):
    first = measure()
    return first if first > _SHORT else statistics.median([first, measure(), measure()])


@contextmanager
def _scratch():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REPRODESK_HOME"] = str(Path(folder, "home"))
        from reprodesk.workspace import profile

        profile.update(name="Reviewer A")
        yield Path(folder)


def _ratio(ours, theirs):
    ratio = ours / theirs
    return f"{_amount(ours)} ({ratio:.{2 if ratio < 1 else 1}f}×)"


def _amount(value, unit="s"):
    if unit == "s" and value < 0.1:
        return f"{value * 1000:.2g} ms".replace("1e+02", "100")
    return f"{value:.{2 if value < 1 else 3}g} {unit}"


def _print(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)
