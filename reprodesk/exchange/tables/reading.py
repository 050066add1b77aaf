"""The one reader behind every feature that takes a table."""

import io
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.tables.cells import TYPED, BadRow, Column, Row, unescaped
from reprodesk.exchange.tables.delimited import split_text
from reprodesk.exchange.tables.header import find_header, known_headings
from reprodesk.exchange.tables.notes import without_notes
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.source import PASTED, check_rows, check_size, open_text
from reprodesk.exchange.tables.table import Table
from reprodesk.exchange.tables.workbooks import is_workbook, sheets
from reprodesk.review.rubric import fold

_OPENING_ROWS = 60
_BLOCK_CELLS = 50_000


def read_table(
    path: Path | str,
    *,
    expect: Iterable[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    keep_going: bool = False,
    progress: Progress = silent,
) -> Table:
    """Read delimited text or a workbook, as its content shows it to be.

    `expect` holds headings that the caller knows, which help to find the header and the sheet.
    A row that cannot be split into the table's columns is an error, or with `keep_going` is left
    out and listed in `Table.bad_rows`.
    """
    path = Path(path)
    expected, options = _folded(expect), TableOptions(decimal, day_first)
    what = f"Reading {path.name}"
    if is_workbook(path):
        rows = _best_sheet(path, expected)
        return _table(
            path.name, "", rows, expected, options, keep_going, lambda n: progress(n, 0, what)
        )
    with open_text(path) as text:
        size = path.stat().st_size

        def report(_rows: int) -> None:
            progress(text.buffer.tell(), size, what)

        return _table(path.name, *split_text(text, expected), expected, options, keep_going, report)


def parse_table(
    text: str,
    name: str = PASTED,
    *,
    expect: Iterable[str] = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    keep_going: bool = False,
) -> Table:
    """As `read_table`, for cells pasted from a spreadsheet."""
    check_size(name, len(text))
    expected, options = _folded(expect), TableOptions(decimal, day_first)
    separator, rows = split_text(io.StringIO(text, newline=""), expected)
    return _table(name, separator, rows, expected, options, keep_going, lambda rows: None)


def _folded(headings: Iterable[str]) -> set[str]:
    return set(map(fold, headings)) - {""}


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row.fault or any(map(str.strip, row.cells)))


def _best_sheet(path: Path, expected: Set[str]) -> Iterator[Row]:
    """The first sheet with the most expected headings; a table is preferred to a cover note."""
    best: Iterator[Row] = iter(())
    best_score = (-1, False)
    for _, rows in sheets(path):
        opening = list(islice(_filled(rows), _OPENING_ROWS))
        if not opening:
            continue
        header = opening[find_header(opening, expected)]
        score = known_headings(header, expected), len(header.cells) > 1 and len(opening) > 1
        if score > best_score:
            best, best_score = chain(opening, rows), score
        if best_score == (len(expected), True):
            break
    return best


def _table(
    name: str,
    separator: str,
    rows: Iterable[Row],
    expected: Set[str],
    options: TableOptions,
    keep_going: bool,
    report: Callable[[int], None],
) -> Table:
    rows = _filled(rows)
    opening = list(islice(rows, _OPENING_ROWS))
    if not opening:
        raise InputError(f"{name} is empty")
    header, *opening = opening[find_header(opening, expected) :]
    if header.fault:
        raise InputError(f"{name}, line {header.line}: {header.fault}")
    headings = [" ".join(normalize("NFC", c).replace(TYPED, "").split()) for c in header.cells]
    if separator:
        headings = list(map(unescaped, headings))
    width = len(headings)
    spare = _spare_cells(opening, width)
    first = next(i for i, heading in enumerate(headings) if heading)
    repeated = [cell.strip().casefold() for cell in header.cells]

    columns = [Column(escaped=bool(separator)) for _ in headings]
    lines = array("l")
    bad_rows: list[BadRow] = []
    block: list[list[str]] = []

    def store() -> None:
        check_rows(name, len(lines) + len(bad_rows))
        for column, cells in zip(columns, zip(*block, strict=True), strict=False):
            column.extend(cells)
        block.clear()
        report(len(lines))

    block_rows = _BLOCK_CELLS // width + 16
    notes: list[BadRow] = []
    body = without_notes(opening, rows, first, width, notes.append)
    for count, (line, cells, fault) in enumerate(body, 1):
        if len(cells) != width:
            if len(cells) > width + spare or any(map(str.strip, cells[width:])):
                fault = f"it has {len(cells)} cells but the header has {width}"
            cells = cells[:width] + [""] * (width - len(cells))
        if fault:
            if not keep_going:
                raise InputError(f"{name}, line {line}: {fault}")
            bad_rows.append(BadRow(line, fault))
        elif cells[first].strip().casefold() != repeated[first] or (
            width == 1 or [cell.strip().casefold() for cell in cells] != repeated
        ):
            lines.append(line)
            block.append(cells)
        if count % block_rows == 0:
            store()
    store()
    named = _named(f"{name}, line {header.line}", headings, columns, keep_going)
    return Table(name, lines, named, separator, options, tuple(bad_rows), tuple(notes))


def _spare_cells(opening: list[Row], width: int) -> float:
    """How many empty cells a row may have past the header without being suspect.

    An unquoted separator pushes the last cell out of the table, unnoticed if that cell is empty.
    """
    if all(row.cells[width - 1 : width] != [""] for row in opening):
        return float("inf")
    usual, _ = Counter(len(row.cells) for row in opening).most_common(1)[0]
    return max(0, usual - width)


def _named(
    place: str, headings: list[str], columns: list[Column], keep_going: bool
) -> dict[str, Column]:
    named: dict[str, Column] = {}
    for position, (heading, column) in enumerate(zip(headings, columns, strict=True), 1):
        if column.is_empty and (not heading or heading in named):
            continue
        heading = heading or f"Column {position}"
        if heading in named and not named[heading].is_empty:
            if named[heading].cells() == column.cells():
                continue
            if not keep_going:
                raise InputError(f'{place}: two columns are headed "{heading}"; rename one')
            heading = f"{heading} (column {position})"
        named[heading] = column
    return named
