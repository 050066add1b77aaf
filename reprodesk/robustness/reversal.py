"""Simpson's paradox: a slope over all rows that differs in sign from the slope within groups."""

import numpy as np

from reprodesk.common.results import Cell, Plot, Result, brief
from reprodesk.robustness.analysis import Analysis, quoted, sentences
from reprodesk.robustness.fits import regression
from reprodesk.robustness.fits.estimate import HEADINGS, attempt
from reprodesk.robustness.fits.variables import Variables

_POINTS_DRAWN, _GROUPS_DRAWN = 3000, 30


def compare_slopes(data: Variables, outcome: str, predictor: str, group: str) -> Analysis | None:
    """Straight lines with no covariates. None where either slope cannot be estimated."""
    groups, design = data.groups, data.design(())[0]
    if groups is None:
        return None
    pooled = attempt(lambda: regression.linear(data.y, design)).scaled(1 / data.x_spread)
    inside = attempt(lambda: regression.fixed_effects(data.y, design, groups))
    inside = inside.scaled(1 / data.x_spread)
    if pooled.problem or inside.problem:
        return None
    reversed_ = pooled.value * inside.value < 0
    verdict = "They agree in sign."
    if reversed_ and pooled.sign and inside.sign:
        verdict = (
            "They differ in sign (Simpson’s paradox): the pooled slope reflects differences "
            "between the groups, not what happens inside one."
        )
    elif reversed_:
        verdict = "They differ in sign, but at least one cannot be told from zero."

    x = data.x * data.x_spread + data.x_mean
    rows: list[list[Cell]] = [
        ["All rows pooled", len(x), *pooled.cells()],
        ["Within groups", len(x), *inside.cells()],
    ]
    drawn = np.random.default_rng(0).permutation(len(x))[:_POINTS_DRAWN]
    series = []
    for code in np.argsort(-np.bincount(groups), kind="stable")[:_GROUPS_DRAWN]:
        members, points = groups == code, drawn[groups[drawn] == code]
        line = _line(x[members], data.y[members])
        series.append((data.group_names[code], x[points].tolist(), data.y[points].tolist(), line))
    some = len(data.group_names) > _GROUPS_DRAWN
    result = Result(
        key="multiverse-slopes",
        title=f"Pooled and within {group}: {outcome} on {predictor}",
        reading=sentences(
            f"With no covariates, the straight-line slope is {brief(pooled.value)} over all rows "
            f"and {brief(inside.value)} within {quoted(group)}.",
            verdict,
            f"The {_GROUPS_DRAWN} largest groups are drawn." * some,
        ),
        columns=("Slope", "Rows", *HEADINGS),
        rows=rows,
        plot=Plot(
            "reprodesk.robustness.plots:slopes",
            {
                "pooled": (x[drawn].tolist(), data.y[drawn].tolist(), _line(x, data.y)),
                "groups": series,
                "names": (predictor, outcome, group),
            },
            (7.5, 3.6),
        ),
    )
    figures = {"pooled": pooled.value, "within": inside.value, "reversed": reversed_}
    return Analysis(figures, [result])


def _line(x: np.ndarray, y: np.ndarray) -> tuple[list[float], list[float]]:
    """The ends of the least-squares line, or none where x does not vary."""
    if np.ptp(x) == 0:
        return [], []
    ends, centred = np.array([x.min(), x.max()]), x - x.mean()
    return ends.tolist(), (
        y.mean() + centred @ y / (centred @ centred) * (ends - x.mean())
    ).tolist()
