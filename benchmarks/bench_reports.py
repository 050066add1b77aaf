"""Claims, model checks and reports, through Python, the command line and the window."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from benchmarks.harness import Timing, command, longest_stall, open_window, seconds, wait_until
from reprodesk.common.plotting import render
from reprodesk.exchange.claims_table import read_claims
from reprodesk.exchange.report.writing import write_report
from reprodesk.review.checklist import VERDICTS, ChecklistAnswers, bundled_checklists
from reprodesk.review.comparison import compare
from reprodesk.review.paper import Paper
from reprodesk.review.rating import Rating
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.checklist_results import checklist_results
from reprodesk.study.metrics.measures import Costs
from reprodesk.study.metrics.results import check_scores
from reprodesk.workspace import opening
from reprodesk.workspace.actions import attempts, claims

STALL = 0.05
PANDAS_GAPS = """import sys, pandas as pd
t = pd.read_csv(sys.argv[1])
t["gap"] = t.Claimed - t.filter(like="Seed").mean(axis=1)
print(t.to_json(orient="records"))"""


def run(scratch: Path) -> Iterator[Timing]:
    yield from _metrics()
    yield from _claims(scratch)
    yield from _reports(scratch)
    yield from _window(scratch)


def _metrics() -> Iterator[Timing]:
    def with_sklearn(truth: np.ndarray, scores: np.ndarray) -> None:
        sk.accuracy_score(truth, scores >= 0.5)
        sk.precision_recall_fscore_support(truth, scores >= 0.5, average="binary")
        sk.roc_auc_score(truth, scores)
        sk.brier_score_loss(truth, scores)
        calibration_curve(truth, scores, n_bins=10)

    random = np.random.default_rng(0)
    for size in (100_000, 1_000_000):
        scores = random.random(size)
        truth = random.random(size) < scores
        ours = seconds(partial(check_scores, truth, scores, costs=Costs()))
        baseline = seconds(partial(with_sklearn, truth, scores), repeat=1)
        yield Timing(
            f"MLI-2, 3 and 6 on {size:,} cases, Python", ours, baseline, "scikit-learn", 0.5
        )


def _claims_table(scratch: Path, size: int) -> Path:
    path = scratch / f"claims-{size}.csv"
    rows = (f"Data {n},Accuracy,90.5,{80 + n % 11},{81 + n % 7}.5,88.25" for n in range(size))
    path.write_text("\n".join(["Dataset,Metric,Claimed,Seed 1,Seed 2,Seed 3", *rows]), "utf-8")
    return path


def _claims(scratch: Path) -> Iterator[Timing]:
    def judge(path: Path) -> list[object]:
        return [each.verdict for each in compare(claim for _, claim in read_claims(path))]

    for size in (50, 500):
        path = _claims_table(scratch, size)
        script = [sys.executable, "-c", PANDAS_GAPS, path]
        baseline = seconds(partial(subprocess.run, script, check=True, capture_output=True))
        ours = seconds(partial(command, "claims", path, "--json"))
        yield Timing(f"Judge {size} claims, command line", ours, baseline, "pandas, gaps only", 0.5)
        yield Timing(
            f"Judge {size} claims, Python", seconds(partial(judge, path)), 0.1, "budget", 1
        )


def _library(path: Path, size: int) -> None:
    """Papers that are fully rated, the first 49 with a checklist."""
    mli, verdicts = bundled_checklists()["mli"], list(VERDICTS)
    with opening.opened(path, may_create=True) as workspace, workspace.edit("Add") as edit:
        for n in range(size):
            paper = edit.add(Paper(title=f"A study of deep networks, part {n}")).id
            answers = {
                key: q.values[n % len(q.values)] if q.choices else q.least + 1 + n % 9
                for key, q in QUESTIONS.items()
                if q.choices or q.numeric
            }
            edit.update(Rating.blank(paper, workspace.me), answers=answers)
            if n < 49:
                given = {item.key: verdicts[(n + at // 5) % 5] for at, item in enumerate(mli.items)}
                edit.update(ChecklistAnswers.blank(paper, workspace.me, "mli"), verdicts=given)


def _reports(scratch: Path) -> Iterator[Timing]:
    for size in (25, 255):
        _library(path := scratch / f"papers-{size}.sqlite", size)
        budget = 2 + size * 0.02
        ours = seconds(partial(command, "report", path, "--out", scratch / "r.pdf"), repeat=1)
        yield Timing(f"PDF report on {size} papers, command line", ours, budget, "budget", 1)
        with opening.opened(path) as workspace:
            for kind in ("pdf", "html", "docx", "md"):
                ours = seconds(partial(write_report, workspace, scratch / f"r.{kind}"), repeat=1)
                yield Timing(
                    f"Report on {size} papers as .{kind}, Python", ours, budget, "budget", 1
                )
    with opening.opened(path) as workspace:
        lights = checklist_results(bundled_checklists()["mli"], workspace.dossiers())[0].plot
    yield Timing(
        "Plot 49 papers by 10 criteria, Python", seconds(partial(render, lights)), 1, "budget", 1
    )


def _window(scratch: Path) -> Iterator[Timing]:
    with open_window(scratch / "papers-255.sqlite") as desk:
        from reprodesk.gui.claims.reporting import write

        workspace = desk.session.workspace
        papers = [dossier.id for dossier in workspace.dossiers()]

        def show(paper: str) -> None:
            desk.show_paper(paper)
            desk.commands["Results"].trigger()
            wait_until(lambda: False, 0.02)

        def edit_cell() -> None:
            model = desk.papers.views.reveal("Results").parts.reveal("Claims").grid.claims
            model.setData(model.index(0, 4), "91")
            wait_until(lambda: False, 0.02)

        for paper, size in zip(papers[1:], (50, 500), strict=False):
            attempt = attempts.start_attempt(workspace, paper=paper)
            table = [claim for _, claim in read_claims(_claims_table(scratch, size))]
            claims.save_claims(workspace, attempt=attempt, added=table)
            for what, work in (("Show", partial(show, paper)), ("Edit one of", edit_cell)):
                stall = longest_stall(work)
                yield Timing(f"{what} {size} claims, window's stall", stall, STALL, "budget", 1)

        def report() -> None:
            write(desk, scratch / "w.pdf", papers[3:], summary=False, anonymous=False)
            wait_until(lambda: "report" in desk.banners, 60)

        stall = longest_stall(report)
        yield Timing("PDF report on 252 papers, window's stall", stall, STALL, "budget", 1)
