"""A table that has been read: columns of text, turned into numbers and dates on request."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.cells import TYPED, BadRow, Column, plain_text
from reprodesk.exchange.tables.dates import moments, orders_shown, time_of_day
from reprodesk.exchange.tables.numbers import bare_floats, is_blank, marks_shown, readings, unit
from reprodesk.exchange.tables.options import Ambiguous, TableOptions
from reprodesk.review.claim import spelling
from reprodesk.review.rubric import fold

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

T = TypeVar("T")
#: Where given, it gains the reason for each unreadable cell by line, and the cell reads as blank.
Faults = dict[int, str] | None
_LISTED = 12


@dataclass(frozen=True, eq=False)
class Table:
    """Methods that take a column accept any spelling of its heading that `find` does."""

    name: str
    lines: Sequence[int] = field(repr=False)  # where each row starts in the file
    _cells: Mapping[str, Column] = field(repr=False)
    separator: str = ","  # "" for a workbook
    options: TableOptions = field(default_factory=TableOptions)
    bad_rows: tuple[BadRow, ...] = ()
    notes: tuple[BadRow, ...] = ()  # rows left out as remarks or totals

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def columns(self) -> list[str]:
        return list(self._cells)

    def find(self, *headings: str) -> str | None:
        """The column under the first of these headings, whatever its case and punctuation."""
        for heading in headings:
            if heading in self._cells:
                return heading
            alike = self._folded.get(fold(heading) or heading, [])
            if len(alike) > 1:
                alike = [c for c in alike if spelling(c) == spelling(heading)] or alike
            if len(alike) > 1:
                raise InputError(
                    f'{self.name}: both "{alike[0]}" and "{alike[1]}" could be the column '
                    f'"{heading}"; rename one'
                )
            if alike:
                return alike[0]
        return None

    def require(self, heading: str) -> str:
        column = self.find(heading)
        if column is None:
            raise InputError(
                f'{self.name} has no column "{heading}"; it has {listed(self.columns)}'
            )
        return column

    def text(self, column: str) -> list[str]:
        return self._cells[self.require(column)].cells()

    def opening(self, column: str) -> list[str]:
        """The first cells, at a cost that does not grow with the table."""
        return self._cells[self.require(column)].cells(blocks=1)

    def numbers(self, column: str) -> np.ndarray:
        """As `floats`, for callers that have NumPy loaded anyway."""
        import numpy as np

        return np.array(self.floats(column), dtype=float)

    def floats(self, column: str, faults: Faults = None) -> list[float]:
        """With NaN for blanks. A % or currency sign on every value is dropped."""
        cells = self._marked(column)
        if (bare := self._bare(cells)) is not None:
            return bare
        values = self._parsed(column, cells, readings, "a number", faults)
        units = {unit(cell): cell for cell in reversed(values)}
        if len(units) > 1:
            one, other = sorted(units.values(), key=cells.index)[:2]
            place = self._place(column, cells, other)
            raise InputError(f"{place} is not in the same unit as {_shown(one)}")
        settled = {cell: next(iter(value.values())) for cell, value in values.items()}
        if open_cells := [cell for cell, value in values.items() if len(set(value.values())) > 1]:
            mark = self._decimal(marks_shown(values.values()), open_cells)
            if mark is None:
                cell = open_cells[0]
                raise Ambiguous(
                    f"{self._place(column, cells, cell)} could be {values[cell]['.']:g} or "
                    f"{values[cell][',']:g}; choose with --decimal . or --decimal ,",
                    "decimal",
                    cell,
                )
            settled.update({cell: values[cell][mark] for cell in open_cells})
        return [settled.get(cell, math.nan) for cell in cells]

    def datetimes(self, column: str, faults: Faults = None) -> list[datetime | None]:
        """Dates with their times: midnight if none is given, and naive unless a zone is."""
        cells = self._marked(column)
        values = self._parsed(column, cells, moments, "a date", faults)
        settled = {cell: next(iter(value.values())) for cell, value in values.items()}
        open_cells = [cell for cell, value in values.items() if len(set(value.values())) > 1]
        shown = orders_shown(values.values())
        if open_cells:
            order = self.options.day_first
            if order is None:
                order = _only(shown or self._orders)
            if order is None:
                cell = open_cells[0]
                one, other = (f"{day.day} {day:%B}" for day in values[cell].values())
                raise Ambiguous(
                    f"{self._place(column, cells, cell)} could be {one} or {other}; "
                    "choose with --day-first or --month-first",
                    "day_first",
                    cell,
                )
            settled.update({cell: values[cell][order] for cell in open_cells})
        return [settled.get(cell) for cell in cells]

    def dates(self, column: str) -> list[date | None]:
        return [moment.date() if moment else None for moment in self.datetimes(column)]

    def times(self, column: str, faults: Faults = None) -> list[time | None]:
        """Times of day, on the 12- or the 24-hour clock."""
        cells = self._marked(column)
        values = self._parsed(column, cells, time_of_day, "a time of day", faults)
        return [values.get(cell) for cell in cells]

    def frame(self, columns: Iterable[str] | None = None) -> pd.DataFrame:
        """Rows by line. A column is floats if it holds only numbers, and otherwise text."""
        import numpy as np
        import pandas as pd

        index = pd.Index(self.lines, name="line", dtype="int64")
        data: dict[str, Any] = {}
        for column in self.columns if columns is None else columns:
            cells = self._marked(column)
            if (bare := self._bare(cells)) is not None:
                data[column] = np.array(bare, dtype=float)
                continue
            filled = [cell for cell in dict.fromkeys(cells) if not is_blank(cell)]
            if all(map(readings, filled)) and len(set(map(unit, filled))) < 2:
                data[column] = self.numbers(column)
            else:
                data[column] = pd.Series(_unified(self.text(column)), index, dtype=object)
        return pd.DataFrame(data, index, copy=False)

    def _marked(self, column: str) -> list[str]:
        return self._cells[self.require(column)].cells(marked=True)

    def _bare(self, cells: list[str]) -> list[float] | None:
        return None if self.options.decimal == "," else bare_floats(cells)

    def _place(self, column: str, cells: list[str], cell: str) -> str:
        line = self.lines[cells.index(cell)]
        return f'{self.name}, line {line}, column "{self.require(column)}": {_shown(cell)}'

    def _parsed(
        self,
        column: str,
        cells: list[str],
        parse: Callable[[str], T | None],
        kind: str,
        faults: Faults,
    ) -> dict[str, T]:
        values, wrong = {}, set()
        for cell in dict.fromkeys(cells):
            if is_blank(cell):
                continue
            if value := parse(cell):
                values[cell] = value
            elif faults is None:
                raise InputError(f"{self._place(column, cells, cell)} is not {kind}")
            else:
                wrong.add(cell)
        if wrong and faults is not None:
            for line, cell in zip(self.lines, cells, strict=True):
                if cell in wrong:
                    faults.setdefault(line, f'column "{column}": {_shown(cell)} is not {kind}')
        return values

    def _decimal(self, shown: set[str], open_cells: list[str]) -> str | None:
        if self.options.decimal or shown:
            return self.options.decimal or _only(shown)
        if self.separator in (",", "") and not any("," in cell for cell in open_cells):
            # Points are the rule here, and "1,2" in another column may only be a list.
            return None if self._marks == {","} else "."
        return _only(self._marks)

    @cached_property
    def _folded(self) -> dict[str, list[str]]:
        folded: dict[str, list[str]] = {}
        for column in self._cells:
            folded.setdefault(fold(column) or column, []).append(column)
        return folded

    @cached_property
    def _marks(self) -> set[str]:
        return {mark for values in self._all(readings) for mark in marks_shown(values)}

    @cached_property
    def _orders(self) -> set[bool]:
        return {order for values in self._all(moments) for order in orders_shown(values)}

    def _all(self, parse: Callable[[str], T]) -> Iterable[list[T]]:
        """The values of each column that `parse` can read from top to bottom."""
        for column in self._cells:
            filled = [cell for cell in set(self._marked(column)) if not is_blank(cell)]
            if all(map(parse, filled)):
                yield list(map(parse, filled))


def listed(headings: Sequence[str]) -> str:
    """The first few, for a message."""
    more = f" and {len(headings) - _LISTED} more" if len(headings) > _LISTED else ""
    return ", ".join(map(_shown, headings[:_LISTED])) + more


def _only(options: set[T]) -> T | None:
    return next(iter(options)) if len(options) == 1 else None


def _shown(cell: str) -> str:
    text = " ".join(cell.removeprefix(TYPED).split())
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def _unified(cells: list[str]) -> list[str | None]:
    """Each cell in the commonest of the spellings that differ in case, spacing or a full stop."""
    usual: dict[str, str] = {}
    spelt = {
        cell: usual.setdefault(plain_text(cell).removesuffix("."), cell)
        for cell, _ in Counter(cells).most_common()
        if not is_blank(cell)
    }
    return [spelt.get(cell) for cell in cells]
