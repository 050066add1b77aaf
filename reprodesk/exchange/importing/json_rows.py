"""Reads the JSON tables that ReproDesk exports, which would otherwise pass for CSL-JSON."""

import csv
import io
import re
from pathlib import Path

import msgspec

from reprodesk.common.errors import InputError
from reprodesk.common.results import Cell
from reprodesk.exchange.tables.source import open_bytes
from reprodesk.exchange.tables.writing import disarmed

_Rows = list[dict[str, Cell]]
_OPENING = re.compile(
    rb'\s*(?:\{\s*"papers":\s*\[\s*\{\s*"Paper ID"|\[\s*\{\s*(?:"id":\s*"\w+",\s*)?"paper":)'
)


def is_json_table(path: Path) -> bool:
    with open_bytes(path) as file:
        return bool(_OPENING.match(file.read(200)))


def as_csv(path: Path) -> str:
    """Of a file with several tables, the papers and their ratings."""
    with open_bytes(path) as file:
        try:
            found = msgspec.json.decode(file.read(), type=_Rows | dict[str, _Rows])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"{path.name}: {error}") from error
    rows = found["papers"] if isinstance(found, dict) else found
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(rows[0])
    writer.writerows([disarmed(row.get(column)) for column in rows[0]] for row in rows)
    return text.getvalue()
