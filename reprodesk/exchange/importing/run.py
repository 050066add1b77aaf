"""A whole import: any mix of files and pasted text, as one undo step."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.importing import json_rows, mapping
from reprodesk.exchange.importing.papers import entries_for
from reprodesk.exchange.importing.pdf_entries import Pdfs
from reprodesk.exchange.importing.tables import open_table, table_source
from reprodesk.exchange.references import reading
from reprodesk.exchange.references.reference import Reference
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.source import PASTED, open_bytes, printable
from reprodesk.exchange.tables.table import Table
from reprodesk.workspace import opening, pdf_store
from reprodesk.workspace.actions.imports import import_sources
from reprodesk.workspace.incoming import Account, Source
from reprodesk.workspace.workspace import Workspace

#: A file or folder, or pasted text.
Given = Path | str


@dataclass(frozen=True)
class MappedTable:
    """A table that has been read, with what its columns hold."""

    given: Given
    table: Table
    choices: mapping.Choices
    reviewer: str = ""  # whose work it is where a row does not say


def look_at(
    workspace: Workspace, given: Given, options: TableOptions, progress: Progress = silent
) -> Given | MappedTable:
    """A table is read and its columns guessed, for the user to check. The rest is left as it is."""
    if isinstance(given, str):
        first = given.strip("\r\n").partition("\n")[0]
        if reading.is_reference_text(given) or not ("\n" in given.strip() and _has_cells(first)):
            return given
    elif _is_pdf(given) or (
        reading.is_reference_file(given) and not json_rows.is_json_table(given)
    ):
        return given
    table = open_table(given, options, progress)
    return MappedTable(given, table, mapping.recall(workspace.local, table))


@contextmanager
def _uncollected() -> Iterator[None]:
    """An import makes millions of objects and no cycles; each search for one stalls the window."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def import_all(
    workspace: Workspace,
    items: Sequence[Given | MappedTable],
    *,
    reviewer: str = "",
    options: TableOptions | None = None,
    progress: Progress = silent,
) -> Account:
    """A broken record is skipped. An unreadable file raises `InputError`, and nothing is stored."""
    pdfs = Pdfs(workspace, progress)
    pdf_paths = [item for item in items if isinstance(item, Path) and _is_pdf(item)]
    others = [
        item
        if isinstance(item, MappedTable)
        else look_at(workspace, item, options or TableOptions(), progress)
        for item in items
        if not (isinstance(item, Path) and _is_pdf(item))
    ]
    try:
        sources = [_read(item, pdfs, progress) for item in others]
        sources = [replace(source, reviewer=source.reviewer or reviewer) for source in sources]
        del others
        # References go first, as their details are better than those read from a PDF.
        sources += pdfs.sources(pdf_paths) if pdf_paths else ()
        sources = [replace(source, name=printable(source.name)) for source in sources]
        account = import_sources(workspace, sources=sources, progress=progress)
    finally:
        pdfs.tidy()
    _require_records(account, [source.name for source in sources] or [p.name for p in pdf_paths])
    return account


@contextmanager
def importing_into(path: Path, progress: Progress = silent) -> Iterator[Workspace]:
    """Opens or creates a workspace. One that was created for an import that fails is removed."""
    new, unwanted = not path.exists(), None
    try:
        with opening.opened(path, may_create=True, progress=progress) as workspace:
            try:
                yield workspace
            except BaseException:
                unwanted = workspace if new and not workspace.has(workspace.me) else None
                raise
    finally:
        if unwanted:
            unwanted.path.unlink()
            unwanted.replica.forget()
            with suppress(OSError):
                pdf_store.folder(unwanted).rmdir()


def _read(item: Given | MappedTable, pdfs: Pdfs, progress: Progress) -> Source:
    if isinstance(item, MappedTable):
        source = replace(table_source(item.table, item.choices, progress), reviewer=item.reviewer)
        given, links = item.given, "files" in item.choices.columns.values()
    else:
        if isinstance(item, str):
            name, records = PASTED, reading.parse_references(item)
        else:
            name, records = item.name, reading.read_references(item, progress)
        given, links = item, any(isinstance(r, Reference) and r.files for r in records)
        source = Source(name, entries_for(records), len(records))
    if not links:
        return source
    # Pasted text has no folder of its own, but a reference manager pastes whole paths.
    export = given if isinstance(given, Path) else files.home() / "pasted"
    return replace(source, entries=list(pdfs.linked(source, export)))


def _is_pdf(path: Path) -> bool:
    """A folder counts, as it is searched for PDFs."""
    if path.is_dir() or path.suffix.lower() == ".pdf":
        return True
    with open_bytes(path) as file:
        return file.read(5) == b"%PDF-"


def _has_cells(line: str) -> bool:
    """Whether a pasted line is a header, and not the first citation of a bibliography."""
    cells = line.replace(";", ",").split(",")
    return "\t" in line or any(map(mapping.is_familiar, cells))


def _require_records(account: Account, names: Sequence[str]) -> None:
    if not account.lines:
        raise InputError(f"{', '.join(names) or 'That'} holds nothing to import")
    if all(line.result == "skipped" for line in account.lines):
        first, others = account.lines[0], len(account.lines) - 1
        more = f"; nor could any of the other {others:,} be imported" if others else ""
        raise InputError(f"{first.place}: {first.reason}{more}")
