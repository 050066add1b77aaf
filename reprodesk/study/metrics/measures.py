"""Measures of a model's predictions. Labels are booleans, and a score at the threshold is positive.

A measure that has no value, such as precision when nothing is predicted positive, is None.
"""

import math
from dataclasses import dataclass

import numpy as np

from reprodesk.common.errors import InputError

Measures = dict[str, float | None]


@dataclass(frozen=True)
class Costs:
    """Of one case of each outcome. A benefit is a negative cost."""

    true_positive: float = 0
    false_positive: float = 1
    true_negative: float = 0
    false_negative: float = 1

    def __post_init__(self) -> None:
        if self.false_positive <= self.true_negative:
            raise InputError("A false positive must cost more than a true negative")
        if self.false_negative <= self.true_positive:
            raise InputError("A false negative must cost more than a true positive")

    @property
    def threshold(self) -> float:
        """The best one for scores that are true probabilities."""
        harm = self.false_positive - self.true_negative
        return harm / (harm + self.false_negative - self.true_positive)


@dataclass(frozen=True)
class Sweep:
    """The counts at each distinct score, from above the highest down to the lowest."""

    thresholds: np.ndarray
    true_positives: np.ndarray
    false_positives: np.ndarray

    @classmethod
    def of(cls, truth: np.ndarray, scores: np.ndarray) -> "Sweep":
        order = np.argsort(scores)[::-1]
        ranked = scores[order]
        last = np.append(np.flatnonzero(np.diff(ranked)), len(ranked) - 1)
        hits = np.cumsum(truth[order])[last]
        return cls(np.r_[np.inf, ranked[last]], np.r_[0, hits], np.r_[0, last + 1 - hits])

    @property
    def auc(self) -> float | None:
        """The area under the ROC curve. Tied scores count one half."""
        pairs = float(self.true_positives[-1]) * float(self.false_positives[-1])
        area = np.trapezoid(self.true_positives.astype(float), self.false_positives)
        return _ratio(float(area), pairs)

    def costs(self, costs: Costs) -> np.ndarray:
        """The mean cost of a case at each threshold."""
        hits, alarms = self.true_positives, self.false_positives
        total = hits * costs.true_positive + (hits[-1] - hits) * costs.false_negative
        total = total + alarms * costs.false_positive + (alarms[-1] - alarms) * costs.true_negative
        return np.asarray(total / (hits[-1] + alarms[-1]))


def classification(truth: np.ndarray, predicted: np.ndarray) -> Measures:
    hits, called, real = (int(np.sum(x)) for x in (truth & predicted, predicted, truth))
    return {
        "Accuracy": float(np.mean(truth == predicted)),
        "Precision": _ratio(hits, called),
        "Recall": _ratio(hits, real),
        "F1": _ratio(2 * hits, called + real),
    }


def multiclass(truth: np.ndarray, predicted: np.ndarray) -> Measures:
    """For classes numbered from 0. Means are over classes; one with no value counts as zero."""
    size = int(max(truth.max(), predicted.max())) + 1
    hits = np.bincount(truth[truth == predicted], minlength=size)
    real, called = (np.bincount(x, minlength=size) for x in (truth, predicted))
    seen = real + called > 0
    return {
        "Accuracy": float(hits.sum() / len(truth)),
        "Macro precision": float(np.mean((hits / np.maximum(called, 1))[seen])),
        "Macro recall": float(np.mean((hits / np.maximum(real, 1))[seen])),
        "Macro F1": float(np.mean(2 * hits[seen] / (real + called)[seen])),
    }


def regression(truth: np.ndarray, predicted: np.ndarray) -> Measures:
    errors, varies = predicted - truth, np.ptp(truth) > 0 and np.ptp(predicted) > 0
    squared = float(np.mean(errors**2))
    return {
        "MAE": float(np.mean(np.abs(errors))),
        "MSE": squared,
        "RMSE": math.sqrt(squared),
        "Correlation": float(np.corrcoef(truth, predicted)[0, 1]) if varies else None,
    }


def brier(truth: np.ndarray, chances: np.ndarray) -> float:
    return float(np.mean((chances - truth) ** 2))


def calibration(
    truth: np.ndarray, chances: np.ndarray, bins: int = 10
) -> list[tuple[float, float, int, float, float]]:
    """For each bin with cases: its edges, their number, their mean score and the share positive.

    A score on an edge belongs to the bin below.
    """
    edges = np.linspace(0, 1, bins + 1)
    bin_of = np.searchsorted(edges[1:-1], chances)
    cases, scored, positive = (
        np.bincount(bin_of, w, bins).tolist() for w in (None, chances, truth)
    )
    return [
        (i / bins, (i + 1) / bins, int(n), scored[i] / n, positive[i] / n)
        for i, n in enumerate(cases)
        if n
    ]


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
