"""Tells the header from the titles and notes above it."""

from collections.abc import Sequence, Set
from statistics import median_low

from reprodesk.exchange.tables.cells import Row
from reprodesk.exchange.tables.numbers import readings
from reprodesk.review.rubric import fold

_LONGEST_HEADING = 200


def known_headings(row: Row, expected: Set[str]) -> int:
    return len(expected & {fold(cell) for cell in row.cells if len(cell) < _LONGEST_HEADING})


def find_header(rows: Sequence[Row], expected: Set[str]) -> int:
    """The position of the header among the first rows that are not empty."""
    by_shape = next((i for i in range(len(rows) - 1) if not _is_title(rows[i:])), len(rows) - 1)
    known = [known_headings(row, expected) for row in rows]
    best = known.index(max(known))
    if known[best] == known[by_shape]:
        return by_shape
    # One familiar word proves little: it may be a title, or a value in the data.
    alone = len(_filled(rows[best])) == 1
    if known[best] > 1 or (alone and (best == 0 or len(_filled(rows[by_shape])) == 1)):
        return best
    return by_shape


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _is_title(rows: Sequence[Row]) -> bool:
    """Whether the first of these rows stands above the table that the rest hold."""
    row, below = rows[0], rows[1:]
    cells = _filled(row)
    if row.fault:
        return False
    widest = max(len(_filled(other)) for other in below)
    widths = [len(other.cells) for other in below if len(other.cells) > 1] or [1]
    usual = median_low(widths[len(widths) // 2 :] if len(widths) > 4 else widths)
    if cells[0].startswith("# ") and len(cells) != usual:
        return True
    if len(cells) >= min(usual, widest):
        return cells[0].endswith(":") and not cells[-1].endswith(":") and len(cells) == 2
    if len(cells) * 2 <= widest or cells[0].endswith(":"):
        return True
    # Nearly as wide as the table: a title only if a gap and a fuller row of words follow.
    for before, after in zip(rows[:6], below, strict=False):
        words = _filled(after)
        if len(words) > len(cells):
            apart = after.line > before.line + 1 or len(row.cells) < usual - 1
            return apart and bool(row.cells[0].strip()) and not any(map(readings, words))
    return False
