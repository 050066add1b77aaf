"""Draws checklist verdicts. Each has a sign as well as a colour, so that grey print will do."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator

from reprodesk.common.palette import Palette
from reprodesk.common.words import shortened
from reprodesk.study.checklist_results import STATES

#: The fill, the ink on it, the sign and the hatching. The fills are Okabe and Ito's.
_LOOKS: dict[str, tuple[str, str, str, str]] = {
    "met": ("#0072b2", "white", "+", ""),
    "partly": ("#f0e442", "black", "_", ""),
    "not_met": ("#d55e00", "white", "x", "//"),
    "not_applicable": ("#d9d9d9", "black", "/", ""),
    "cannot_tell": ("#666666", "white", "?", "."),
    "": ("none", "", "", ""),
}


def traffic_lights(
    figure: Figure,
    palette: Palette,
    papers: list[str],
    criteria: list[str],
    states: list[list[str]],
    panels: int,
) -> None:
    height = -(-len(papers) // panels)
    size = min(11.5, 62 * (figure.get_figheight() - 1.7) / height)
    for panel, axes in enumerate(figure.subplots(1, panels, squeeze=False)[0]):
        part = slice(panel * height, (panel + 1) * height)
        for state in STATES:
            cells = [
                (x, y)
                for y, row in enumerate(states[part])
                for x, s in enumerate(row)
                if s == state
            ]
            for layer in _light(state, size, palette):
                layer.set_data([x for x, _ in cells], [y for _, y in cells])
                axes.add_line(layer)
        names = [shortened(name, 44 if panels == 1 else 34) for name in papers[part]]
        axes.set_yticks(range(len(names)), names, fontsize=8)
        axes.set_xticks(
            range(len(criteria)), [shortened(name, 24) for name in criteria], fontsize=8
        )
        axes.xaxis.tick_top()
        axes.tick_params(length=0, labelcolor=palette.text)
        for name in axes.get_xticklabels():
            name.set(rotation=55, rotation_mode="anchor", ha="left", va="center")
        axes.tick_params(axis="x", pad=7)
        axes.set(xlim=(-0.6, len(criteria) - 0.4), ylim=(height - 0.4, -0.6), frame_on=False)
    lights: list[Any] = [tuple(_light(state, 10, palette)) for state in STATES]
    figure.legend(
        lights,
        STATES.values(),
        loc="outside lower center",
        ncols=len(STATES),
        fontsize=8,
        handletextpad=0.2,
        columnspacing=1,
    )


def summary_bars(
    figure: Figure, palette: Palette, criteria: list[str], counts: list[list[int]]
) -> None:
    axes, key = figure.subplots(), []
    starts, papers = [0] * len(criteria), sum(counts[0])
    for state, widths in zip(STATES, zip(*counts, strict=True), strict=True):
        fill, ink, _, hatch = _LOOKS[state]
        edge = palette.surface if state else palette.muted
        look: dict[str, Any] = {
            "facecolor": fill,
            "edgecolor": edge,
            "linewidth": 0.5,
            "hatch": hatch,
            "hatch_linewidth": 0.4,
        }
        for y, (start, width) in enumerate(zip(starts, widths, strict=True)):
            if width:
                axes.barh(y, width, 0.76, start, **look)
            if width > papers / 28:
                backing = {"facecolor": fill, "linewidth": 0, "pad": 2.5}
                style: dict[str, Any] = {
                    "color": ink or palette.text,
                    "fontsize": 8,
                    "bbox": backing,
                }
                axes.text(start + width / 2, y, str(width), ha="center", va="center", **style)
        starts = [start + width for start, width in zip(starts, widths, strict=True)]
        key.append(Patch(**look))
    axes.set_yticks(range(len(criteria)), [shortened(name, 34) for name in criteria])
    axes.tick_params(axis="y", length=0, labelcolor=palette.text)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlim=(0, papers * 1.002), ylim=(len(criteria) - 0.4, -0.6), xlabel="Papers")
    figure.legend(
        key, STATES.values(), loc="outside upper center", ncols=6, fontsize=8, columnspacing=1
    )


def _light(state: str, size: float, palette: Palette) -> list[Line2D]:
    """A disc and the sign on it. Unanswered is a small, empty ring."""
    fill, ink, sign, _ = _LOOKS[state]
    if not state:
        return [Line2D([], [], ls="", marker="o", ms=size / 2.4, mfc=fill, mec=palette.muted)]
    drawn = sign in "/?"
    marker, width = MarkerStyle(_outline(sign) if drawn else sign), 0.4 if drawn else 1.2
    return [
        Line2D([], [], ls="", marker="o", ms=size, color=fill, mew=0),
        Line2D([], [], ls="", marker=marker, ms=size * (0.6 if drawn else 0.45), c=ink, mew=width),
    ]


def _outline(sign: str) -> Path:
    path = TextPath((0, 0), sign)
    box = path.get_extents()
    return Path(np.subtract(path.vertices, box.get_points().mean(axis=0)), path.codes)
