"""Numbers as people write them, with either decimal mark."""

import math
import re
from collections.abc import Iterable, Sequence

from reprodesk.exchange.tables.cells import TYPED
from reprodesk.review.rubric import BLANKS

_SIGNS = str.maketrans("−–‐‑－．，\u00a0\u202f\u2009’", "-----.,   '")
_UNIT = re.compile(r"\s*[%$€£¥]\s*")
_LONGEST = 60
_BARE = re.compile(r"[-+.0-9eE]*")
_ENOUGH_TO_TELL = 200  # cells


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands} '])\d{{3}}(?:(?P=gap)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if thousands == "," else ""
    return re.compile(
        rf"[+-]?(?:(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
        rf"|(?:{grouped}{indian})(?:[{decimal}]\d+)?)"
    )


_STYLES = {
    ".": (_pattern(".", ","), str.maketrans("", "", ", '")),
    ",": (_pattern(",", "."), str.maketrans(",", ".", ". '")),
}


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def unit(cell: str) -> str:
    """The per cent or currency sign beside a number."""
    found = _UNIT.search(cell)
    return found[0].strip() if found else ""


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes a number of it."""
    if cell.startswith(TYPED):
        return dict.fromkeys(_STYLES, float(cell[1:]))
    if len(cell) > _LONGEST:
        return {}
    if cell.isdecimal():
        return dict.fromkeys(_STYLES, float(cell))
    if sign := unit(cell):
        if sign not in (cell.lstrip("+-−")[0], cell[-1]):
            return {}
        cell = _UNIT.sub("", cell, count=1)
    if not cell.isascii():
        cell = cell.translate(_SIGNS)
    return {
        mark: value
        for mark, (pattern, plain) in _STYLES.items()
        if pattern.fullmatch(cell) and math.isfinite(value := float(cell.translate(plain)))
    }


def bare_floats(cells: Sequence[str]) -> list[float] | None:
    """A whole column at once, with NaN for empty cells, if a program wrote it with decimal points.

    None for any other, which `readings` must take cell by cell.
    """
    text = "".join(cells)
    if not _BARE.fullmatch(text) or max(map(len, cells), default=0) > _LONGEST:
        return None
    if "." in text and not marks_shown(map(readings, cells[:_ENOUGH_TO_TELL])):
        return None
    try:
        values = [float(cell) if cell else math.nan for cell in cells]
    except ValueError:
        return None
    return None if any(map(math.isinf, values)) else values


def marks_shown(values: Iterable[dict[str, float]]) -> set[str]:
    """The decimal marks without which some of these values would not be numbers."""
    return {mark for value in values if len(value) == 1 for mark in value}
