"""Reading a study table: a row per paper, under Raff's headings or ours."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import read_table
from reprodesk.review.rubric import QUESTIONS, question_for

if TYPE_CHECKING:
    import pandas as pd

HEADINGS = [name for q in QUESTIONS.values() for name in (q.column, q.key, q.label)]
_NAMES = ("Title", "DOI", "Reviewer")
_TIME, _OUTCOME = "Time to Implement", "Reproduced"


@contextmanager
def study_table(path: Path, options: TableOptions | None = None) -> Iterator[pd.DataFrame]:
    """The columns that we know, by line. An `InputError` in the block gains the file's name."""
    expect = [*HEADINGS, *_NAMES, _TIME, _OUTCOME]
    table = read_table(path, expect=expect, **asdict(options or TableOptions()))
    questions = [column for column in table.columns if question_for(column)]
    others = {name: column for name in (*_NAMES, _TIME, _OUTCOME) if (column := table.find(name))}
    if not questions and not others:
        raise InputError(f"{path.name} has no column of the rubric, such as “Paper Readability”")
    frame = table.frame(questions)
    for name, column in others.items():
        frame[name] = table.numbers(column) if name == _TIME else table.text(column)
    try:
        yield frame
    except InputError as error:
        raise type(error)(f"{path.name}: {error}") from None
