"""A ridge Cox model in NumPy, for when hundreds are fitted at once.

It maximises what lifelines' `CoxPHFitter(penalizer=...)` does: Efron's partial likelihood, with
the penalty on standardised terms. The tests hold the two together.
"""

from dataclasses import dataclass

import numpy as np

from reprodesk.robustness.fits.estimate import FitFailed

_STEPS = 100


@dataclass(frozen=True)
class CoxFit:
    coefficients: np.ndarray
    sandwich: np.ndarray  # the robust covariance, which stays valid under weights
    curvature: np.ndarray  # the inverse of the penalised information

    def error(self, contrast: np.ndarray) -> float:
        """The larger of the two: for an answer that never succeeded, the sandwich collapses."""
        return max(float(contrast @ v @ contrast) for v in (self.sandwich, self.curvature)) ** 0.5


def fit_cox(
    x: np.ndarray, time: np.ndarray, success: np.ndarray, weights: np.ndarray, penalty: float
) -> CoxFit:
    """A term that does not vary gets a coefficient of zero."""
    order = np.argsort(time, kind="stable")
    spread = x.std(axis=0, ddof=1)
    spread = np.where(spread > 1e-12, spread, 1.0)
    model = _Efron(
        (x[order] - x.mean(axis=0)) / spread, time[order], success[order], weights[order]
    )
    ridge = len(x) * penalty
    beta = np.zeros(x.shape[1])
    best = model.move_to(beta)
    for _ in range(_STEPS):
        gradient, information = model.derivatives()
        inverse = np.linalg.inv(information + ridge * np.eye(len(beta)))
        step = inverse @ (gradient - ridge * beta)
        if np.abs(step).max() < 1e-7:
            influence = model.scores() @ inverse / spread
            return CoxFit(
                beta / spread, influence.T @ influence, inverse / np.outer(spread, spread)
            )
        for size in 0.5 ** np.arange(30):
            tried = beta + size * step
            value = model.move_to(tried) - ridge * (tried @ tried) / 2
            if value >= best - 1e-9:
                break
        beta, best = tried, value
    raise FitFailed("it did not converge")


class _Efron:
    """Rows are sorted by time. The k-th of d tied successes sees each of them at 1 - k/d."""

    def __init__(
        self, x: np.ndarray, time: np.ndarray, success: np.ndarray, weights: np.ndarray
    ) -> None:
        self._x, self._weights, self._events = x, weights, np.flatnonzero(success)
        when = time[self._events]
        _, self._starts, self._tie, sizes = np.unique(when, True, True, True)
        self._size = sizes[self._tie]
        self._gone = (np.arange(len(when)) - self._starts[self._tie]) / self._size
        self._first_at_risk = np.searchsorted(time, when)
        self._events_seen = np.searchsorted(when, time, side="right")
        self._share = self._over_ties(weights[self._events]) / self._size

    def move_to(self, beta: np.ndarray) -> float:
        """Set the coefficients, and return their log likelihood."""
        score = self._x @ beta
        score -= score.max()
        self._rate = self._weights * np.exp(score)
        self._total = self._at_risk(self._rate[:, None])
        own = self._weights[self._events] @ score[self._events]
        return float(own - self._share @ np.log(self._total[:, 0]))

    def derivatives(self) -> tuple[np.ndarray, np.ndarray]:
        self._mean = self._at_risk(self._rate[:, None] * self._x) / self._total
        self._expected = self._exposure(np.ones_like(self._total))
        own = self._weights[self._events] @ self._x[self._events]
        spread = self._x.T @ (self._expected * self._x)
        between = self._mean.T @ (self._share[:, None] * self._mean)
        return own - self._share @ self._mean, spread - between

    def scores(self) -> np.ndarray:
        """Each row's part of the gradient, after `derivatives`."""
        scores = self._exposure(self._mean) - self._expected * self._x
        centre = self._over_ties(self._mean) / self._size[:, None]
        scores[self._events] += self._weights[self._events, None] * (self._x[self._events] - centre)
        return scores

    def _over_ties(self, by_event: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_event, self._starts)[self._tie]

    def _at_risk(self, by_row: np.ndarray) -> np.ndarray:
        """For each success, the sum over its risk set."""
        remaining = np.cumsum(by_row[::-1], axis=0)[::-1][self._first_at_risk]
        return remaining - self._gone[:, None] * self._over_ties(by_row[self._events])

    def _exposure(self, by_event: np.ndarray) -> np.ndarray:
        """For each row, the sum over the successes that it was at risk for, by its hazard then."""
        steps = by_event * self._share[:, None] / self._total
        sums = np.vstack([np.zeros_like(steps[:1]), np.cumsum(steps, axis=0)])[self._events_seen]
        sums[self._events] -= self._over_ties(self._gone[:, None] * steps)
        return self._rate[:, None] * sums
