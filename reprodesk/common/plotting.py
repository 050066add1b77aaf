"""Turns a `Plot` into an image, in one house style."""

import io
from pkgutil import resolve_name
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from reprodesk.common.palette import LIGHT, Palette
from reprodesk.common.results import Plot


def render(plot: Plot, kind: str = "png", palette: Palette = LIGHT, dpi: int = 200) -> bytes:
    """The plot as "png", "svg" or "pdf"."""
    with matplotlib.rc_context(_style(palette)):
        figure = Figure(figsize=plot.inches, layout="constrained")
        resolve_name(plot.function)(figure, palette, **plot.data)
        image = io.BytesIO()
        figure.savefig(image, format=kind, dpi=dpi)
    return image.getvalue()


def warm_up() -> None:
    """Draws once, so that a worker has its fonts and libraries loaded before they are wanted."""
    figure = Figure(figsize=(1, 1))
    figure.subplots()
    figure.savefig(io.BytesIO(), format="png")


def _style(palette: Palette) -> Any:
    return {
        # A user's "$x$" is text. Log axes therefore need a formatter that writes no mathtext.
        "text.parse_math": False,
        "font.size": 9,
        "figure.facecolor": palette.surface,
        "axes.facecolor": palette.surface,
        "axes.edgecolor": palette.line,
        "axes.labelcolor": palette.text,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=palette.series),
        "axes.titlesize": 10,
        "grid.color": palette.line,
        "legend.frameon": False,
        "text.color": palette.text,
        "xtick.color": palette.muted,
        "ytick.color": palette.muted,
    }
