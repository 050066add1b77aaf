"""Krippendorff's alpha and Cohen's kappa, each with a 95% interval."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from nltk.metrics.agreement import AnnotationTask
from nltk.metrics.distance import binary_distance, interval_distance
from statsmodels.stats.inter_rater import cohens_kappa

Level = Literal["nominal", "ordinal", "interval"]
FEWEST = 5  # papers, below which an interval says nothing
_RESAMPLES = 1000
_CELLS = 4_000_000  # of resamples by distinct papers to hold at once


class Estimate(NamedTuple):
    value: float | None = None  # None where every answer is the same, so chance explains it all
    low: float | None = None
    high: float | None = None


def alpha(units: Sequence[Sequence[Any]], level: Level) -> Estimate:
    """Each unit is one paper's answers, however many: numbers, unless the level is nominal.

    The interval is a percentile bootstrap over papers.
    """
    units = [unit for unit in units if len(unit) > 1]
    counts = Counter(value for unit in units for value in unit)
    if len(counts) < 2:
        return Estimate()
    if level == "ordinal":  # Krippendorff's ordinal distance is the interval one between mid-ranks
        ordered = sorted(counts)
        sizes = np.array([counts[value] for value in ordered])
        ranks = dict(zip(ordered, (sizes.cumsum() - sizes / 2).tolist(), strict=True))
        units = [[ranks[value] for value in unit] for unit in units]
    distance = binary_distance if level == "nominal" else interval_distance
    data = [(coder, i, value) for i, unit in enumerate(units) for coder, value in enumerate(unit)]
    task = AnnotationTask(data, distance)
    value = float(task.alpha())
    if len(units) < FEWEST or value == 1:
        return Estimate(value)
    low, high = _bootstrap(units, task.Disagreement, level)
    # Resampling papers that are all alike would claim certainty.
    return Estimate(value, low, high) if low < high else Estimate(value)


def kappa(pairs: Sequence[tuple[Any, Any]], levels: Sequence[Any] = ()) -> Estimate:
    """For two reviewers. With the ordered `levels`, it has linear weights.

    The interval is from the large-sample variance of Fleiss, Cohen and Everitt.
    """
    seen = dict.fromkeys(value for pair in pairs for value in pair)
    if len(seen) < 2:
        return Estimate()
    position = {value: i for i, value in enumerate(levels or seen)}
    table = np.zeros((len(position), len(position)))
    for one, other in pairs:
        table[position[one], position[other]] += 1
    with np.errstate(all="ignore"):  # its test against zero divides by a variance that may be zero
        result = cohens_kappa(table, wt="linear" if levels else None)
    if len(pairs) < FEWEST or not result.var_kappa > 1e-12:
        return Estimate(float(result.kappa))
    bounds = max(result.kappa_low, -1), min(result.kappa_upp, 1)
    return Estimate(float(result.kappa), *map(float, bounds))


def _bootstrap(
    units: Sequence[Sequence[Any]], disagreement: Callable[[Counter], float], level: Level
) -> list[float]:
    """Resamples are weights on the distinct papers, since a library call for each takes minutes."""
    patterns = Counter(tuple(sorted(unit)) for unit in units)
    values = list(dict.fromkeys(value for pattern in patterns for value in pattern))
    column = {value: i for i, value in enumerate(values)}
    held = np.zeros((len(patterns), len(values)))
    for row, pattern in enumerate(patterns):
        np.add.at(held[row], [column[value] for value in pattern], 1)
    within = np.array([disagreement(Counter(p)) * len(p) for p in patterns])
    shares = np.array(list(patterns.values())) / len(units)
    random, alphas = np.random.default_rng(0), []
    for batch in np.array_split(np.arange(_RESAMPLES), -(-_RESAMPLES * len(patterns) // _CELLS)):
        weights = random.multinomial(len(units), shares, len(batch)).astype(float)
        counts = weights @ held
        n = counts.sum(axis=1)
        if level == "nominal":
            between = n**2 - (counts**2).sum(axis=1)
        else:
            x = np.array(values, float) - values[0]
            between = 2 * (n * (counts @ x**2) - (counts @ x) ** 2)
        varied = (counts > 0).sum(axis=1) > 1
        alphas.append(1 - ((weights @ within) * (n - 1))[varied] / between[varied])
    return np.percentile(np.concatenate(alphas), [2.5, 97.5]).tolist()
