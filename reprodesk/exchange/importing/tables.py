"""A table as a source of entries, once it is settled what its columns hold."""

from collections import Counter
from dataclasses import asdict
from heapq import merge
from operator import attrgetter
from pathlib import Path

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.importing import json_rows
from reprodesk.exchange.importing.mapping import HEADINGS, Choices
from reprodesk.exchange.importing.papers import entries_for
from reprodesk.exchange.importing.study import study_entries
from reprodesk.exchange.importing.targets import DERIVED_HEADINGS, TARGETS, TOTAL_FIGURES
from reprodesk.exchange.importing.time_logs import time_entries
from reprodesk.exchange.references.columns import FIELDS, references_in
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import parse_table, read_table
from reprodesk.exchange.tables.table import Table, listed
from reprodesk.review.rubric import fold
from reprodesk.workspace.incoming import Entry, Source

_DERIVED = set(map(fold, [*DERIVED_HEADINGS, TOTAL_FIGURES]))


def open_table(given: Path | str, options: TableOptions, progress: Progress = silent) -> Table:
    """A file, or pasted cells."""
    if isinstance(given, str):
        return parse_table(given, expect=HEADINGS, keep_going=True, **asdict(options))
    if json_rows.is_json_table(given):
        text = json_rows.as_csv(given)
        return parse_table(text, given.name, expect=HEADINGS, keep_going=True, **asdict(options))
    return read_table(given, expect=HEADINGS, keep_going=True, progress=progress, **asdict(options))


def check(table: Table, choices: Choices) -> None:
    """Raise if the table cannot be imported with these choices."""
    uses = Counter(choices.columns.values())
    for target in (target for target, times in uses.items() if times > 1 and target not in FIELDS):
        one, other, *_ = (column for column, held in choices.columns.items() if held == target)
        raise InputError(f'{table.name}: both "{one}" and "{other}" hold “{TARGETS[target]}”')
    if not (choices.is_study or _names_papers(choices)):
        raise InputError(
            f"{table.name} has no column for a title, a DOI or an answer to the rubric; "
            f"it has {listed(table.columns)}"
        )


def table_source(table: Table, choices: Choices, progress: Progress = silent) -> Source:
    check(table, choices)
    if choices.is_time_log:
        entries = time_entries(table, choices)
    else:
        fields = {column: target for column, target in choices.columns.items() if target in FIELDS}
        entries = entries_for(references_in(table, fields, progress))
        if column := choices.by_target.get("doi"):
            entries = map(_with_doi_checked, entries, table.text(column))
        if choices.is_study:
            entries = study_entries(table, choices, entries)
    if table.bad_rows:
        broken = [Entry(row.line, fault=row.reason) for row in table.bad_rows]
        entries = iter(merge(entries, broken, key=attrgetter("line")))
    remarks = [f"line {note.line} was left out: {note.reason}" for note in table.notes]
    if not _names_papers(choices):
        remarks.append("with no Title or DOI, its rows are not paired with another reviewer’s")
    if unused := [
        column
        for column in table.columns
        if column not in choices.columns and fold(column) not in _DERIVED
    ]:
        remarks.append(f"columns not imported: {listed(unused)}")
    return Source(table.name, entries, len(table) + len(table.bad_rows), remarks)


def _names_papers(choices: Choices) -> bool:
    return choices.is_time_log or bool(choices.by_target.keys() & {"title", "doi", "arxiv", "url"})


def _with_doi_checked(entry: Entry, cell: str) -> Entry:
    if "doi" not in entry.details and "arxiv" not in entry.details and not is_blank(cell):
        entry.remark = f'"{cell[:40]}" is not a DOI, and was left out'
    return entry
