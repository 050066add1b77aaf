"""The one shape in which every analysis hands back what it found."""

from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float | bool | None


@dataclass(frozen=True, kw_only=True)
class Result:
    """A finding with its table, its plot, or both.

    Results cross from worker processes to the window, which must not pay for importing pandas.
    So cells are plain values, and a plot is a recipe over plain values.
    """

    key: str  # names the exported files
    title: str
    reading: str  # how to read it, or why it could not be computed
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    plot: "Plot | None" = None


@dataclass(frozen=True)
class Plot:
    """Names a function `draw(figure, palette, **data)` without importing its module."""

    function: str  # "package.module:name"
    data: dict[str, object]
    inches: tuple[float, float] = (7.5, 4.2)


def brief(figure: float) -> str:
    """A figure for a sentence: three digits, or the whole of a large one."""
    return f"{figure:,.0f}" if abs(figure) >= 999.5 else f"{figure:.3g}"


def format_cell(cell: Cell) -> str:
    """A cell as a person reads it."""
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.4g}"
    return str(cell)
