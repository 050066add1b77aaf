"""The study and a lab's model, on Raff's 255 papers and on ten times as many."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.harness import (
    STUDY,
    Timing,
    command,
    longest_stall,
    open_window,
    seconds,
    wait_until,
)
from reprodesk.exchange import study_source
from reprodesk.forecast.model import bundled
from reprodesk.study import analysis, lab_model
from tests.study.simulated import simulate

BUDGET = 5  # seconds for 255 papers, and in proportion beyond
once = partial(seconds, repeat=1)


def run(scratch: Path) -> Iterator[Timing]:
    larger = scratch / "larger.csv"
    pd.concat([pd.read_csv(STUDY)] * 10).to_csv(larger, index=False)
    analysis.run(study_source.load(study_source.TableSource(STUDY)))
    for path, size in ((STUDY, 255), (larger, 2550)):
        budget, papers = BUDGET * size / 255, f"{size:,} papers"
        cohort = study_source.load(study_source.TableSource(path))
        yield Timing(
            f"Study {papers}, Python", once(partial(analysis.run, cohort)), budget, "budget", 1
        )
        ours = once(partial(command, "study", path, "--json"))
        yield Timing(f"Study {papers}, command line", ours, budget, "budget", 1)
        with open_window(scratch / f"{size}.sqlite") as desk:
            yield from _in_the_window(desk, path, papers, budget)
        ours = once(partial(lab_model.train, simulate(size, watched=200), bundled()))
        yield Timing(f"Train a lab model on {size:,} attempts, Python", ours, budget, "budget", 1)


def _in_the_window(desk: Any, path: Path, papers: str, budget: float) -> Iterator[Timing]:
    view = desk.show_page("Study").reveal("Survival analysis")
    jobs, times = desk.session.jobs, []
    wait_until(lambda: not jobs.running)

    def first() -> None:
        view.open_table(path)
        wait_until(lambda: not view.results.picture.pixmap.isNull())

    def whole() -> None:
        times.append(once(first))
        times.append(once(lambda: wait_until(view.tune.isEnabled)))

    stall = longest_stall(whole)
    yield Timing(f"Study {papers}: first plot, cold window", times[0], budget, "budget", 1)
    yield Timing(f"Study {papers}: all results, cold window", sum(times), budget, "budget", 1)
    yield Timing(f"Study {papers}: longest stall, window", stall, 0.05, "budget", 1)
