"""Linear mixed models by REML, with the best likelihood of several optimisers.

statsmodels' own search walks through the groups in Python at every step, and often reports
convergence well short of the maximum. So the search runs here, on cross-products gathered once,
and statsmodels makes the fit at the variances found.
"""

import math

import numpy as np
from scipy.optimize import minimize
from statsmodels.regression.mixed_linear_model import MixedLM, MixedLMParams

from reprodesk.robustness.fits.estimate import Estimate, FitFailed
from reprodesk.robustness.fits.variables import within

# Each starts elsewhere: with the groups' spread at one, five and a fifth of the residual's.
_SEARCHES = (("L-BFGS-B", 1.0), ("SLSQP", 5.0), ("Nelder-Mead", 0.2))
_SAME = 1e-3  # in deviance
_OFF_BOUNDARY = 1e-8  # statsmodels inverts the covariance, which is often singular at the maximum


def mixed(y: np.ndarray, design: np.ndarray, groups: np.ndarray, *, slope: bool) -> Estimate:
    """A random intercept, and with `slope` a correlated random slope. Tested with z."""
    spread, effects = float(y.std()), design[:, : 1 + slope]
    y = (y - y.mean()) / spread
    if slope and np.allclose(within(design[:, 1], groups), 0):
        raise FitFailed("the predictor does not vary within any group")
    if len(y) <= effects.shape[1] * (groups.max() + 1):
        raise FitFailed("it has as many random effects as rows")
    profile = _Profile(y, design, effects, groups)
    factor = profile.factor(_search(profile))
    start = MixedLMParams.from_components(
        np.zeros(design.shape[1]), factor @ factor.T + _OFF_BOUNDARY * np.eye(len(factor))
    )
    fit = MixedLM(y, design, groups, effects).fit(start, method="bfgs", maxiter=0)
    if not fit.scale > 1e-14:
        raise FitFailed("the terms determine the outcome exactly")
    # statsmodels' error inverts a Hessian that includes the variances. On their boundary it need
    # not be definite, and then comes out undefined or too small; the GLS error is its floor.
    se = np.fmax(fit.bse_fe[1], math.sqrt(fit.scale * profile.variance(factor)))
    likelihood = fit.llf - (len(y) - design.shape[1]) * math.log(spread)
    return Estimate(fit.fe_params[1], se, log_likelihood=float(likelihood)).scaled(spread)


class _Profile:
    """The REML deviance as a function of the Cholesky factor of the relative covariance."""

    def __init__(
        self, y: np.ndarray, design: np.ndarray, effects: np.ndarray, groups: np.ndarray
    ) -> None:
        both = np.column_stack([design, y])
        self._size, self._df = effects.shape[1], len(y) - design.shape[1]
        self._lower, self._identity = np.tril_indices(self._size), np.eye(self._size)
        self._total = both.T @ both
        sums = [[np.bincount(groups, z * column) for column in both.T] for z in effects.T]
        self._by_group = np.array(sums).transpose(2, 0, 1)  # groups by effects by columns

    def start(self, spread: float) -> np.ndarray:
        return spread * self._identity[self._lower]

    def factor(self, entries: np.ndarray) -> np.ndarray:
        factor = np.zeros((self._size, self._size))
        factor[self._lower] = entries
        return factor

    def deviance(self, entries: np.ndarray) -> float:
        try:
            inner, whitened = self._whiten(self.factor(entries))
            logs = 2 * np.log(np.linalg.cholesky(whitened).diagonal())
        except np.linalg.LinAlgError:
            return math.inf
        return float(np.linalg.slogdet(inner)[1].sum() + logs[:-1].sum() + self._df * logs[-1])

    def variance(self, factor: np.ndarray) -> float:
        """Of the predictor's coefficient, for a residual variance of one."""
        return float(np.linalg.inv(self._whiten(factor)[1][:-1, :-1])[1, 1])

    def _whiten(self, factor: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By Woodbury's identity, each group costs one system of one or two equations."""
        outer = factor.T @ self._by_group
        inner = self._identity + outer[:, :, : self._size] @ factor
        solved, width = np.linalg.solve(inner, outer), outer.shape[2]
        return inner, self._total - outer.reshape(-1, width).T @ solved.reshape(-1, width)


def _search(profile: _Profile) -> np.ndarray:
    tries = [minimize(profile.deviance, profile.start(s), method=m) for m, s in _SEARCHES]
    tries = [found for found in tries if math.isfinite(found.fun)]
    if not tries:
        raise FitFailed("the terms determine the outcome exactly")
    best = min(tries, key=lambda found: found.fun)
    if sum(found.success and found.fun < best.fun + _SAME for found in tries) < 2:
        # One optimiser's word is not enough: go on from its answer.
        best = minimize(profile.deviance, best.x, method="Nelder-Mead", options={"maxfev": 3000})
        if not best.success or np.abs(best.x).max() > 1e6:
            raise FitFailed("no optimiser converged")
    return best.x
