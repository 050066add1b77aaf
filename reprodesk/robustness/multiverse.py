"""Every reasonable model of one effect in a paper's data."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, product

import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.robustness.analysis import Analysis, quoted, sentences
from reprodesk.robustness.curve import IN, OUT, Specification, check_size, summarise
from reprodesk.robustness.fits import regression
from reprodesk.robustness.fits.estimate import Estimate, attempt
from reprodesk.robustness.fits.mixed import mixed
from reprodesk.robustness.fits.variables import FEW_GROUPS, Variables, prepare
from reprodesk.robustness.parallel import run_all
from reprodesk.robustness.reversal import compare_slopes

IGNORED, INTERCEPT, SLOPE, FIXED = "ignored", "random intercept", "random slope", "fixed effect"
_GROUPINGS = {"linear": (IGNORED, INTERCEPT, SLOPE), "logistic": (IGNORED, FIXED)}


def multiverse(
    table: pd.DataFrame,
    outcome: str,
    predictor: str,
    covariates: Sequence[str] = (),
    group: str | None = None,
    model: str | None = None,
    progress: Progress = silent,
) -> Analysis:
    """Fit each subset of the covariates under each treatment of the group.

    `model` is "linear" or "logistic"; by default it is logistic for an outcome with two values.
    """
    check_size(2 ** len(covariates), "choose fewer covariates")
    data = prepare(table, outcome, predictor, covariates, group)
    model, data, coding = _model(model, data, outcome)
    groupings = _GROUPINGS[model] if group else (IGNORED,)
    check_size(2 ** len(covariates) * len(groupings), "choose fewer covariates")

    subsets = [used[::-1] for used in product((False, True), repeat=len(covariates))]
    tasks = list(product(groupings, subsets))
    work = partial(_estimate, replace(data, rows=data.rows[:0]), model)
    estimates = run_all(work, tasks, "Fitting specifications", progress)
    specifications = [
        Specification(
            ({group: grouping} if group else {})
            | {name: IN if use else OUT for name, use in zip(covariates, used, strict=True)},
            estimate,
        )
        for (grouping, used), estimate in zip(tasks, estimates, strict=True)
    ]
    slopes = compare_slopes(data, outcome, predictor, group) if group else None
    reversal = bool(slopes and slopes.figures["reversed"])
    few = model == "linear" and 0 < len(data.group_names) < FEW_GROUPS
    curve = summarise(
        specifications,
        key="multiverse",
        subject=f"{outcome} on {predictor}",
        axis=f"{'Log odds' if model == 'logistic' else 'Change'} per unit of {predictor}",
        note=sentences(
            f"The pooled slope and the slope within {quoted(group)} differ in sign." * reversal,
            f"With {len(data.group_names)} groups the mixed models’ p values may be too small."
            * few,
            data.note,
            coding,
        ),
    )
    figures = {"model": model, "rows": len(data.y), "rows_left_out": len(table) - len(data.y)}
    figures |= curve.figures | {"slopes": slopes.figures if slopes else None}
    results = curve.results.copy()
    if slopes:
        results.insert(1 if reversal else len(results) - 1, slopes.results[0])
    return Analysis(figures, results)


def _model(asked: str | None, data: Variables, outcome: str) -> tuple[str, Variables, str]:
    levels = np.unique(data.y)
    model = asked or ("logistic" if len(levels) == 2 else "linear")
    if model not in _GROUPINGS:
        raise InputError(f"the model is linear or logistic, not {quoted(model)}")
    if model == "linear":
        return model, data, ""
    if len(levels) != 2:
        raise InputError(
            f"a logistic model needs two outcomes, and {quoted(outcome)} has {len(levels):,}"
        )
    coding = (
        "" if list(levels) == [0, 1] else f"The odds are of {levels[1]:g} against {levels[0]:g}."
    )
    return model, replace(data, y=(data.y == levels[1]).astype(float)), coding


def _estimate(data: Variables, model: str, task: tuple[str, tuple[bool, ...]]) -> Estimate:
    grouping, used = task

    def fit() -> Estimate:
        design, log_spreads = data.design(compress(data.covariates, used))
        if grouping == IGNORED or data.groups is None:
            return (regression.linear if model == "linear" else regression.logistic)(data.y, design)
        if grouping == FIXED:
            return regression.logistic_within(data.y, design, data.groups)
        found = mixed(data.y, design, data.groups, slope=grouping == SLOPE)
        # Unlike the plain likelihood, the restricted one depends on the units of the design.
        return replace(found, log_likelihood=found.log_likelihood - log_spreads)

    return attempt(fit).scaled(1 / data.x_spread)
