"""SHAP values in the house style. shap's own plots need pyplot and a white page."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from reprodesk.common.palette import Palette
from reprodesk.study.plots import Series, grid


def beeswarm(
    figure: Figure,
    palette: Palette,
    names: list[str],
    values: list[list[float]],
    answers: list[list[float]],
) -> None:
    axes, x = figure.subplots(), np.array(values)
    y = np.array([row + _swarm(each, np.ptp(x) / 120) for row, each in enumerate(x)])
    axes.axvline(0, color=palette.muted, linewidth=0.8)
    _dots(axes, palette, x.ravel(), y.ravel(), np.concatenate(list(map(_height, answers))))
    axes.set_yticks(range(len(names)), names, color=palette.text)
    axes.set(xlabel="SHAP value: log hazard (later ← → sooner)", ylim=(len(names) - 0.4, -0.6))
    axes.legend(handles=_key(palette), loc="lower right")


def dependence(figure: Figure, palette: Palette, panels: list[Series]) -> None:
    across = len(panels) if len(panels) < 4 else -(-len(panels) // 2)
    for axes, panel in zip(grid(figure, len(panels), across), panels, strict=True):
        axes.axhline(0, color=palette.line, linewidth=0.8, zorder=0)
        if panel["partner"]:
            _dots(
                axes, palette, np.array(panel["x"]), np.array(panel["y"]), _height(panel["colour"])
            )
            axes.set_title(f"Colour: {panel['partner']}", fontsize=8, color=palette.muted)
        else:
            axes.plot(panel["x"], panel["y"], ".", color=palette.muted)
        axes.set_xlabel(panel["name"])
        axes.locator_params(axis="x", nbins=5, integer=all(x % 1 == 0 for x in panel["x"]))
    figure.supylabel("SHAP value", fontsize=9)
    figure.legend(handles=_key(palette), loc="outside upper center", ncols=2)


def _dots(axes: Axes, palette: Palette, x: np.ndarray, y: np.ndarray, height: np.ndarray) -> None:
    scale = LinearSegmentedColormap.from_list("answers", [palette.series[0], palette.series[1]])
    for rows, marker in ((height <= 0.5, "v"), (height > 0.5, "^")):
        axes.scatter(x[rows], y[rows], 11, scale(height[rows]), marker=marker, lw=0, alpha=0.85)


def _key(palette: Palette) -> list[Line2D]:
    ends = ("Lower answer", "v", palette.series[0]), ("Higher answer", "^", palette.series[1])
    return [Line2D([], [], ls="", marker=m, color=c, label=name) for name, m, c in ends]


def _height(answers: list[float]) -> np.ndarray:
    """From 0 to 1, ignoring outliers, which would leave every other dot one colour."""
    low, high = np.percentile(answers, [5, 95])
    if low == high:
        low, high = min(answers), max(answers)
    return np.clip((np.array(answers) - low) / (high - low or 1), 0, 1)


def _swarm(values: np.ndarray, width: float) -> np.ndarray:
    """Offsets that stack dots of a similar value above and below their row."""
    bins = np.round(values / (width or 1))
    order = np.argsort(bins, kind="stable")
    place = np.empty(len(values))
    place[order] = np.arange(len(values)) - np.searchsorted(bins[order], bins[order])
    offsets = np.ceil(place / 2) * np.where(place % 2, 1, -1)
    return 0.4 * offsets / max(np.abs(offsets).max(), 4)
