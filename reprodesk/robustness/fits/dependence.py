"""Whether residuals are independent, and the estimators for when they are not."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from reprodesk.robustness.fits import regression
from reprodesk.robustness.fits.estimate import Estimate, FitFailed, attempt
from reprodesk.robustness.fits.mixed import mixed
from reprodesk.robustness.fits.variables import within

NAIVE = "Naive least squares"
_MOST_RHO = 0.999


@dataclass(frozen=True)
class Check:
    correlation: float
    p: float


def residuals(y: np.ndarray, design: np.ndarray) -> np.ndarray:
    return y - design @ np.linalg.lstsq(design, y, rcond=None)[0]


@dataclass(frozen=True)
class Clustering:
    groups: np.ndarray  # codes from zero

    def check(self, y: np.ndarray, design: np.ndarray) -> Check:
        """The intraclass correlation, and the F test of adding an intercept per group.

        Comparing the groups' mean residuals would miss what the predictor has soaked up.
        """
        sizes, errors = np.bincount(self.groups), residuals(y, design)
        inside = within(design, self.groups)
        inside[:, np.abs(inside).max(axis=0) < 1e-9] = 0
        df_left = len(y) - len(sizes) - np.linalg.matrix_rank(inside)
        df_between = len(y) - design.shape[1] - df_left
        if min(df_between, df_left) < 1:  # the covariates already tell the groups apart
            return Check(0.0, 1.0)
        left = max(
            np.square(residuals(within(y, self.groups), inside)).sum(), 1e-12 * errors @ errors
        )
        ratio = max(errors @ errors - left, 0) / df_between / (left / df_left)
        typical = (len(y) - np.square(sizes).sum() / len(y)) / (len(sizes) - 1)
        p = special.fdtrc(df_between, df_left, ratio)
        return Check(float((ratio - 1) / (ratio + typical - 1)), float(p))

    def estimates(self, y: np.ndarray, design: np.ndarray) -> dict[str, Estimate]:
        clustered = {"cov_type": "cluster", "cov_kwds": {"groups": self.groups}}
        return _each(
            {
                NAIVE: lambda: regression.linear(y, design),
                "Cluster-robust errors": lambda: regression.linear(y, design, **clustered),
                "Fixed effects": lambda: regression.fixed_effects(y, design, self.groups),
                "Mixed model": lambda: mixed(y, design, self.groups, slope=False),
            }
        )

    def noise(self, correlation: float, random: np.random.Generator) -> np.ndarray:
        share = min(max(correlation, 0), _MOST_RHO)
        shared = random.standard_normal(self.groups.max() + 1)[self.groups]
        return share**0.5 * shared + (1 - share) ** 0.5 * random.standard_normal(len(self.groups))


@dataclass(frozen=True)
class Autocorrelation:
    """Rows are in time order, one series after another, and taken to be evenly spaced."""

    series: np.ndarray  # ascending codes from zero

    @cached_property
    def _later(self) -> np.ndarray:
        """The rows that follow another of their series."""
        return np.flatnonzero(np.diff(self.series) == 0) + 1

    @property
    def lags(self) -> int:
        """Newey and West's rule of thumb, for the longest series."""
        longest = int(np.bincount(self.series).max())
        return max(1, min(int(4 * (longest / 100) ** (2 / 9)), longest - 1))

    def check(self, y: np.ndarray, design: np.ndarray) -> Check:
        """The correlation of neighbouring residuals, and its large-sample test."""
        rho = self._rho(residuals(y, design))
        return Check(rho, float(2 * special.ndtr(-abs(rho) * math.sqrt(len(self._later)))))

    def estimates(self, y: np.ndarray, design: np.ndarray) -> dict[str, Estimate]:
        settings = {"groups": self.series, "maxlags": self.lags, "use_correction": "hac"}
        robust = {"cov_type": "hac-panel", "cov_kwds": settings | {"df_correction": False}}
        return _each(
            {
                NAIVE: lambda: regression.linear(y, design),
                "Newey-West errors": lambda: regression.linear(y, design, **robust),
                "AR(1) GLS": lambda: self._prais_winsten(y - y.mean(), design),
            }
        )

    def noise(self, correlation: float, random: np.random.Generator) -> np.ndarray:
        rho = float(np.clip(correlation, -_MOST_RHO, _MOST_RHO))
        values, fresh = random.standard_normal(len(self.series)).tolist(), math.sqrt(1 - rho**2)
        for row in self._later.tolist():
            values[row] = rho * values[row - 1] + fresh * values[row]
        return np.array(values)

    def _rho(self, errors: np.ndarray) -> float:
        now, before = errors[self._later], errors[self._later - 1]
        return float(now @ before / max(np.linalg.norm(now) * np.linalg.norm(before), 1e-300))

    def _prais_winsten(self, y: np.ndarray, design: np.ndarray) -> Estimate:
        # statsmodels' GLSAR drops the first row, and would run one series on into the next.
        both, rho = np.column_stack([design, y]), 0.0
        for _ in range(200):
            white = both * math.sqrt(1 - rho**2)
            white[self._later] = both[self._later] - rho * both[self._later - 1]
            errors = y - design @ np.linalg.lstsq(white[:, :-1], white[:, -1], rcond=None)[0]
            last, rho = rho, float(np.clip(self._rho(errors), -_MOST_RHO, _MOST_RHO))
            if abs(rho - last) < 1e-6:
                return regression.whitened(white[:, -1], white[:, :-1])
        raise FitFailed("the autocorrelation did not settle")


Dependence = Clustering | Autocorrelation


def _each(fits: dict[str, Callable[[], Estimate]]) -> dict[str, Estimate]:
    return {name: attempt(fit) for name, fit in fits.items()}
