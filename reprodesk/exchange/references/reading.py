"""Reads references from a file or pasted text, recognising the format by its content."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TextIO

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.references import bibtex, csl
from reprodesk.exchange.references.lists import is_list, read_list
from reprodesk.exchange.references.reference import Record, Reference
from reprodesk.exchange.references.tagged import DIALECTS
from reprodesk.exchange.tables.source import PASTED, check_rows, check_size, open_text
from reprodesk.exchange.tables.workbooks import is_workbook

Reader = Callable[[Iterable[str]], Iterator[Record]]

_OPENING = 1 << 18
_OPENING_LINES = 200
_BLOCK = 1 << 20
_REPORT_EVERY = 1000
_WORTH_COUNTING = 10_000_000
_OPENERS = ("\n@", "\nTY  -", "\nPMID-")
_FORMATS = "BibTeX, RIS, MEDLINE, CSL-JSON or a list of DOIs or arXiv ids"


def is_reference_file(path: Path | str) -> bool:
    """Whether the file is for `read_references`. If not, it may be a table."""
    path = Path(path)
    if is_workbook(path):
        return False
    with open_text(path, newline=None) as text:
        return _reader(text.read(_OPENING), path.name) is not None


def is_reference_text(text: str) -> bool:
    """Whether pasted text is for `parse_references`. If not, it may be a table."""
    return _reader(io.StringIO(text[:_OPENING], newline=None).read(), PASTED) is not None


def read_references(path: Path | str, progress: Progress = silent) -> list[Record]:
    """Every record of the file in order, each a `Reference` or a `Skipped`."""
    path = Path(path)
    with open_text(path, newline=None) as text:
        size = path.stat().st_size
        reader = _reader(text.read(_OPENING), path.name)
        if reader is None:
            raise InputError(f"{path.name} is not {_FORMATS}")
        if size > _WORTH_COUNTING:
            text.seek(0)
            _check_count(path.name, text, ("\n10.", "\nhttp") if reader is read_list else _OPENERS)
        text.seek(0)
        what = f"Reading {path.name}"
        return _records(reader, text, path.name, lambda: progress(text.buffer.tell(), size, what))


def parse_references(text: str, name: str = PASTED) -> list[Record]:
    """As `read_references`. Failing any format, identifiers are picked out of the prose."""
    check_size(name, len(text))
    stream = io.StringIO(text, newline=None)
    reader = _reader(stream.read(_OPENING), name)
    stream.seek(0)
    records = _records(reader or read_list, stream, name, lambda: None)
    if reader is None and not any(isinstance(found, Reference) for found in records):
        raise InputError(f"{name} is not {_FORMATS}")
    return records


def _reader(opening: str, name: str) -> Reader | None:
    opening = opening.replace("\ufeff", "").replace("\0", "")
    if csl.START.match(opening):
        return partial(csl.read_csl, name=name)
    if re.match(r"\s*<(?:\?xml|xml|!doctype|html)", opening, re.IGNORECASE):
        raise InputError(f"{name} is XML or a web page; export it as RIS or BibTeX")
    formats: list[tuple[re.Pattern[str], Reader]] = [(bibtex.START, bibtex.read_bibtex)]
    formats += [(dialect.start, dialect.read) for dialect in DIALECTS]
    starts = [(found.start(), read) for start, read in formats if (found := start.search(opening))]
    if starts:
        position, read = min(starts, key=lambda start: start[0])
        # After an open quotation mark, it is a citation kept in a cell of a table.
        if re.sub(r"(?m)^[ \t]*%.*", "", opening[:position]).count('"') % 2 == 0:
            return read
    return read_list if is_list(opening.split("\n")[:_OPENING_LINES]) else None


def _check_count(name: str, text: TextIO, openers: Iterable[str]) -> None:
    """Refuse a file of too many records without first parsing a million of them."""
    count = 0
    while block := text.read(_BLOCK):
        count += max(map(block.count, openers))
        check_rows(name, count, "records")


def _records(reader: Reader, text: TextIO, name: str, report: Callable[[], None]) -> list[Record]:
    records: list[Record] = []
    for found in reader(_lines(text, report)):
        records.append(found)
        if len(records) % _REPORT_EVERY == 1:
            check_rows(name, len(records), "records")
            report()
    return sorted(records, key=attrgetter("line"))


def _lines(text: TextIO, report: Callable[[], None]) -> Iterator[str]:
    while lines := text.readlines(_BLOCK):
        report()
        # Files that were joined end to end have byte-order marks in the middle too.
        yield from [line.replace("\ufeff", "").replace("\0", "") for line in lines]
