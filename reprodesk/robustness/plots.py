"""The drawings that the analyses' `Plot`s name. Shape says whatever colour does."""

import textwrap
from collections.abc import Sequence
from itertools import cycle, groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.figure import Figure

from reprodesk.common.palette import Palette
from reprodesk.common.words import shortened

Line = tuple[list[float], list[float]]
_MARKERS = "os^Dv<>"
_MANY = 1500  # marks, past which an SVG or PDF holds them as a picture


def curve(
    figure: Figure,
    palette: Palette,
    values: list[float | None],
    intervals: list[tuple[float, float]],
    marks: list[tuple[str, str, list[int]]],
    axis: str,
    signed: bool,
) -> None:
    """The sorted estimates, above a row of ticks for each option."""
    heights = (2.4, 0.15 * len(marks) + 0.1) if marks else (1,)
    top, *below = figure.subplots(len(heights), height_ratios=heights, sharex=True, squeeze=False)[
        :, 0
    ]
    y, (low, high) = np.array(values, float), np.array(intervals, float).T
    at, crowded = np.arange(1, len(y) + 1), len(y) > _MANY
    size = min(22, max(5, 2500 / len(y)))
    kinds = (
        ("Significantly positive", low > 0, "^", palette.sooner),
        ("Significantly negative", high < 0, "v", palette.later),
        ("Not significant", (low <= 0) & (high >= 0), "o", palette.muted),
        ("No test" if signed else "", np.isnan(low) & ~np.isnan(y), "s", palette.text),
    )
    width = min(1.2, max(0.3, 200 / len(y)))
    for name, rows, marker, colour in kinds:
        if rows.any():
            # Mixed and not translucent, or thousands of intervals would hide their estimates.
            wash = 0.35 * np.array(to_rgb(colour)) + 0.65 * np.array(to_rgb(palette.surface))
            top.vlines(at[rows], low[rows], high[rows], [wash], lw=width, rasterized=crowded)
            top.scatter(
                at[rows],
                y[rows],
                size,
                colour,
                marker=marker,
                lw=0,
                label=name,
                zorder=3,
                rasterized=crowded,
            )
    if (failed := np.isnan(y)).any():
        floor = top.get_xaxis_transform()
        style = {"marker": "x", "color": palette.warning, "ls": "", "ms": 4}
        top.plot(at[failed], np.full(failed.sum(), 0.04), transform=floor, label="Failed", **style)
    if signed:
        top.axhline(0, color=palette.muted, lw=0.8)
    if top.get_legend_handles_labels()[0]:
        top.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=5,
            fontsize=8,
            borderpad=0,
            handletextpad=0.1,
            columnspacing=1,
            markerscale=(22 / size) ** 0.5,
        )
    top.set_ylabel(_wrapped(axis, 28))
    top.set_xlim(0.5 - len(y) / 100, len(y) * 1.01 + 0.5)
    top.locator_params(axis="x", integer=True, min_n_ticks=1)
    for panel in below:
        _choices(panel, palette, marks, len(y))
    [top, *below][-1].set_xlabel("Specifications, in order of their estimate")


def _choices(
    panel: Axes, palette: Palette, marks: list[tuple[str, str, list[int]]], total: int
) -> None:
    for stripe, (_, rows) in enumerate(groupby(range(len(marks)), lambda row: marks[row][0])):
        span = list(rows)
        if stripe % 2 == 0:
            panel.axhspan(span[0] - 0.5, span[-1] + 0.5, color=palette.window, lw=0)
    for row, (_, _, used) in enumerate(marks):
        ticks, top, bottom = np.array(used) + 1, row - 0.32, row + 0.32
        if total <= _MANY:
            panel.vlines(ticks, top, bottom, palette.text, lw=min(4.0, 250 / total))
            continue
        # Too many to tell apart, so shade by the share of neighbours that use the option.
        shade = np.zeros((1, 300, 4)) + to_rgba(palette.text)
        counts = np.histogram(ticks, 300, (0.5, total + 0.5))[0]
        shade[0, :, 3] = np.minimum(counts * 300 / total, 1)
        panel.imshow(shade, extent=(0.5, total + 0.5, bottom, top), aspect="auto", zorder=2)
    names = [shortened(choice, 22) + f": {option}" * bool(option) for choice, option, _ in marks]
    _rows(panel, names, palette)


def slopes(
    figure: Figure,
    palette: Palette,
    pooled: tuple[list[float], list[float], Line],
    groups: list[tuple[str, list[float], list[float], Line]],
    names: tuple[str, str, str],
) -> None:
    left, right = figure.subplots(1, 2, sharex=True, sharey=True)
    left.scatter(*pooled[:2], 9, palette.muted, alpha=0.5, lw=0)
    left.plot(*pooled[2], color=palette.text, lw=2)
    keys = []
    for (_, x, y, line), colour, marker in zip(groups, cycle(palette.series), cycle(_MARKERS)):
        keys.append(right.scatter(x, y, 11, colour, marker=marker, alpha=0.55, lw=0))
        right.plot(*line, color=colour, lw=2)
    if len(groups) <= len(_MARKERS):
        # Names are passed in, since a label that starts with "_" would be dropped.
        labels = [shortened(group[0], 20) for group in groups]
        right.legend(keys, labels, loc="upper left", bbox_to_anchor=(1, 1), markerscale=1.6)
    x_name, y_name, group = (shortened(name, 36) for name in names)
    left.set(title="All rows pooled", xlabel=x_name, ylabel=y_name)
    right.set(title=f"Within {group}", xlabel=x_name)


def runs(
    figure: Figure, palette: Palette, methods: list[tuple[str, list[float], float]], axis: str
) -> None:
    axes, random = figure.subplots(), np.random.default_rng(0)
    size = 22 if max(len(scores) for _, scores, _ in methods) < 100 else 6
    for row, (_, scores, mean) in enumerate(methods):
        if len(scores) >= 10 and np.ptp(scores) > 0:
            shape = axes.violinplot([scores], [row], orientation="horizontal", showextrema=False)
            for body in shape["bodies"]:  # type: ignore[attr-defined]
                body.set(facecolor=palette.tint, alpha=1)
        heights = row + random.uniform(-0.12, 0.12, len(scores))
        dots = axes.scatter(scores, heights, size, palette.sooner, alpha=0.7, lw=0, zorder=2)
        (bar,) = axes.plot([mean, mean], [row - 0.3, row + 0.3], color=palette.text, lw=2)
    figure.legend([dots, bar], ["One run", "Mean"], loc="outside upper right", ncols=2)
    _rows(axes, [shortened(name) for name, *_ in methods], palette)
    axes.set_xlabel(axis)


def intervals(
    figure: Figure,
    palette: Palette,
    rows: list[tuple[str, float | None, float | None, float | None]],
    axis: str,
    reference: float = 0,
) -> None:
    """An estimate and its interval per row, against a line at `reference`."""
    axes = figure.subplots()
    axes.axvline(reference, color=palette.muted, lw=0.8, ls="--")
    for row, (_, value, low, high) in enumerate(rows):
        if value is None:
            place = axes.get_yaxis_transform()
            axes.text(0.5, row, "failed", transform=place, color=palette.warning, va="center")
        else:
            axes.plot(np.array([low, high], float), [row, row], color=palette.sooner, lw=2)
            axes.plot(value, row, "o", color=palette.sooner)
    _rows(axes, [name for name, *_ in rows], palette)
    axes.set_xlabel(shortened(axis, 80))


def roc(
    figure: Figure, palette: Palette, curves: list[tuple[str, float, list[float], list[float]]]
) -> None:
    axes = figure.subplots()
    for (name, area, false, true), dashes in zip(curves, ("-", "--"), strict=False):
        axes.plot(false, true, dashes, label=f"{name}: AUC {area:.2f}")
    axes.plot([0, 1], [0, 1], ":", color=palette.muted, label="Chance")
    axes.set(xlim=(0, 1), ylim=(0, 1.01))
    axes.set(xlabel="Share of failures taken for successes", ylabel="Share of successes found")
    axes.legend(loc="lower right")


def correlations(figure: Figure, palette: Palette, bars: list[tuple[str, float, bool]]) -> None:
    axes = figure.subplots()
    for strong, name in ((True, "Significant after correction"), (False, "Not significant")):
        if rows := [row for row, bar in enumerate(bars) if bar[2] == strong]:
            lengths, edge = (
                [bars[row][1] for row in rows],
                palette.sooner if strong else palette.muted,
            )
            axes.barh(rows, lengths, 0.65, color=edge, fill=strong, edgecolor=edge, label=name)
    axes.axvline(0, color=palette.muted, lw=0.8)
    _rows(axes, [name for name, *_ in bars], palette)
    axes.set_xlabel("Correlation with the model’s score")
    figure.legend(loc="outside upper right", ncols=2)


def subfields(
    figure: Figure, palette: Palette, rows: list[tuple[str, float, float, float, float]]
) -> None:
    axes, at = figure.subplots(), range(len(rows))
    names, scores, succeeded, low, high = zip(*rows, strict=True)
    axes.hlines(at, low, high, palette.muted, lw=1.2)
    axes.plot(succeeded, at, "o", color=palette.muted, label="Share that succeeded, with interval")
    axes.plot(scores, at, "D", color=palette.sooner, ms=5, label="Mean score")
    _rows(axes, [shortened(name, 40) for name in names], palette)
    axes.set_xlim(-0.02, 1.02)
    figure.legend(loc="outside upper right", ncols=2)


def _rows(axes: Axes, names: Sequence[str], palette: Palette) -> None:
    """Name the rows, the first at the top."""
    axes.set_yticks(range(len(names)), names, color=palette.text, size=8 if len(names) > 8 else 9)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def _wrapped(text: str, width: int) -> str:
    return textwrap.fill(shortened(text, 2 * width), width)
