"""Kaplan-Meier curves by any answer, with numbers at risk and log-rank tests."""

from collections import Counter

import numpy as np
from lifelines.statistics import multivariate_logrank_test

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.cohort import Sample
from reprodesk.study.survival.incidence import kaplan_meier

_MOST_GROUPS = 6


def label(key: str) -> str:
    """A question as it enters a model."""
    return QUESTIONS[key].label + " per page" * QUESTIONS[key].per_page


def groups(sample: Sample, key: str) -> dict[str, np.ndarray]:
    """The rows with each answer. Numbers are split at their median, and blanks are left out."""
    question = QUESTIONS[key]
    if question.numeric:
        x = sample.values[key].to_numpy()
        if np.isnan(x).all():
            return {}
        middle = np.nanmedian(x)
        found = {f"Up to {middle:.4g}": x <= middle, f"Over {middle:.4g}": x > middle}
        if middle == np.nanmax(x) > np.nanmin(x):
            found = {f"Under {middle:.4g}": x < middle, f"{middle:.4g}": x == middle}
    else:
        given = np.array([sample.cohort.answers[row].get(key, "") for row in sample.rows], object)
        common = [answer for answer, _ in Counter(filter(None, given)).most_common()]
        shown = question.values or common[: _MOST_GROUPS - (len(common) > _MOST_GROUPS)]
        found = {question.show(answer): given == answer for answer in shown}
        found["All others"] = (given != "") & ~np.isin(given, shown)
    return {name: rows for name, rows in found.items() if rows.any()}


def log_rank(sample: Sample, by: dict[str, np.ndarray]) -> tuple[float, float] | None:
    """The statistic and its p-value, or None where there is nothing to compare."""
    number = np.select(list(by.values()), list(range(len(by))), -1) if by else np.zeros(0)
    rows = number >= 0
    if len(by) < 2 or not sample.success[rows].any():
        return None
    test = multivariate_logrank_test(sample.time[rows], number[rows], sample.success[rows])
    return float(test.test_statistic), float(test.p_value)


def by_answer(sample: Sample, key: str) -> Result:
    found, cohort = groups(sample, key), sample.cohort
    name, title = f"curves-{key}", f"Curves by {label(key).lower()}"
    if not found:
        return Result(key=name, title=title, reading=f"No attempt has an answer for {label(key)}.")
    ticks = _ticks(sample.time.max())
    lines, rows = [], list[list[Cell]]()
    for group, members in found.items():
        time, success = sample.time[members], sample.success[members]
        curve, at_risk = kaplan_meier(time, success), [int((time >= t).sum()) for t in ticks]
        lines.append(curve.line(group[:30]) | {"at_risk": at_risk})
        rows.append([group, len(time), int(success.sum()), curve.median, *at_risk[1:]])
    reading = "Kaplan-Meier curves with 95% bands: a curve that rises earlier means sooner. "
    if test := log_rank(sample, found):
        reading += f"Log-rank test: χ² = {test[0]:.1f}, p = {test[1]:.2g}. "
    else:
        reading += "Every attempt has the same answer, or none succeeded, so there is no test. "
    if cohort.rule == "mean":
        reading += (
            f"Every failure leaves at {cohort.success_times.mean():,.1f} {cohort.unit}, as in the "
            "paper; after that only successes remain, so the curves overstate the chance."
        )
    else:
        reading += "Attempts that were given up stay at risk, so the curves can level off."
    data = {"lines": lines, "label": cohort.time_label, "ticks": ticks}
    return Result(
        key=name,
        title=title,
        reading=reading,
        columns=[label(key), "Attempts", "Reproduced", "Median"]
        + [f"At risk at {t:,g}" for t in ticks[1:]],
        rows=rows,
        plot=Plot("reprodesk.study.plots:curves", dict(data), (8.5, 4.4)),
    )


def _ticks(last: float) -> list[float]:
    """Round times from zero, at which the numbers at risk are counted."""
    power = 10.0 ** np.floor(np.log10((last or 1) / 7))
    step = next(power * m for m in (1, 2, 2.5, 5, 10) if power * m * 7 >= last)
    return (np.arange(last // step + 1) * step).tolist()
