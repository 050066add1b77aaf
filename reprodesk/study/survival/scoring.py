"""Folds that keep a paper whole, and scores of held-out forecasts with their uncertainty."""

from dataclasses import dataclass

import numpy as np

from reprodesk.common.errors import NotEnoughData
from reprodesk.forecast.evaluation import concordance
from reprodesk.study.cohort import Sample
from reprodesk.study.survival.incidence import Z95

_DRAWS = 300
_Z99 = 2.575829


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float

    @property
    def beats_chance(self) -> bool:
        """Whether the 99% interval clears 0.5. A lab retrains often, so luck gets many tries."""
        return self.value - (self.value - self.low) * _Z99 / Z95 > 0.5

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


def folds(sample: Sample, number: int, seed: int = 0) -> np.ndarray:
    """Each row's fold. Shuffled papers are dealt out in turn, those with a success first."""
    _, paper = np.unique(sample.paper, return_inverse=True)
    succeeded = np.bincount(paper, sample.success) > 0
    if succeeded.sum() < number:
        raise NotEnoughData(
            f"Cross-validation needs successes on {number} different papers, and these data have "
            f"them on {succeeded.sum()}."
        )
    order = np.lexsort([np.random.default_rng(seed).random(len(succeeded)), ~succeeded])
    return (np.argsort(order) % number)[paper]


def ranking_score(sample: Sample, risk: np.ndarray, fold: np.ndarray) -> Score:
    """Harrell's concordance within folds, with a 95% interval from resampling papers."""
    value = concordance(sample.outcomes, risk, fold)
    _, paper = np.unique(sample.paper, return_inverse=True)
    counts = np.random.default_rng(0).poisson(1.0, (_DRAWS, paper.max() + 1))
    draws = []
    for rows in (fold == held for held in np.unique(fold)):
        time, success, ours = sample.time[rows], sample.success[rows], risk[rows]
        first = success[:, None] & ((time[:, None] < time) | ((time[:, None] == time) & ~success))
        if first.any():
            right = first * (1 + np.sign(ours[:, None] - ours)) / 2
            weight = counts[:, paper[rows]].astype(float)
            pairs, agreed = (((weight @ each) * weight).sum(axis=1) for each in (first, right))
            draws.append(np.divide(agreed, pairs, out=np.full(_DRAWS, 0.5), where=pairs > 0))
    if not draws:
        raise NotEnoughData("No two attempts can be put in order, so no ranking can be scored.")
    reach = Z95 * float(np.mean(draws, axis=0).std())
    return Score(value, max(value - reach, 0), min(value + reach, 1))


def readability_alone(sample: Sample) -> np.ndarray:
    """A risk that ranks papers by readability and nothing else."""
    levels = sample.values["readability"]
    return levels.fillna(levels.mean()).fillna(0).to_numpy()
