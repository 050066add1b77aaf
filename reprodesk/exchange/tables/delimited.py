"""Splits text into rows, having worked out its separator."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Set
from itertools import chain, islice

from reprodesk.exchange.tables.cells import TYPED, Row
from reprodesk.exchange.tables.header import known_headings
from reprodesk.exchange.tables.numbers import readings
from reprodesk.review.rubric import fold

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\r?\n?', re.IGNORECASE)
_OPENING_LINES = 200
_TITLE_LINES = 10
_LONGEST_CELL = 10_000_000
_UNSPLIT = "\0"


def split_text(lines: Iterable[str], expected: Set[str]) -> tuple[str, Iterator[Row]]:
    """The separator and the rows. A table of one column counts as comma-separated."""
    cleaned = (
        line.replace("\0", "").replace(TYPED, "").lstrip("\ufeff").rstrip("\x1a") for line in lines
    )
    opening = list(islice(cleaned, _OPENING_LINES))
    if opening and (declared := _DECLARED.fullmatch(opening[0])):
        separator, opening[0] = declared[1], "\n"
    else:
        separator = _separator(opening)
        known = [known_headings(row, expected) for row in _rows(opening, separator)][:_TITLE_LINES]
        if known and fold(opening[0]) in expected and not any(known[1:]):
            alone = not any(mark in opening[0] for mark in _SEPARATORS) and separator != " "
            separator = _UNSPLIT if alone else separator  # one column, of text with commas
    return separator.replace(_UNSPLIT, ","), _rows(chain(opening, cleaned), separator)


def _separator(opening: list[str]) -> str:
    def fit(separator: str) -> tuple[float, int]:
        """The share of rows that split into the usual number of cells, and that number."""
        rows = [row for row in _rows(opening, separator, mend=False) if row.cells or row.fault]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        if not widths:
            return 0, 0
        width, agreeing = widths.most_common(1)[0]
        if len(rows[0].cells) == 1 and agreeing < max(2, len(rows) / 4):
            return 0, 0  # punctuation in a few cells of a single column
        return (agreeing + widths.total()) / len(rows), width

    filled = [line.strip() for line in opening if line.strip()]
    if filled[1:] and "," not in filled[0] and all(map(readings, filled[1:])):
        return _UNSPLIT  # one column of numbers, perhaps with decimal commas
    fits = {separator: fit(separator) for separator in _SEPARATORS}
    # Prose is full of commas, so a tab that splits the rows as evenly wins whatever the width.
    best = max(fits, key=lambda mark: (fits[mark][0], mark == "\t", fits[mark][1]))
    if fits[best][0]:
        return best
    if _has_quoted_cells(filled):
        return max(_SEPARATORS, key=filled[0].count)
    return " " if _is_spaced(filled) else _UNSPLIT


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces part the cells, as in the output of R, and not the words of one column."""
    rows = [row.cells for row in _rows(lines, " ")]
    return (
        len(rows) > 1
        and len(set(map(len, rows))) == 1
        and all(sum(map(bool, map(readings, row))) >= min(2, len(row) - 1) for row in rows[1:])
        and (len(rows[0]) > 2 or all(readings(cell) for row in rows[1:] for cell in row))
    )


def _has_quoted_cells(lines: list[str]) -> bool:
    """Whether the first line is quoted cells with spaces between, which `csv` will not split."""
    return bool(lines and re.match(rf'\s*"[^"]*" +[{_SEPARATORS}]', lines[0]))


def _rows(lines: Iterable[str], separator: str, *, mend: bool = True) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, strict=True, skipinitialspace=True
            ):
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # A stray quote must cost its own line only, not the lines that it ran on into.
            yield _mended(number, taken[0], separator) if mend else Row(number, [], "quotes")
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _mended(number: int, line: str, separator: str) -> Row:
    """A line whose quotes are part of its text, as in: "Big" data."""
    if len(line) > _LONGEST_CELL:
        return Row(number, [], f"it is longer than {_LONGEST_CELL:,} characters")
    mark = re.escape(separator)
    cells = []
    pattern = rf'(?: *"((?:[^"]|"")*+)" *|([^{mark}]*)){mark}'
    for quoted, plain in re.findall(pattern, line.rstrip("\r\n") + separator):
        if plain.lstrip().startswith('"') and plain.count('"') % 2:
            return Row(number, [], "a quotation mark is not closed")
        cells.append(plain or quoted.replace('""', '"'))
    return Row(number, cells)
