"""Where a study's data come from, and the entry points that the window's worker calls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.exchange.study_outcomes import (
    USUAL_FATES,
    fate_by_beginning,
    plain_words,
    read_fates,
)
from reprodesk.exchange.study_table import HEADINGS, OUTCOME, TIME, question_columns, study_table
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.source import naming
from reprodesk.review.attempt import Kind
from reprodesk.study.attempts import FATES, SAW_CODE, Attempts, Candidate, Fate, Unit
from reprodesk.workspace.attempt_data import gather
from reprodesk.workspace.reader import Reader
from reprodesk.workspace.workspace import Workspace

if TYPE_CHECKING:
    from reprodesk.forecast.model import Model
    from reprodesk.study.cohort import Cohort

TIME_UNITS = ("days", "hours", "minutes")
_SAW_CODE = "Saw Authors Code"  # in the study tables that we export
_MOST_OUTCOMES = 12
_SPELLED: dict[Fate, str] = {"success": "Yes", "failure": "No", "open": "In progress"}


@dataclass(frozen=True)
class Columns:
    """How to read a table that does not use Raff's headings."""

    time: str = TIME
    outcome: str = OUTCOME
    unit: str = "days"
    #: By the words that an outcome begins with. Yes, No and the like need no entry.
    fates: Mapping[str, Fate] = field(default_factory=dict)


@dataclass(frozen=True)
class TableSource:
    path: Path
    columns: Columns | None = None
    options: TableOptions = field(default_factory=TableOptions)


@dataclass(frozen=True)
class WorkspaceSource:
    """Names attempts for a worker process to read, so that the window never holds them."""

    database: Path
    reviewer: str
    kind: Kind
    unit: Unit
    today: date

    @classmethod
    def of(cls, workspace: Workspace, kind: Kind, unit: Unit) -> WorkspaceSource:
        return cls(workspace.database, workspace.me, kind, unit, workspace.clock.today())


@dataclass(frozen=True)
class Outline:
    """What a person needs in order to map a table's columns."""

    headings: list[str]
    outcomes: dict[str, list[str]]  # the values of each column that has few enough
    standard: bool


Source = TableSource | WorkspaceSource


def outline(path: Path) -> Outline:
    table = read_table(path, expect=[*HEADINGS, TIME, OUTCOME])
    outcomes = {}
    for column in table.columns:
        values = {plain_words(cell): cell for cell in set(table.text(column)) if not is_blank(cell)}
        if 0 < len(values) <= _MOST_OUTCOMES:
            outcomes[column] = sorted(values.values())
    return Outline(table.columns, outcomes, bool(table.find(TIME) and table.find(OUTCOME)))


def unit_in(heading: str) -> str | None:
    """The unit that a heading such as "Minutes" names, if it names just one."""
    named = [unit for unit in TIME_UNITS if unit in plain_words(heading).split()]
    return named[0] if len(named) == 1 else None


def likely_fate(outcome: str) -> Fate | None:
    """A guess from its first words, for a person to confirm."""
    return fate_by_beginning(outcome, USUAL_FATES)


def attempts_in(source: WorkspaceSource, progress: Progress = silent) -> Attempts:
    with closing(Reader(source.database, source.reviewer)) as reader:
        return gather(reader, source.kind, source.unit, source.today, progress)


def load(source: Source) -> Cohort:
    from reprodesk.study import cohort

    if isinstance(source, WorkspaceSource):
        return cohort.from_attempts(attempts_in(source))
    columns = source.columns or Columns()
    expect = [*HEADINGS, columns.time, columns.outcome]
    table = read_table(source.path, expect=expect, **asdict(source.options))
    if source.columns is None and not (table.find(TIME) and table.find(OUTCOME)):
        raise InputError(
            f"{table.name} has no column “{OUTCOME if table.find(TIME) else TIME}”; name its "
            "columns with --time and --outcome"
        )
    time, outcome = table.require(columns.time), table.require(columns.outcome)
    frame = table.frame(c for c in question_columns(table) if c not in (time, outcome))
    frame[TIME], fates = table.numbers(time), read_fates(table, outcome, columns.fates)
    frame[OUTCOME] = [fate and _SPELLED[fate] for fate in fates]
    for name in ("DOI", "Title"):
        if table.find(name):
            frame[name] = ["" if is_blank(cell) else cell for cell in table.text(name)]
    for line, value in frame[TIME][frame[TIME] < 0].head(1).items():
        raise InputError(f'{table.name}, line {line}, column "{time}": {value:g} is negative')
    read_as = Counter(
        f"“{plain_words(cell).capitalize()}” read as {FATES[fate].lower()}"
        for cell, fate in zip(table.text(outcome), fates, strict=True)
        if fate and columns.fates
    )
    notes = dict(sorted(read_as.items()))
    if outcome == table.find(OUTCOME) and table.find(_SAW_CODE):
        saw = [USUAL_FATES.get(plain_words(cell)) == "success" for cell in table.text(_SAW_CODE)]
        if (dependent := frame[OUTCOME].notna().to_numpy() & saw).any():
            frame.loc[dependent, OUTCOME] = _SPELLED["failure"]
            notes[SAW_CODE] = int(dependent.sum())
    with naming(table.name):
        return cohort.from_table(frame, columns.unit, notes)


def classical(source: Source, by: Sequence[str]) -> list[Result]:
    from reprodesk.study import analysis

    return analysis.classical(load(source), by)


def curves_by(source: Source, by: Sequence[str]) -> list[Result]:
    from reprodesk.study import analysis

    return analysis.curves_by(load(source), by)


def boosting(source: Source, trials: int = 0, progress: Progress = silent) -> list[Result]:
    from reprodesk.study import analysis

    return analysis.boosting(load(source), trials=trials, progress=progress)


def track_record(source: WorkspaceSource) -> list[Result]:
    from reprodesk.study.track_record import track_record

    return track_record(attempts_in(source))


def train(
    source: WorkspaceSource,
    current: Model,
    seen: Sequence[str],
    pool: Path | None,
    progress: Progress = silent,
) -> Candidate:
    """`pool` is Raff's file, to train on beside the lab's attempts."""
    from reprodesk.forecast.outcomes import read_outcomes
    from reprodesk.study import lab_model

    attempts, pooled = attempts_in(source, progress), None
    if pool:
        with study_table(pool) as frame:
            pooled = read_outcomes(frame)
    return lab_model.train(attempts, current, seen=seen, pooled=pooled, progress=progress)
