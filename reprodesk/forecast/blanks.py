"""Averaging a chance over the answers that blank questions could have.

Chances are averaged, not log hazards: the chance of an average paper is not the average chance.
Blanks are taken to be independent, each with the study's shares of answers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_POINTS = 256
_GRID = np.linspace(-12, 12, 97)


@dataclass(frozen=True)
class Spread:
    """A distribution of additions to the log hazard."""

    offsets: np.ndarray
    shares: np.ndarray

    def chance(self, risk: np.ndarray | float, hazard: np.ndarray) -> np.ndarray:
        exposure = (np.exp(risk) * hazard)[..., None] * np.exp(self.offsets)
        return -np.expm1(-exposure) @ self.shares

    def coarse(self, points: int = 16) -> "Spread":
        """Neighbours pooled at their mean, for drawing many curves at once."""
        span = np.ptp(self.offsets) or 1.0
        pool = ((self.offsets - self.offsets.min()) / span * (points - 1)).round().astype(int)
        shares, sums = np.bincount(pool, self.shares), np.bincount(pool, self.shares * self.offsets)
        return Spread(sums[shares > 0] / shares[shares > 0], shares[shares > 0])

    def even_odds(self) -> float:
        """The risk plus log cumulative hazard at which the chance is one half."""
        if len(self.offsets) == 1:
            return float(np.log(np.log(2)) - self.offsets[0])
        grid = _GRID
        for _ in range(2):
            crossing = float(np.interp(0.5, self.chance(grid, np.ones(1)), grid))
            grid = crossing + np.array([-0.01, 0.01])
        return crossing


class Mixer:
    """Adds up the distributions of any set of questions, by convolving them on a grid."""

    def __init__(self, steps: Sequence[tuple[Sequence[float], Sequence[float]]]) -> None:
        # The grid is circular, so it must hold the widest sum, with a cell to spare per question.
        reach = sum(max(map(abs, values)) for values, _ in steps) or 1.0
        width = reach / (_POINTS / 2 - len(steps) - 1)
        self._offsets = np.fft.fftfreq(_POINTS, 1 / _POINTS) * width
        masses = np.zeros((len(steps), _POINTS))
        for mass, (values, shares) in zip(masses, steps, strict=True):
            # Splitting each step between its two neighbours keeps the mean exact.
            below, part = np.divmod(np.array(values) / width, 1)
            np.add.at(mass, below.astype(int), shares * (1 - part))
            np.add.at(mass, below.astype(int) + 1, shares * part)
        self._spectra = np.fft.rfft(masses)

    def spread(self, blank: np.ndarray) -> Spread:
        if not blank.any():
            return Spread(np.zeros(1), np.ones(1))
        shares = np.fft.irfft(self._spectra[blank].prod(axis=0))
        kept = shares > 1e-6
        return Spread(self._offsets[kept], shares[kept] / shares[kept].sum())
