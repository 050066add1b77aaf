"""How well scores tell successes from failures, with 95% intervals."""

import math

import numpy as np
from scipy.stats import binomtest, rankdata


def auc(outcomes: np.ndarray, scores: np.ndarray) -> tuple[float, float, float]:
    """The chance that a success outscores a failure, and DeLong's interval; NaN if too few."""
    wins, losses = scores[outcomes], scores[~outcomes]
    if min(len(wins), len(losses)) < 2:
        return math.nan, math.nan, math.nan
    ranks = rankdata(scores)
    above = (ranks[outcomes] - rankdata(wins)) / len(losses)
    below = (ranks[~outcomes] - rankdata(losses)) / len(wins)
    margin = 1.96 * math.sqrt(above.var(ddof=1) / len(wins) + below.var(ddof=1) / len(losses))
    area = float(above.mean())
    return area, max(area - margin, 0.0), min(area + margin, 1.0)


def share(hits: int, total: int) -> tuple[float, float, float]:
    """A proportion and Wilson's interval."""
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return hits / total, float(low), float(high)


def accuracy(outcomes: np.ndarray, scores: np.ndarray) -> tuple[float, float, float]:
    return share(int(((scores > 0.5) == outcomes).sum()), len(outcomes))


def roc(outcomes: np.ndarray, scores: np.ndarray) -> tuple[list[float], list[float]]:
    """The false and true positive rates, at 200 thresholds."""
    cuts = np.append(np.quantile(scores, np.linspace(0, 1, 200)), np.inf)
    false, true = (
        (1 - np.searchsorted(np.sort(side), cuts) / len(side)).tolist()
        for side in (scores[~outcomes], scores[outcomes])
    )
    return false, true
