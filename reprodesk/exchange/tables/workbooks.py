"""Reads the sheets of an Excel or OpenDocument workbook as rows of text."""

import zipfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.cells import TYPED, Row
from reprodesk.exchange.tables.source import check_size, open_bytes

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
            sheet = book.get_sheet_by_name(name)
        except calamine.CalamineError as error:
            raise unreadable(error) from error
        if sheet.start is not None:
            for line, cells in enumerate(sheet.iter_rows(), 1):
                yield Row(line, list(map(_text, cells)))

    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(path.name, sum(part.file_size for part in archive.infolist()))
        # Given a path, the library would trust its extension.
        with open_bytes(path) as file:
            book = calamine.CalamineWorkbook.from_filelike(file)
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise unreadable(error) from error
    for about in book.sheets_metadata:
        if about.visible == calamine.SheetVisibleEnum.Visible:
            yield about.name, rows(about.name)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\0", "").replace(TYPED, "")
    if isinstance(value, float):
        return f"{TYPED}{value:.15g}"  # what Excel shows, without binary noise
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)
