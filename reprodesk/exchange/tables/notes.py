"""Sets aside the rows within a table that are not data: units, remarks and a closing total."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from reprodesk.exchange.tables.cells import BadRow, Row
from reprodesk.exchange.tables.numbers import readings

_TOTALS = {"total", "totals", "total:", "grand total", "sum", "summe", "gesamt"}
_UNIT = re.compile(r"[-–—:]+|\(\D*\)|\[[^\d\"]*\]")


def without_notes(
    opening: list[Row], rest: Iterable[Row], first: int, width: int, note: Callable[[BadRow], None]
) -> Iterator[Row]:
    """The rows of data. `first` is the position of the table's first column."""
    under = [cell.strip() for row in opening[:1] for cell in row.cells if cell.strip()]
    if len(under) > 1 and opening[1:] and all(map(_UNIT.fullmatch, under)):
        note(BadRow(opening[0].line, "it holds only units or dashes"))
        opening = opening[1:]
    keys = [row.cells[first] for row in opening if any(row.cells[first + 1 :])]
    numbered = len(keys) > 1 and all(readings(key.strip()) for key in keys)
    totals = 0
    held = None
    for row in chain(opening, rest):
        if held:
            yield held
            held = None
        label = row.cells[first].strip() if len(row.cells) > first else ""
        if label.casefold() in _TOTALS:
            totals += 1
            figures = list(filter(None, map(str.strip, row.cells[first + 1 :])))
            # If the word comes twice, or before the end, it is a value like any other.
            if totals == 1 and keys[1:] and figures and all(map(readings, figures)):
                held = row
                continue
        # Elsewhere a lone cell may be a paper of which only the title is known.
        remark = (numbered and " " in label) or (len(row.cells) == 1 and _is_comment(label))
        if remark and width > 1 and not any(row.cells[:first] + row.cells[first + 1 :]):
            note(BadRow(row.line, "it is a remark"))
        else:
            yield row
    if held:
        note(BadRow(held.line, "it is a total"))


def _is_comment(text: str) -> bool:
    return text.startswith("# ") or text == "```"
