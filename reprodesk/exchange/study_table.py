"""Reading a study table: a row per paper, under Raff's headings or ours."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.numbers import readings
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.source import naming
from reprodesk.exchange.tables.table import Table
from reprodesk.review.rubric import QUESTIONS, fold, question_for

if TYPE_CHECKING:
    import pandas as pd

HEADINGS = [name for q in QUESTIONS.values() for name in (q.column, q.key, q.label)]
_NAMES = ("Title", "DOI", "Reviewer")
TIME, OUTCOME = "Time to Implement", "Reproduced"
_SHORTEST_MISSPELT = 8
_ALIKE = 0.85


@contextmanager
def study_table(path: Path, options: TableOptions | None = None) -> Iterator[pd.DataFrame]:
    """The columns that we know, by line. An `InputError` in the block gains the file's name."""
    expect = [*HEADINGS, *_NAMES, TIME, OUTCOME]
    table = read_table(path, expect=expect, **asdict(options or TableOptions()))
    questions = question_columns(table)
    others = {name: column for name in (*_NAMES, TIME, OUTCOME) if (column := table.find(name))}
    if not questions and not others:
        raise InputError(f"{path.name} has no column of the rubric, such as “Paper Readability”")
    frame = table.frame(questions)
    for name, column in others.items():
        frame[name] = table.numbers(column) if name == TIME else table.text(column)
    with naming(path.name):
        yield frame


def question_columns(table: Table) -> list[str]:
    """Those that answer the rubric. A misspelt heading must not pass for an unanswered question."""
    found = {c: q.key for c in table.columns if (q := question_for(c)) and not _has_names(table, c)}
    absent = {
        fold(heading): question.column
        for question in QUESTIONS.values()
        for heading in (question.column, question.key, question.label)
        if question.key not in found.values() and len(heading) >= _SHORTEST_MISSPELT
    }
    for column in table.columns:
        near = [] if question_for(column) else get_close_matches(fold(column), absent, 1, _ALIKE)
        # A heading with more words around it, such as "Normalized …", is a column of its own.
        if near and near[0] not in fold(column):
            raise InputError(
                f'{table.name}: the column "{column}" may be "{absent[near[0]]}"; '
                "correct its heading, or give it one less like that"
            )
    return list(found)


def _has_names(table: Table, column: str) -> bool:
    """Whether it lists the authors, where the rubric counts them."""
    if fold(column) != "authors":
        return False
    return not any(readings(cell) for cell in table.opening(column))
