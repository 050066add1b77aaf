"""The live forecast, scoring in bulk, and the forecast's multiverse."""

from functools import partial
from itertools import cycle

from benchmarks import inputs, recipe
from benchmarks.features.robustness import CoxMultiverse
from benchmarks.harness import STUDY, Timing, seconds
from benchmarks.window import open_window


def run(scratch):
    yield _repaint(scratch)
    yield _bulk(scratch)
    (cox := CoxMultiverse(scratch, 255)).prepare()
    ours, theirs = (seconds(next(side()), 3) for side in (cox.python, cox.baseline))
    yield Timing("The study’s linear Cox multiverse", ours, theirs, "a lifelines loop", 0.5)


def waterfall():
    import matplotlib

    matplotlib.use("agg")
    import numpy as np
    import shap
    from matplotlib import pyplot

    values = np.random.default_rng(0).normal(size=22)
    pyplot.clf()
    shap.plots.waterfall(shap.Explanation(values, 0.0, data=values), show=False)
    pyplot.gcf().canvas.draw()


def _repaint(scratch):
    from PySide6.QtWidgets import QApplication

    from reprodesk.workspace.sample import create_sample

    create_sample(scratch / "sample.sqlite")
    with open_window(scratch / "sample.sqlite") as desk:
        desk.papers.views.reveal("Why")
        buttons = cycle(
            desk.papers.forms.reveal("Annotate").editors["readability"].buttons.values()
        )
        ours = seconds(lambda: (next(buttons).click(), QApplication.processEvents()), 41)
    work = "Answer saved, forecast and SHAP repainted"
    return Timing(work, ours, seconds(waterfall, 9), "shap’s waterfall", 1 / 8)


def _bulk(scratch):
    import pandas as pd
    import xgboost

    from reprodesk import load_model
    from reprodesk.forecast.batch import DAYS
    from reprodesk.forecast.features import encode_table

    inputs.study(scratch / "rows.csv", 100_000)
    table, model = pd.read_csv(scratch / "rows.csv"), load_model()

    def score():
        x = encode_table(table)
        return model.fit.contributions(x), model.chances(x, DAYS), model.medians(x)

    matrix, published = xgboost.DMatrix(recipe.encode(table)), recipe.boost(*recipe.read(STUDY))
    theirs = seconds(partial(published.predict, matrix, pred_contribs=True))
    against = "the published booster"
    return Timing("Score and explain 100,000 rows", seconds(score, 3), theirs, against, 1 / 3)
