"""Turns the rows of a table into references."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress

import msgspec

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.references.attachments import pdf_paths
from reprodesk.exchange.references.fields import listed, record
from reprodesk.exchange.references.reference import Record, Skipped
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.table import Table
from reprodesk.review.rubric import fold

# For each field, the best heading comes first.
_FAMILIAR = {
    "title": "title|article title|document title|paper title|title primary|primary title"
    "|item title|titel|titre|título|titolo|display name|paper name|paper|article|TI|T1",
    "authors": "author full names|authors|author|author names|authors primary|author name"
    "|authorships.author.display_name|authorships.raw_author_name|creators|creator|autoren|autor"
    "|auteurs|autores|first author|AF|AU",
    "year": "year|publication year|pub year|year published|published year|year of publication"
    "|pubyear|jahr|année|año|PY|publication date|date published|pub date|published|cover date"
    "|issued|date",
    "venue": "venue|journal|journal title|journal name|source title|publication title"
    "|periodical full|journal/book|primary_location.source.display_name|container title"
    "|publication name|publication|pubtitle|booktitle|conference|conference name|SO|source",
    "doi": "doi|item doi|article doi|paper doi|digital object identifier|DI|doi link|doi url",
    "arxiv": "arxiv|arxiv id|arxiv number|arxiv identifier|eprint",
    "url": "url|link|article url|paper url|external url|primary_location.landing_page_url"
    "|document url|plink|full text link|pdf link|links",
    "abstract": "abstract|abstract note|abstract text|AB",
    "tags": "tags|manual tags|author keywords|keywords|keyword|keywords.display_name|DE"
    "|automatic tags|index keywords",
    "files": "files|file attachments|file|pdf|pdf path|pdf file|attachments",
}
FIELDS = tuple(_FAMILIAR)
#: To pass to `read_table` as `expect`.
HEADINGS = tuple(heading for known in _FAMILIAR.values() for heading in known.split("|"))

_INITIALS = re.compile(r"(?:[A-ZÀ-Þ]\.?[ -]?){1,4}|[JS]r\.?")
_SCOPUS_ID = re.compile(r" \(\d{6,}\)")
_REPORT_EVERY = 2000


def guess_columns(table: Table, without: Container[str] = ()) -> dict[str, str]:
    """The column for each field of a `Reference`, as {column: field}."""
    columns: dict[str, list[str]] = {}
    for column in table.columns:
        if column not in without:
            columns.setdefault(fold(column), []).append(column)
    mapping = {}
    for field, known in _FAMILIAR.items():
        found = [c for heading in known.split("|") for c in columns.get(fold(heading), ())]
        if len(found) > 1:
            found = [next((c for c in found if any(table.text(c))), found[0])]
        if found:
            mapping[found[0]] = field
    return {column: mapping[column] for column in table.columns if column in mapping}


def references_in(
    table: Table, mapping: Mapping[str, str], progress: Progress = silent
) -> list[Record]:
    """One record for each row, in the order of `table.lines`; `table.bad_rows` are not included.

    Where several columns map to one field, the first with a value counts.
    """
    cells: dict[str, list[str]] = {}
    for column, field in mapping.items():
        if field not in FIELDS:
            raise InputError(f'"{field}" is not one of {", ".join(FIELDS)}')
        text = table.text(column)
        if field != "title":  # a title is whatever was typed
            text = ["" if len(cell) < 6 and is_blank(cell) else cell for cell in text]
        if field in cells:
            text = [first or other for first, other in zip(cells[field], text, strict=True)]
        cells[field] = text
    empty = [""] * len(table)
    records: list[Record] = []
    rows = zip(table.lines, *(cells.get(field, empty) for field in FIELDS), strict=True)
    for line, title, authors, year, venue, doi, arxiv, url, abstract, tags, files in rows:
        if len(records) % _REPORT_EVERY == 0:
            progress(len(records), len(table), f"Reading {table.name}")
        found = record(
            line,
            title=title,
            authors=_authors(authors),
            date=year,
            venue=venue,
            doi=doi,
            arxiv=arxiv,
            url=url,
            abstract=abstract,
            tags=_tags(tags),
            files=[path for file in files.split(";") for path in pdf_paths(file)],
            notes=doi,
        )
        if doi and isinstance(found, Skipped):
            found = Skipped(line, f'"{doi[:40]}" is not a DOI')
        records.append(found)
    return records


def authors_cell(authors: Sequence[str]) -> str:
    return _cell(authors, _authors)


def tags_cell(tags: Sequence[str]) -> str:
    return _cell(tags, _tags)


def _cell(items: Sequence[str], read: Callable[[str], list[str]]) -> str:
    """The items with semicolons between, or as a JSON array if that would not read back."""
    plain = "; ".join(items)
    if not items or (not is_blank(plain) and list(map(str.strip, read(plain))) == list(items)):
        return plain
    return msgspec.json.encode(items).decode()


def _array(cell: str) -> list[str]:
    if cell.startswith('["'):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(cell, type=list[str])
    return []


def _tags(cell: str) -> list[str]:
    return _array(cell) or listed(cell)


def _authors(cell: str) -> list[str]:
    if names := _array(cell):
        return names
    if "(" in cell:
        cell = _SCOPUS_ID.sub("", cell)
    if ";" in cell or "|" in cell or "\n" in cell:
        return [name.strip().removeprefix("and ") for name in listed(cell, ";|\n")]
    return [name for part in re.split(r",? (?:and|&) ", cell) for name in _at_commas(part)]


def _at_commas(text: str) -> list[str]:
    """A comma may part two people, or a family name from the given names."""
    parts = [part.strip() for part in text.split(",")]
    if len(parts) == 2 and not (" " in parts[0] and " " in parts[1]):
        return [text]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
