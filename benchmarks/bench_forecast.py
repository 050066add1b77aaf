"""Start-up, the live forecast, and scoring in bulk."""

import itertools
import json
import runpy
import statistics
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import psutil

import reprodesk
from benchmarks.harness import SHARED, STUDY, Timing, command, open_window, seconds
from reprodesk.forecast.features import encode_table


def start_up(line=(sys.executable, "-m", "reprodesk"), where="checkout"):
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
    yield Timing(f"Peak memory of that job ({where})", max(peaks), 300, "budget", 1, "MB")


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


def repaint(scratch):
    import matplotlib

    matplotlib.use("agg")
    import shap
    from matplotlib import pyplot
    from PySide6.QtWidgets import QApplication

    from reprodesk.workspace.sample import create_sample

    values = np.random.default_rng(0).normal(size=22)

    def waterfall():
        pyplot.clf()
        shap.plots.waterfall(shap.Explanation(values, 0.0, data=values), show=False)
        pyplot.gcf().canvas.draw()

    baseline = seconds(waterfall, 9)
    create_sample(scratch / "sample.sqlite")
    with open_window(scratch / "sample.sqlite") as desk:
        desk.papers.views.reveal("Why")
        buttons = itertools.cycle(
            desk.papers.forms.reveal("Annotate").editors["readability"].buttons.values()
        )

        def answer():
            next(buttons).click()
            QApplication.processEvents()

        ours = seconds(answer, 41)
    yield Timing(
        "Answer saved, forecast and SHAP repainted (window)",
        ours,
        baseline,
        "shap waterfall",
        1 / 8,
    )


def bulk(scratch):
    import xgboost

    scorer = runpy.run_path(str(SHARED / "tools/score_forecast.py"))
    study, model = pd.read_csv(STUDY), reprodesk.load_model()
    published = scorer["PublishedRecipe"](study, 0).booster
    published.set_param("nthread", 2)
    for rows in (10_000, 100_000):
        table = study.sample(rows, replace=True, random_state=1).reset_index(drop=True)
        table["Num References"] += np.random.default_rng(1).integers(0, 40, rows)
        matrix = scorer["encode"](table)
        baseline = seconds(
            lambda m=matrix: published.predict(xgboost.DMatrix(m), pred_contribs=True), 1
        )

        def score(table=table):
            x = encode_table(table)
            return (
                model.fit.contributions(x),
                model.chances(x, [30, 90, 365, 1460]),
                model.medians(x),
            )

        against, target = "published booster's pred_contribs", 1 / 3 if rows == 100_000 else None
        yield Timing(
            f"Score and explain {rows:,} rows (Python)", seconds(score), baseline, against, target
        )
        table.to_csv(scratch / "rows.csv", index=False)
        ours = seconds(lambda: command("predict", scratch / "rows.csv", "--json"), 1)
        yield Timing(f"`predict`, {rows:,} rows, CSV to JSON", ours, baseline, against)
    ours, theirs = (
        seconds(lambda f=f: f(study, 0)) for f in (reprodesk.train, scorer["PublishedRecipe"])
    )
    yield Timing("Fit the model to 255 papers (Python)", ours, theirs, "published recipe")


def run(scratch):
    yield from start_up()
    yield from repaint(scratch)
    yield from bulk(scratch)
