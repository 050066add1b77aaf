"""Writes tables that Excel opens correctly, and in which text stays text."""

import csv
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from msgspec.json import encode

from reprodesk.common.errors import InputError
from reprodesk.common.files import replacing
from reprodesk.exchange.tables.cells import FORMULA

Rows = Iterable[Sequence[object]]

_RUNNABLE = re.compile(rf"(?![+-]\d+(?:\.\d+)?\Z){FORMULA}")
_EXCEL_CELL = 32_767
_EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384
_SHEET_NAME = 31


def write_csv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    """UTF-8 with the mark that Excel needs. An apostrophe disarms text that looks like a formula.

    The reader takes that apostrophe off again. Spaces around a cell are not written.
    """
    with replacing(path) as sibling, sibling.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoting all text keeps it whole where Excel's separator is a semicolon.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(map(disarmed, columns))
        writer.writerows(map(disarmed, row) for row in rows)


def write_xlsx(path: Path, sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    from xlsxwriter import Workbook

    with replacing(path) as sibling, Workbook(sibling, {"constant_memory": True}) as book:
        heading = book.add_format({"bold": True, "num_format": "@"})
        text = book.add_format({"num_format": "@"})
        for name, (columns, rows) in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for position, column in enumerate(columns):
                sheet.set_column(position, position, min(max(len(column) + 2, 12), 40))
            _write_row(path, sheet, 0, columns, heading)
            for number, row in enumerate(rows, 1):
                _write_row(path, sheet, number, row, text)


def write_json(path: Path, tables: Mapping[str, tuple[Sequence[str], Rows]]) -> None:
    """One table is an array with an object for each row; several are an object of those."""
    several = len(tables) > 1
    with replacing(path) as sibling, sibling.open("wb") as file:
        for position, (name, (columns, rows)) in enumerate(tables.items()):
            if several:
                file.write((b",\n" if position else b"{") + encode(name) + b": ")
            file.write(b"[")
            for number, row in enumerate(rows):
                file.write(
                    (b",\n" if number else b"\n") + encode(dict(zip(columns, row, strict=True)))
                )
            file.write(b"\n]")
        file.write(b"}\n" if several else b"\n")


def _write_row(path: Path, sheet: Any, number: int, row: Sequence[object], style: Any) -> None:
    if number >= _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
        raise InputError(f"{path.name}: the table is too large for Excel; export CSV instead")
    for position, cell in enumerate(map(_plain, row)):
        if not isinstance(cell, str):
            sheet.write_number(number, position, cell)
        elif len(cell) > _EXCEL_CELL:
            raise InputError(
                f"{path.name}, row {number + 1}: a cell is over Excel's limit of "
                f"{_EXCEL_CELL:,} characters; export CSV instead"
            )
        elif cell.startswith("<r>") and cell.endswith("</r>"):
            # Without the space, the library would copy such text into the file as markup.
            sheet.write_string(number, position, f"{cell} ", style)
        elif cell:
            sheet.write_string(number, position, cell, style)


def _sheet_names(wanted: Iterable[str]) -> list[str]:
    names: dict[str, str] = {}
    for number, name in enumerate(wanted, 1):
        name = re.sub(r"[\[\]:*?/\\]", " ", name)[:_SHEET_NAME].strip("' ") or "Sheet"
        while name.lower() in names:
            name = f"{number} {name}"[:_SHEET_NAME].strip("' ")
        names[name.lower()] = name
    return list(names.values())


def _plain(cell: object) -> Any:
    """A finite number, or text."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, Real) and math.isfinite(cell):
        return cell
    return "" if cell is None or cell != cell else str(cell)


def disarmed(cell: object) -> Any:
    plain = _plain(cell)
    return f"'{plain}" if isinstance(plain, str) and _RUNNABLE.match(plain) else plain
