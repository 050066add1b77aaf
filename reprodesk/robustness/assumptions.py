"""A linear result beside the same result with dependent errors allowed for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Plot, Result
from reprodesk.common.words import count
from reprodesk.robustness import skill
from reprodesk.robustness.analysis import Analysis, listed, p_value, quoted, sentences
from reprodesk.robustness.error_rates import false_positives
from reprodesk.robustness.fits import regression
from reprodesk.robustness.fits.dependence import (
    NAIVE,
    Autocorrelation,
    Check,
    Clustering,
    Dependence,
)
from reprodesk.robustness.fits.estimate import ALPHA, HEADINGS, Estimate, FitFailed, attempt
from reprodesk.robustness.fits.variables import FEW_GROUPS, Variables, prepare

# From here on, simulated corrections can find a false effect twice as often as they claim.
STRONG_AUTOCORRELATION = 0.7
_AMPLE_GROUPS = 30
MOST_SIMULATIONS = 20_000


@dataclass(frozen=True)
class _Case:
    """One way in which the residuals might not be independent."""

    key: str
    dependence: Dependence
    rows: np.ndarray  # in the order that it needs
    about: str


def check_assumptions(
    table: pd.DataFrame,
    outcome: str,
    predictor: str,
    covariates: Sequence[str] = (),
    group: str | None = None,
    order: str | None = None,
    simulations: int = 0,
    progress: Progress = silent,
) -> Analysis:
    """Clustering by `group`; autocorrelation by `order`, or with neither by the order of the rows.

    `simulations` tries every estimator on that many tables like this one, but with no effect.
    """
    if not 0 <= simulations <= MOST_SIMULATIONS:
        raise InputError(f"the limit is {MOST_SIMULATIONS:,} simulations")
    data = prepare(table, outcome, predictor, covariates, group, also=order)
    try:
        design = data.design(covariates)[0]
    except FitFailed as error:
        raise NotEnoughData(f"the model cannot be fitted, because {error}") from None
    if problem := attempt(lambda: regression.linear(data.y, design)).problem:
        raise NotEnoughData(f"the model cannot be fitted, because {problem}")

    figures: dict[str, Any] = {"rows": len(design), "clustering": None, "autocorrelation": None}
    results = []
    for case in _cases(data, group, order):
        progress(0, 0, f"Checking for {case.key}")
        check = case.dependence.check(data.y[case.rows], design[case.rows])
        fits = case.dependence.estimates(data.y[case.rows], design[case.rows])
        estimates = {name: fit.scaled(1 / data.x_spread) for name, fit in fits.items()}
        reliable, caution = _reliability(case, check, len(data.group_names))
        figures[case.key] = {
            "correlation": check.correlation,
            "p": check.p,
            "reliable": reliable,
            "estimates": [{"method": name, **e.figures()} for name, e in estimates.items()],
        }
        bars = [(name, *estimate.cells()[:3]) for name, estimate in estimates.items()]
        results.append(
            Result(
                key=f"assumptions-{case.key}",
                title=f"{case.key.capitalize()}: {outcome} on {predictor}",
                reading=sentences(_finding(case, check), caution, _agreement(estimates), data.note),
                columns=("Method", *HEADINGS, "Standard error", "Fit"),
                rows=[(n, *e.cells(), e.figures()["se"], e.status) for n, e in estimates.items()],
                plot=_intervals(bars, f"Change in {outcome} per unit of {predictor}", 0),
            )
        )
        if simulations:
            rates = false_positives(
                case.dependence, check.correlation, design[case.rows], simulations, 0, progress
            )
            figures[case.key]["false_positive_rates"] = rates
            results.append(_rates(case, check, rates, simulations))
    return Analysis(figures, results)


def _cases(data: Variables, group: str | None, order: str | None) -> list[_Case]:
    cases, rows = [], np.arange(len(data.y))
    if data.groups is not None:
        cases.append(_Case("clustering", Clustering(data.groups), rows, f"within {quoted(group)}"))
    if group and not order:
        return cases
    series = np.zeros(len(rows), int) if data.groups is None else data.groups
    about = "in the order of the table’s rows"
    if order:
        if data.rows[order].dtype == object:
            raise InputError(f"{quoted(order)} gives no order; it needs numbers or dates")
        time = pd.factorize(data.rows[order], sort=True)[0]
        rows = np.lexsort((time, series))
        if ((np.diff(time[rows]) == 0) & (np.diff(series[rows]) == 0)).any():
            advice = f" within {quoted(group)}" if group else "; name the group of each series"
            raise InputError(f"{quoted(order)} gives no order, since a value repeats{advice}")
        about = f"in the order of {quoted(order)}" + f" within {quoted(group)}" * bool(group)
    return [*cases, _Case("autocorrelation", Autocorrelation(series[rows]), rows, about)]


def _finding(case: _Case, check: Check) -> str:
    clustering, found = isinstance(case.dependence, Clustering), check.p < ALPHA
    measure = "intraclass correlation" if clustering else "correlation of neighbours"
    evidence = f"{case.about} ({measure} {check.correlation:.2f}, {p_value(check.p)})"
    if not found:
        return f"The residuals show no clear {case.key} {evidence}."
    state = "clustered" if clustering else "autocorrelated"
    return f"The residuals are {state} {evidence}, so the naive error cannot be trusted."


def _reliability(case: _Case, check: Check, groups: int) -> tuple[bool, str]:
    if isinstance(case.dependence, Autocorrelation):
        strong = abs(check.correlation) >= STRONG_AUTOCORRELATION
        return not strong, sentences(
            "Autocorrelation this strong makes all of these unreliable: even the corrections find "
            "effects that are not there, above all in a predictor that trends." * strong,
            "Differences between groups count towards it, and cluster-robust errors allow for both."
            * bool(groups),
        )
    if groups < FEW_GROUPS:
        return False, (
            f"With only {groups} groups, all of these are unreliable as a claim about groups in "
            "general: the robust and mixed errors can be far too small, and fixed effects speak "
            "for these groups alone."
        )
    thin = f"With {groups} groups, the robust and mixed errors may still be a little too small."
    return True, thin * (groups < _AMPLE_GROUPS)


def _agreement(estimates: dict[str, Estimate]) -> str:
    words = {1: "significantly positive", -1: "significantly negative", 0: "not significant"}
    naive = estimates[NAIVE].sign
    others = {name: e.sign for name, e in estimates.items() if name != NAIVE and not e.problem}
    changed = [
        f"{words[sign]} under {listed(quoted(name) for name, s in others.items() if s == sign)}"
        for sign in sorted(set(others.values()) - {naive})
    ]
    if changed:
        return f"The naive result is {words[naive]}, but it is {listed(changed)}."
    return f"The result is {words[naive]} under every method that could be fitted."


def _rates(case: _Case, check: Check, rates: dict[str, float | None], runs: int) -> Result:
    rows: list[tuple[Any, ...]] = [
        (name, *((None,) * 3 if rate is None else skill.share(round(rate * runs), runs)))
        for name, rate in rates.items()
    ]
    return Result(
        key=f"assumptions-{case.key}-false-positives",
        title=f"False positives under this {case.key}",
        reading=f"The share of {count(runs, 'simulated table')} in which each method finds an "
        "effect that is not there; it should be 0.05. They keep your predictor and covariates, and "
        f"their noise has the correlation measured here ({check.correlation:.2f}). That measure "
        "errs low in small tables, so the true rates may be higher.",
        columns=("Method", "False positives", "95% from", "95% to"),
        rows=rows,
        plot=_intervals(rows, "Share of false positives (the dashed line is 5%)", ALPHA),
    )


def _intervals(rows: Sequence[Sequence[Any]], axis: str, reference: float) -> Plot:
    data = {"rows": rows, "axis": axis, "reference": reference}
    return Plot("reprodesk.robustness.plots:intervals", data, (7.5, 2.4))
