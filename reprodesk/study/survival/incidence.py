"""What was observed, before any model: who is counted, how long it took, and how many succeeded."""

from dataclasses import dataclass

import numpy as np
from lifelines import KaplanMeierFitter
from scipy.stats import gaussian_kde

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count
from reprodesk.study.cohort import Cohort
from reprodesk.study.design import CENSORING
from reprodesk.study.survival.published import published

Z95 = 1.959964


@dataclass(frozen=True)
class Curve:
    """The share reproduced by each time. The 95% band may be absent."""

    times: list[float]
    shares: list[float]
    lower: list[float]
    upper: list[float]

    @property
    def median(self) -> float | None:
        reached = zip(self.times, self.shares, strict=True)
        return next((time for time, share in reached if share >= 0.5 - 1e-9), None)

    def by(self, time: float) -> float:
        return [0.0, *self.shares][int(np.searchsorted(self.times, time, side="right"))]

    def line(self, name: str) -> dict[str, object]:
        return {"name": name, **vars(self)}


def cumulative_incidence(time: np.ndarray, state: np.ndarray) -> Curve:
    """Aalen and Johansen's estimate, with giving up as a competing outcome.

    lifelines breaks tied times at random, which would move the median. Timed successes stand in
    for untimed ones, and then there is no band, since the times would count more than once.
    """
    success, timed = state == "success", ~np.isnan(time)
    weight = np.where(success, timed * success.sum() / max((success & timed).sum(), 1), 1)
    time = np.where(timed, time, np.nanmax(time, initial=0))
    at = np.union1d(time, [0])
    step = np.searchsorted(at, time)
    won, ended = np.bincount(step, weight * success), np.bincount(step, weight * (state != "open"))
    risk = np.maximum(np.cumsum(np.bincount(step, weight)[::-1])[::-1], 1e-12)
    before = np.append(1, np.cumprod(1 - ended / risk)[:-1])
    share = np.cumsum(before * won / risk)
    if (success & ~timed).any():
        return Curve(at.tolist(), share.tolist(), [], [])
    # The delta-method variance (Marubini and Valsecchi), expanded into running sums.
    a = np.divide(ended, risk * (risk - ended), out=np.zeros(len(at)), where=risk > ended)
    b = before * won / risk**2
    variance = (
        share**2 * a.cumsum()
        - 2 * share * (a * share + b).cumsum()
        + (a * share**2 + 2 * b * share + before * b * (risk - won) / risk).cumsum()
    )
    inside = np.clip(share, 1e-9, 1 - 1e-9)
    spread = Z95 * np.sqrt(np.maximum(variance, 0)) / (inside * -np.log(inside))
    factor = np.exp(np.minimum(spread, 50))
    # With no success yet, or nothing else, the variance is zero but the share is not certain.
    exact = 0.025 ** (1 / np.maximum(ended.cumsum() + np.append(risk[1:], 0), 1))
    lower = np.where(share > 1 - 1e-9, exact, inside**factor)
    upper = np.where(share == 0, 1 - exact, inside ** (1 / factor))
    return Curve(at.tolist(), share.tolist(), lower.tolist(), upper.tolist())


def kaplan_meier(time: np.ndarray, success: np.ndarray) -> Curve:
    fitted = KaplanMeierFitter().fit(time, success)
    band = np.sort(fitted.confidence_interval_cumulative_density_.to_numpy(), axis=1)
    shares = fitted.cumulative_density_.iloc[:, 0]
    return Curve(fitted.timeline.tolist(), shares.tolist(), *band.T.tolist())


def flow(cohort: Cohort) -> Result:
    timed = len(cohort.success_times)
    counts = {
        "Attempts": len(cohort),
        "Papers": len(set(cohort.paper)),
        "Reproduced, with a time": timed,
        "Reproduced, with no time (left out of the survival models)": cohort.success.sum() - timed,
        "Ended without success": (cohort.state == "failure").sum(),
        "In progress (censored at their time so far)": (cohort.state == "open").sum(),
    }
    reading = f"Times are in {cohort.unit}. {CENSORING[cohort.rule]}."
    if cohort.rule == "mean":
        reading += " That is the paper’s recipe, since no failure here has a time."
    if cohort.is_raffs:
        reading += " These are Raff’s data, so his published figures are shown beside ours."
    rows: list[list[Cell]] = [[what, int(n)] for what, n in (counts | cohort.notes).items()]
    return Result(
        key="cohort", title="Who is counted", reading=reading, columns=["Group", "Count"], rows=rows
    )


def distribution(cohort: Cohort) -> Result:
    times = cohort.success_times
    figures = {
        "successes": ("Successes", int(cohort.success.sum())),
        "timed": ("With a time", len(times)),
        "median": (f"Median {cohort.unit}", float(np.median(times))),
        "mean": (f"Mean {cohort.unit}", float(times.mean())),
        "longest": ("Longest", float(times.max())),
    }
    columns, rows = ["Figure", "Value"], [list[Cell](pair) for pair in figures.values()]
    if cohort.is_raffs:
        columns.append("Published")
        for key, row in zip(figures, rows, strict=True):
            row.append(published("times").get(key))
    grid, density = np.linspace(0, times.max(), 200), np.zeros(0)
    if len(times) >= 5 and np.ptp(times):
        smooth = gaussian_kde(times)
        density = smooth(grid) + smooth(-grid)  # folded back, as no time is negative
    data = {"times": times.tolist(), "density": density.tolist(), "label": cohort.time_label}
    return Result(
        key="times",
        title="Time to reproduce",
        reading="How long the successes took; each tick on the axis is one. Attempts that did not "
        "succeed are absent, so a new paper should be expected to take longer.",
        columns=columns,
        rows=rows,
        plot=Plot("reprodesk.study.plots:histogram", dict(data)),
    )


def observed(cohort: Cohort) -> Result:
    """The first three rows are what `analysis.summary` reports."""
    curve, unit = cumulative_incidence(cohort.time, cohort.state), cohort.unit
    lines, hopeful = [curve.line("Observed (cumulative incidence)")], None
    half = "stays below one half"
    if curve.median is not None:
        half = f"reaches one half at {curve.median:,.6g} {unit}"
    reading = (
        f"Of {count(len(cohort), 'attempt')}, the share reproduced {half} and ends at "
        f"{curve.shares[-1]:.0%}. Giving up is an outcome of its own, not a success yet to come."
    )
    rows: list[list[Cell]] = [
        [f"Half are reproduced by ({unit})", curve.median],
        ["Share reproduced in the end", curve.shares[-1]],
    ]
    if not np.isnan(cohort.time).any() and (cohort.state == "failure").any():
        hopeful = kaplan_meier(cohort.time, cohort.success)
        lines.append(Curve(hopeful.times, hopeful.shares, [], []).line("If nobody gave up"))
        rows.append([f"Kaplan-Meier median, if nobody gave up ({unit})", hopeful.median])
        if hopeful.median is not None:
            reading += (
                f" Kaplan-Meier’s median of {hopeful.median:,.6g} {unit} is what would hold if "
                "nobody gave up."
            )
    if curve.lower:
        reading += " The band is a 95% interval."
    elif len(cohort.success_times):
        reading += " Successes with a time stand in for those without."
    else:
        reading = "No success has a time, so the share reproduced over time cannot be drawn."
        return Result(key="incidence", title="Share reproduced", reading=reading)
    return Result(
        key="incidence",
        title="Share reproduced",
        reading=reading,
        columns=["Figure", "Value"],
        rows=rows,
        plot=Plot("reprodesk.study.plots:curves", {"lines": lines, "label": cohort.time_label}),
    )
