"""Linear and logistic fits. A design's first column is the intercept, its second the predictor."""

from typing import Any

import numpy as np
from statsmodels.discrete.conditional_models import ConditionalLogit
from statsmodels.discrete.discrete_model import Logit
from statsmodels.regression.linear_model import OLS

from reprodesk.robustness.fits.estimate import Estimate, FitFailed
from reprodesk.robustness.fits.variables import MOST_CATEGORIES, independent, within

_SMALL_GROUP, _LARGEST_CONDITIONED = 20, 200
_SEPARATED = "the predictor separates the outcomes, so its estimate is infinite"


def linear(y: np.ndarray, design: np.ndarray, **covariance: Any) -> Estimate:
    """Least squares. `covariance` holds statsmodels' `cov_type` and `cov_kwds`."""
    return _least_squares(OLS(y - y.mean(), design, hasconst=True), 1, **covariance)


def whitened(y: np.ndarray, design: np.ndarray) -> Estimate:
    """Least squares on transformed rows, whose first column is no longer constant."""
    return _least_squares(OLS(y, design, hasconst=False), 1)


def fixed_effects(y: np.ndarray, design: np.ndarray, groups: np.ndarray) -> Estimate:
    """As if each group had an intercept, without a column for each."""
    model = OLS(within(y, groups), _within_design(design, groups), hasconst=False)
    model.df_resid = len(y) - model.exog.shape[1] - (groups.max() + 1)
    if model.df_resid < 1:
        raise FitFailed("it has as many terms as rows")
    return _least_squares(model, 0)


def logistic(y: np.ndarray, design: np.ndarray) -> Estimate:
    """In log odds. BFGS takes over where Newton's steps do not settle."""
    model = Logit(y, design, check_rank=False)
    for method, steps in (("newton", 35), ("bfgs", 1000)):
        try:
            fit = model.fit(method=method, maxiter=steps, disp=False)
        except np.linalg.LinAlgError:
            continue
        if fit.mle_retvals["converged"] and fit.normalized_cov_params is not None:
            return _unless_separated(fit, 1)
    raise FitFailed("no optimiser converged; a term may separate the outcomes")


def logistic_within(y: np.ndarray, design: np.ndarray, groups: np.ndarray) -> Estimate:
    """With a fixed effect per group.

    Estimating an intercept from a few rows inflates the slope (by two, for pairs), so for small
    groups the intercepts are conditioned away.
    """
    varied = within(y, groups) != 0  # a group with one outcome says nothing of the slope
    if not varied.any():
        raise FitFailed("the outcome does not vary within any group")
    groups = np.unique(groups[varied], return_inverse=True)[1]
    y, slopes, sizes = y[varied], _within_design(design[varied], groups), np.bincount(groups)
    if np.median(sizes) < _SMALL_GROUP and sizes.max() <= _LARGEST_CONDITIONED:
        model = ConditionalLogit(y, slopes, groups=groups)
        try:
            fit = model.fit(maxiter=500)
        except ValueError:  # the likelihood is flat, so there is no covariance
            raise FitFailed("a term separates the outcomes within groups") from None
        if np.abs(model.score(fit.params)).max() > 1e-3 * len(y):
            raise FitFailed("no optimiser converged")
        return _unless_separated(fit, 0)
    if np.median(sizes) < _SMALL_GROUP or len(sizes) > MOST_CATEGORIES:
        raise FitFailed("the groups are too many or too uneven for a logistic fixed effect")
    dummies = groups[:, None] == np.arange(1, len(sizes))
    return logistic(y, np.column_stack([np.ones(len(y)), slopes, dummies]))


def _within_design(design: np.ndarray, groups: np.ndarray) -> np.ndarray:
    centred = within(design[:, 1:], groups)
    if np.abs(centred[:, 0]).max() < 1e-9:
        raise FitFailed("the predictor does not vary within any group")
    return centred[:, [0, *(1 + independent(centred[:, 0], centred[:, 1:]))]]


def _least_squares(model: OLS, at: int, **covariance: Any) -> Estimate:
    fit = model.fit(use_t=True, **covariance)
    if fit.ssr <= 1e-20 * fit.uncentered_tss:
        raise FitFailed("the terms determine the outcome exactly")
    if not fit.bse[at] > 1e-6 * np.sqrt(fit.scale * fit.normalized_cov_params[at, at]):
        raise FitFailed("there are too few groups to give a robust error")
    df = getattr(fit, "df_resid_inference", fit.df_resid)
    return Estimate(float(fit.params[at]), float(fit.bse[at]), float(df), float(fit.llf))


def _unless_separated(fit: Any, at: int) -> Estimate:
    # An optimiser also stops where the likelihood has merely gone flat. The predictor is
    # standardised, so an error of this size means that the data do not bound it.
    if not 0 < fit.bse[at] < 20:
        raise FitFailed(_SEPARATED)
    return Estimate(float(fit.params[at]), float(fit.bse[at]), log_likelihood=float(fit.llf))
