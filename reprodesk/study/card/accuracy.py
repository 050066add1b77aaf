"""The card's answers that rest on held-out forecasts: MLI-2, MLI-3 and MLI-6."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.forecast.evaluation import FOLDS, HORIZONS, REPEATS, held_out, observed
from reprodesk.forecast.model import Model
from reprodesk.forecast.outcomes import Outcomes
from reprodesk.study.survival.incidence import Z95

DAY = 365
_DRAWS = 200
_BINS = 5
_THRESHOLDS = np.arange(1, 20) / 20


@dataclass(frozen=True)
class ByOneYear:
    """Held-out chances of success within a year, and whether it came."""

    chance: np.ndarray
    happened: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, outcomes: Outcomes) -> "ByOneYear":
        column = HORIZONS.index(DAY)
        happened, weight = (each[:, column] for each in observed(outcomes))
        known = weight > 0
        return cls(held_out(outcomes).chance[known, column], happened[known], weight[known])

    def take(self, rows: np.ndarray) -> "ByOneYear":
        return ByOneYear(self.chance[rows], self.happened[rows], self.weight[rows])

    def mean(self, values: np.ndarray) -> float:
        return float(np.average(values, weights=self.weight))

    def metrics(self) -> dict[str, float]:
        called, happened = self.chance >= 0.5, self.happened
        hits = self.mean(called & happened)
        return {
            "AUC": roc_auc_score(happened, self.chance, sample_weight=self.weight),
            "Accuracy": self.mean(called == happened),
            "Precision": hits / self.mean(called),
            "Recall": hits / self.mean(happened),
            "F1": 2 * hits / (self.mean(called) + self.mean(happened)),
            "Brier score": self.mean((self.chance - happened) ** 2),
        }

    def net_benefit(self, tried: np.ndarray, threshold: float) -> float:
        """Successes gained per paper, less failures at the odds that the threshold implies."""
        return self.mean(tried * np.where(self.happened, 1, -threshold / (1 - threshold)))


def evaluation(model: Model, year: ByOneYear) -> Result:
    scores, size = model.scores, len(year.chance)
    samples = np.random.default_rng(0).integers(size, size=(_DRAWS, size))
    draws = [list(year.take(rows).metrics().values()) for rows in samples]
    ends = np.percentile(draws, [2.5, 97.5], axis=0).T.tolist()
    rows: list[list[Cell]] = [
        ["Concordance", *(scores[f"concordance{end}"] for end in ("", "_low", "_high"))],
        ["Concordance of readability alone", scores["readability_concordance"], None, None],
    ]
    for (name, value), interval in zip(year.metrics().items(), ends, strict=True):
        rows.append([f"{name}, success within a year", value, *interval])
    gain = scores["concordance"] - scores["readability_concordance"]
    return Result(
        key="mli-2",
        title="Statistical evaluation",
        reading=f"Every figure is on papers that the model did not see. Nothing is tuned, so these "
        f"folds are also the nested figure, though the recipe was designed on the same papers. "
        f"Concordance is the mean of {REPEATS} runs of {FOLDS} folds. The rest come from the first "
        f"run, and call a chance of one half or more a success. Intervals resample papers. All "
        f"the other answers together change readability’s concordance by {gain:+.3f}.",
        columns=["Measure", "Value", "95% from", "95% to"],
        rows=rows,
    )


def calibration(model: Model, year: ByOneYear) -> Result:
    rows = []
    for members in np.array_split(np.argsort(year.chance, kind="stable"), _BINS):
        group = year.take(members)
        share, size = group.mean(group.happened), group.weight.sum() ** 2 / (group.weight**2).sum()
        # Wilson's interval, on the group's effective size.
        pull = Z95**2 / size
        reach = Z95 * np.sqrt(share * (1 - share) / size + pull / size / 4)
        low, high = (share + pull / 2 + np.array([-reach, reach])) / (1 + pull)
        rows.append((len(members), group.mean(group.chance), share, float(low), float(high)))
    _, forecast, shares, *band = map(list, zip(*rows, strict=True))
    series = [
        {"name": "Held-out papers, in fifths", "x": forecast, "y": shares, "band": band},
        {"name": "Perfect calibration", "x": [0, 1], "y": [0, 1]},
    ]
    axis = {"xlabel": "Forecast chance within a year", "ylabel": "Share reproduced within a year"}
    return Result(
        key="mli-3",
        title="Calibration",
        reading="Chances come from the score and one Breslow baseline, with no later adjustment. "
        "Points on the diagonal mean that they can be taken at face value. Over "
        f"{len(HORIZONS)} horizons from {HORIZONS[0]} to {HORIZONS[-1]:,} days, the Brier score is "
        f"{model.scores['brier']:.3f} and the mean error per readability level is "
        f"{model.scores['calibration_error']:.3f}. The 10–90% range held "
        f"{model.scores['coverage']:.0%} of the successes’ times.",
        columns=["Papers", "Mean forecast", "Share reproduced", "95% from", "95% to"],
        rows=rows,
        plot=Plot("reprodesk.study.plots:lines", {"series": series, "axis": axis}, (6, 3.8)),
    )


def decision_curve(year: ByOneYear) -> Result:
    x = _THRESHOLDS.tolist()
    ours = [year.net_benefit(year.chance >= threshold, threshold) for threshold in x]
    every = [year.net_benefit(np.ones(len(year.chance)), threshold) for threshold in x]
    gains = np.array(ours) - np.maximum(every, 0)
    useful, even = _THRESHOLDS[gains > 0.01], x.index(0.5)
    series = [
        {"name": "Attempt if the forecast reaches the threshold", "x": x, "y": ours},
        {"name": "Attempt every paper", "x": x, "y": every},
        {"name": "Attempt none", "x": x, "y": [0] * len(x)},
    ]
    axis = {"xlabel": "Threshold chance", "ylabel": "Net benefit per paper", "ylim": [-0.1, 0.7]}
    return Result(
        key="mli-6",
        title="Decision curve",
        reading="The decision is whether to attempt a paper. A success within a year is worth 1, "
        "and an attempt that does not bring one costs t / (1 − t) at threshold t. Following the "
        "forecast beats attempting every paper, and attempting none, by more than 0.01 at "
        f"{len(useful)} of {len(x)} thresholds, from {useful[0]:.0%} to {useful[-1]:.0%}. If a "
        "wasted attempt costs what a success is worth, we recommend 50%, which gains "
        f"{gains[even]:.2f} a paper. It is for planning effort, never for rejecting a paper.",
        columns=["Threshold", "Following the forecast", "Attempting every paper"],
        rows=list(zip(x, ours, every, strict=True))[1::2],
        plot=Plot("reprodesk.study.plots:lines", {"series": series, "axis": axis}, (6.5, 3.8)),
    )
