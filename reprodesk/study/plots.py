"""How the study's results are drawn. Series differ in dash or marker as well as colour."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from reprodesk.common.palette import Palette

Series = dict[str, Any]
_DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (2, 3)))
_PER_COLUMN = 18


def grid(figure: Figure, panels: int, across: int, **shared: Any) -> list[Axes]:
    across = min(panels, across)
    gaps = {"hspace": 0.1}  # or a title would seem to label the axis above it
    down = -(-panels // across)
    axes = list(figure.subplots(down, across, squeeze=False, gridspec_kw=gaps, **shared).flat)
    for spare in axes[panels:]:
        spare.remove()
    return axes[:panels]


def histogram(
    figure: Figure, palette: Palette, times: list[float], density: list[float], label: str
) -> None:
    axes, last = figure.subplots(), max(times) or 1
    bins = int(np.clip(2 * np.sqrt(len(times)), 5, 40))
    axes.hist(times, bins, range=(0, last), color=palette.accent, alpha=0.35, ec=palette.surface)
    if density:
        axes.plot(np.linspace(0, last, len(density)), np.array(density) * len(times) * last / bins)
    edge = axes.get_xaxis_transform()
    axes.vlines(times, 0, 0.03, transform=edge, color=palette.text, linewidth=0.6)
    axes.locator_params(axis="y", integer=True)
    axes.set(xlabel=label, ylabel="Successes")


def curves(
    figure: Figure,
    palette: Palette,
    lines: list[Series],
    label: str,
    ticks: list[float] | None = None,
) -> None:
    """With `ticks`, each line's numbers at risk are written beneath."""
    if ticks:
        axes, below = figure.subplots(2, sharex=True, height_ratios=[16, len(lines) + 0.5])
    else:
        axes = figure.subplots()
    for line, colour, dash in zip(lines, cycle(palette.series), _DASHES, strict=False):
        times = [0, *line["times"]]
        axes.step(times, [0, *line["shares"]], where="post", c=colour, ls=dash, label=line["name"])
        if line["lower"]:
            band = [0, *line["lower"]], [0, *line["upper"]]
            axes.fill_between(times, *band, step="post", color=colour, alpha=0.12, linewidth=0)
    axes.axhline(0.5, color=palette.line, linewidth=0.8, zorder=0)
    axes.set(xlabel=label, ylabel="Reproduced", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=min(len(lines), 4))
    if ticks:
        for row, line in enumerate(lines):
            for tick, number in zip(ticks, line["at_risk"], strict=True):
                below.text(tick, row, f"{number:,}", ha="center", va="center")
        axes.set_xticks(ticks)
        axes.tick_params(labelbottom=True)
        below.set_yticks(range(len(lines)), [line["name"] for line in lines])
        below.set_ylim(len(lines) - 0.5, -0.5)
        below.set_title("Number at risk", loc="left", fontsize=9, pad=2)
        below.tick_params(length=0, labelbottom=False)
        below.set_frame_on(False)


def forest(
    figure: Figure,
    palette: Palette,
    names: list[str],
    series: list[Series],
    label: str,
    mark: float = 0,
) -> None:
    """A long list is set in two columns, so that it stays legible on a laptop."""
    parts = np.array_split(np.arange(len(names)), 1 + (len(names) > _PER_COLUMN))
    for axes, part in zip(grid(figure, len(parts), 2, sharex=True), parts, strict=True):
        axes.axvline(mark, color=palette.muted, linewidth=0.8)
        for number, (each, marker) in enumerate(zip(series, "oD", strict=False)):
            middle, *reach = (np.array(each[name])[part] for name in ("middle", "below", "above"))
            y = np.arange(len(part)) + 0.32 * (number - (len(series) - 1) / 2)
            name = each["name"] if part[0] == 0 else None
            axes.errorbar(middle, y, xerr=reach, fmt=marker, ms=3.5, linewidth=1, label=name)
        axes.set_yticks(range(len(part)), [names[row] for row in part], color=palette.text)
        axes.set(xlabel=label, ylim=(len(parts[0]) - 0.4, -0.6))
        axes.grid(axis="y", linewidth=0.4)
    if len(series) > 1:
        figure.legend(loc="outside upper center", ncols=len(series))


def residuals(
    figure: Figure, palette: Palette, order: list[float], panels: dict[str, list[float]]
) -> None:
    at = np.linspace(min(order), max(order), 50)
    nearness = np.exp(-0.5 * ((at[:, None] - order) / (len(order) / 8)) ** 2)
    for axes, (name, values) in zip(grid(figure, len(panels), 3), panels.items(), strict=True):
        axes.axhline(0, color=palette.muted, linewidth=0.8)
        axes.plot(order, values, ".", alpha=0.5, markersize=4)
        axes.plot(at, nearness @ values / nearness.sum(axis=1))
        axes.set_title(name)
    figure.supxlabel("Rank of time", fontsize=9)
    figure.supylabel("Scaled Schoenfeld residual", fontsize=9)


def bars(
    figure: Figure, palette: Palette, names: list[str], values: list[float], label: str
) -> None:
    axes = figure.subplots()
    colours = [palette.sooner if value >= 0 else palette.later for value in values]
    axes.barh(range(len(names)), values, color=colours, height=0.65)
    axes.set_yticks(range(len(names)), names, color=palette.text)
    axes.axvline(0, color=palette.muted, linewidth=0.8)
    axes.set(xlabel=label, ylim=(len(names) - 0.4, -0.6))


def lines(figure: Figure, palette: Palette, series: list[Series], axis: Series) -> None:
    """`axis` holds keywords of `Axes.set`. A series with a `band` is drawn as points with bars."""
    axes = figure.subplots()
    for each, dash in zip(series, _DASHES, strict=False):
        if "band" in each:
            reach = np.abs(np.array(each["band"]) - each["y"])
            axes.errorbar(each["x"], each["y"], reach, fmt="o", label=each["name"])
        else:
            axes.plot(each["x"], each["y"], linestyle=dash, label=each["name"])
    axes.set(**axis)
    axes.legend()


def responses(figure: Figure, palette: Palette, panels: list[Series], label: str) -> None:
    """A chance against each question: points for levels, and steps for numbers."""
    for axes, panel in zip(grid(figure, len(panels), 4, sharey=True), panels, strict=True):
        if isinstance(panel["x"][0], str):
            axes.plot(panel["x"], panel["y"], "o-")
            axes.margins(x=0.15)
        else:
            axes.step(panel["x"], panel["y"], where="post")
        axes.set(title=panel["name"], ylim=(0, 1))
        axes.tick_params(labelsize=8)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.supylabel(label, fontsize=9)
