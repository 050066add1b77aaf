"""Draws the gaps between claimed and reproduced results."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from reprodesk.common.palette import Palette
from reprodesk.common.words import shortened
from reprodesk.review.claim import VERDICTS

_MARKERS = {"confirmed": "o", "not_confirmed": "X", "inconclusive": "D", "not_attempted": "s"}


def gaps(figure: Figure, palette: Palette, rows: list[dict[str, Any]], reach: float) -> None:
    """Values beyond `reach` percent are written at the edge, with an arrow."""
    axes = figure.subplots()
    colours = {"confirmed": palette.sooner, "not_confirmed": palette.later}
    points = [x for row in rows for x in (0, row["gap"], row["margin"], *row["interval"])]
    points += [x for row in rows for x in row["runs"]]
    low, high = max(min(points), -reach), min(max(points), reach)
    pad = 0.06 * (high - low or 1)
    starts = [-row["margin"] if row["two_sided"] else low - pad for row in rows]
    widths = [row["margin"] - start for row, start in zip(rows, starts, strict=True)]
    axes.barh(range(len(rows)), widths, 1, starts, color=palette.tint, linewidth=0)
    axes.axvline(0, color=palette.muted, linewidth=0.8)
    for y, row in enumerate(rows):
        colour, x = colours.get(row["verdict"], palette.muted), min(max(row["gap"], low), high)
        if row["interval"]:
            axes.plot(row["interval"], (y, y), color=colour, linewidth=1.2)
        if len(row["runs"]) > 1:
            axes.plot(row["runs"], [y] * len(row["runs"]), "|", color=palette.text, markersize=6)
        axes.plot(x, y, _MARKERS[row["verdict"]], color=colour, markersize=6)
        if x != row["gap"]:
            right = row["gap"] > 0
            amount = f"{row['gap']:,.0f}%".replace("-", "−")
            axes.annotate(
                f"{amount} →" if right else f"← {amount}",
                (x, y),
                (-6 if right else 6, 0),
                textcoords="offset points",
                ha="right" if right else "left",
                va="center",
                fontsize=8,
            )
    axes.set(xlim=(low - pad, high + pad), ylim=(len(rows) - 0.5, -0.5))
    axes.set_xlabel("Gap, % of the claimed value")
    names = [shortened(row["name"], 45) for row in rows]
    axes.set_yticks(range(len(rows)), names, color=palette.text, fontsize=8)
    values = axes.secondary_yaxis("right")
    values.set_yticks(range(len(rows)), [row["values"] for row in rows], fontsize=8)
    values.spines["right"].set_visible(False)
    for side in (axes, values):
        side.tick_params(axis="y", length=0)

    shown = {row["verdict"] for row in rows}
    key = {
        name: Line2D([], [], marker=_MARKERS[v], color=colours.get(v, palette.muted), linestyle="")
        for v, name in VERDICTS.items()
        if v in shown
    }
    if any(len(row["runs"]) > 1 for row in rows):
        key["One run"] = Line2D([], [], marker="|", color=palette.text, linestyle="")
    if any(row["interval"] for row in rows):
        key["95% interval"] = Line2D([], [], color=palette.muted)
    figure.legend(key.values(), key, loc="outside upper center", ncols=len(key), fontsize=8)
