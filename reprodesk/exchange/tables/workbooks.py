"""Reads the sheets of an Excel or OpenDocument workbook as rows of text."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.cells import TYPED, Row
from reprodesk.exchange.tables.source import check_rows, check_size, open_bytes

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>')
_FILLED_COLUMN = re.compile(rb'c r="([A-Z]{1,3})\d+"[^>/]*>')
_MOST_CELLS = 30_000_000
_BLOCK = 1 << 22
_TAIL = 1 << 12
_TITLE_ROWS = 60


def is_workbook(path: Path) -> bool:
    with open_bytes(path) as file:
        return file.read(4) in _SIGNATURES


def sheets(path: Path) -> Iterator[tuple[str, Iterator[Row]]]:
    """The name and rows of each visible sheet, loaded when its first row is asked for."""
    import python_calamine as calamine

    def unreadable(error: Exception) -> InputError:
        return InputError(f"{path.name} cannot be read as a spreadsheet: {error}")

    def rows(name: str) -> Iterator[Row]:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        except calamine.CalamineError as error:
            raise unreadable(error) from error
        if sheet.start is not None:
            for line, cells in enumerate(sheet.iter_rows(), 1):
                yield Row(line, list(map(_text, cells)))

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(path.name, sum(part.file_size for part in archive.infolist()))
                for part in archive.namelist():
                    if "worksheets/" in part and part.endswith(".xml"):
                        _check_sheet(path.name, archive, part)
        # Given a path, the library would trust its extension.
        with open_bytes(path) as file:
            book = calamine.CalamineWorkbook.from_filelike(file)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise unreadable(error) from error
    for about in book.sheets_metadata:
        if about.visible == calamine.SheetVisibleEnum.Visible:
            yield about.name, rows(about.name)


def _check_sheet(name: str, archive: zipfile.ZipFile, part: str) -> None:
    """The library holds a sheet as one rectangle, and ends the process if that does not fit."""
    columns: set[bytes] = set()
    rows, last_row = -_TITLE_ROWS, 0
    with archive.open(part) as sheet:
        while block := sheet.read(_BLOCK):
            rows += block.count(b"</v></c></row>") + block.count(b"</is></c></row>")
            check_rows(name, rows)
            if found := _FILLED_COLUMN.findall(block):
                columns.update(found)
                filled = _FILLED_CELL.findall(block[-_TAIL:]) or _FILLED_CELL.findall(block)
                last_row = max(last_row, int(filled[-1][1]))
    last_column = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last_column)))
    if width * last_row > _MOST_CELLS:
        raise InputError(
            f"{name} has a sheet that reaches column {last_column.decode()} and row {last_row:,}, "
            f"over the limit of {_MOST_CELLS:,} cells; clear any stray cells or save it as CSV"
        )


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").replace(TYPED, "")
    if isinstance(value, float):
        return f"{TYPED}{value:.15g}"  # what Excel shows, without binary noise
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
