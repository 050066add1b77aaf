"""The robustness analyses, run on files. The window's worker and the commands both call these."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC
from importlib import import_module
from itertools import filterfalse, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.study_table import study_table
from reprodesk.exchange.tables.numbers import is_blank, readings
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.source import naming
from reprodesk.exchange.tables.table import Table
from reprodesk.robustness.analysis import Analysis, quoted
from reprodesk.robustness.audit import Entry
from reprodesk.robustness.labels import meaning

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class TableFile:
    path: Path
    options: TableOptions = field(default_factory=TableOptions)

    def read(self, *columns: str | None, progress: Progress = silent) -> Table:
        expect = [column for column in columns if column]
        return read_table(self.path, expect=expect, progress=progress, **asdict(self.options))


@dataclass(frozen=True)
class Regression:
    """The columns of a model, by any spelling of their headings."""

    outcome: str
    predictor: str
    covariates: Sequence[str] = ()
    group: str | None = None
    categories: Sequence[str] = ()  # covariates whose numbers are only codes


@dataclass(frozen=True)
class TextColumns:
    id: str
    label: str
    texts: Sequence[str] = ()
    subfield: str | None = None
    measures: Sequence[str] = ()
    success: Sequence[str] = ()  # labels beyond yes, successful, 1 and the like
    failure: Sequence[str] = ()


def headings(source: TableFile, progress: Progress = silent) -> dict[str, bool]:
    """Each column, and whether it holds mostly numbers."""
    table = source.read(progress=progress)
    return {column: _mostly_numbers(table, column) for column in table.columns}


def preload(module: str) -> None:
    """Import an analysis ahead of its use."""
    import_module(f"reprodesk.robustness.{module}")


def multiverse(
    source: TableFile, columns: Regression, model: str | None = None, progress: Progress = silent
) -> Analysis:
    from reprodesk.robustness import multiverse

    _, frame, names = _regression(source, columns, None, progress)
    with naming(source.path.name):
        return multiverse.multiverse(frame, **names, model=model, progress=progress)


def assumptions(
    source: TableFile,
    columns: Regression,
    order: str | None = None,
    simulations: int = 0,
    progress: Progress = silent,
) -> Analysis:
    from reprodesk.robustness.assumptions import check_assumptions

    table, frame, names = _regression(source, columns, order, progress)
    if order:
        order = table.require(order)
        if order not in frame or frame[order].dtype == object:
            frame[order] = _moments(table, order)
    with naming(source.path.name):
        return check_assumptions(
            frame, **names, order=order, simulations=simulations, progress=progress
        )


def seeds(
    source: TableFile,
    scores: Sequence[str],
    method: str | None = None,
    seed: str | None = None,
    higher_is_better: bool = True,
    progress: Progress = silent,
) -> Analysis:
    """With `method`, a row is one run. Without it, each column of scores is a method."""
    from reprodesk.robustness.seeds import compare_seeds

    table = source.read(*scores, method, seed, progress=progress)
    if not scores or (method and len(scores) > 1):
        raise InputError("Choose the method column and one of scores, or a column for each method")
    columns = {table.require(name): table.floats(name) for name in scores}
    methods = _categories(table, method) if method else [""] * len(table)
    if seed:
        _check_distinct(table, methods, _categories(table, seed))
    runs: dict[str, list[float]] = defaultdict(list)
    for heading, values in columns.items():
        for line, name, value in zip(table.lines, methods, values, strict=True):
            if method and not name and not math.isnan(value):
                raise InputError(f"{table.name}, line {line}: this score has no method")
            if name or not method:
                runs[name or heading].append(value)
    with naming(source.path.name):
        return compare_seeds(runs, higher_is_better)


def forecast_multiverse(source: TableFile, progress: Progress = silent, **asked: Any) -> Analysis:
    """`asked` holds the arguments of `question_effect`, or those of `paper_forecast`."""
    from reprodesk.robustness.forecast_multiverse import paper_forecast, question_effect

    with study_table(source.path, source.options) as frame:
        if "question" in asked:
            return question_effect(frame, progress=progress, **asked)
        return paper_forecast(frame, progress=progress, **asked)


def text_model(
    source: TableFile,
    columns: TextColumns,
    new: Path | None = None,
    progress: Progress = silent,
    **settings: int,
) -> Analysis:
    """`new` is a table of papers to score, with the same id and text columns."""
    from reprodesk.robustness import text_model

    if new and not columns.texts:
        raise InputError("Scoring new papers needs a column of text")
    wanted = (columns.id, columns.label, *columns.texts, columns.subfield, *columns.measures)
    table = source.read(*wanted, progress=progress)
    if table.require(columns.label) in map(table.require, columns.texts):
        raise InputError(f"{table.name}: {quoted(columns.label)} is the outcome, so it is no text")
    subfields = _categories(table, columns.subfield) if columns.subfield else [""] * len(table)
    measures = {table.require(name): table.floats(name) for name in columns.measures}
    entries = [
        Entry(id, outcome, text, place, subfields[row], {k: v[row] for k, v in measures.items()})
        for row, ((id, text, place), outcome) in enumerate(
            zip(_papers(table, columns), _outcomes(table, columns), strict=True)
        )
    ]
    unseen = []
    if new:
        others = TableFile(new, source.options).read(columns.id, *columns.texts, progress=progress)
        unseen = [Entry(id, None, text, place) for id, text, place in _papers(others, columns)]
    with naming(source.path.name):
        return text_model.text_model(entries, unseen, progress=progress, **settings)


def _regression(
    source: TableFile, columns: Regression, also: str | None, progress: Progress
) -> tuple[Table, pd.DataFrame, dict[str, Any]]:
    """The table, the model's columns of it, and their headings as the table spells them."""
    asked = columns.outcome, columns.predictor, *columns.covariates, *columns.categories
    table = source.read(*asked, columns.group, also, progress=progress)
    outcome, predictor, *others = map(table.require, asked)
    group = table.require(columns.group) if columns.group else None
    covariates, coded = others[: len(columns.covariates)], others[len(columns.covariates) :]
    covariates += [name for name in dict.fromkeys(coded) if name not in covariates]
    frame = table.frame(
        dict.fromkeys(n for n in (outcome, predictor, *covariates) if n not in coded)
    )
    for name in frame.columns[frame.dtypes == "object"]:
        _refuse_mistyped(table, name, frame[name].dropna())
    for name in [*coded, group] if group else coded:
        frame[name] = [category or None for category in _categories(table, name)]
    names = {"outcome": outcome, "predictor": predictor, "covariates": covariates, "group": group}
    return table, frame, names


def _refuse_mistyped(table: Table, name: str, cells: pd.Series) -> None:
    """One slip in a column of numbers must not turn it into categories unnoticed."""
    numbers = {cell: n for cell, n in cells.value_counts().items() if readings(cell)}
    if len(numbers) > 10 or sum(numbers.values()) >= 0.9 * len(cells):
        table.numbers(name)  # raises, naming the cell


def _categories(table: Table, column: str) -> list[str]:
    """Labels in one spelling each, with "" for a blank. "1.0" is 1, but 1.10 is not 1.1."""
    cells = table.text(column)
    if not all(is_blank(cell) or readings(cell) for cell in set(cells)):
        return [value or "" for value in table.frame([column])[column]]
    whole = {cell: re.sub(r"(?<=\d)[.,]00?$", "", cell) for cell in set(cells)}
    return ["" if is_blank(cell) else whole[cell] for cell in cells]


def _mostly_numbers(table: Table, column: str) -> bool:
    opening = list(islice(filterfalse(is_blank, table.text(column)), 200))
    return 2 * sum(bool(readings(cell)) for cell in opening) >= len(opening)


def _moments(table: Table, column: str) -> list[float]:
    """A column of numbers or of dates, as numbers. Dates count in days."""
    if _mostly_numbers(table, column):
        return table.floats(column)
    return [
        when.replace(tzinfo=when.tzinfo or UTC).timestamp() / 86_400 if when else math.nan
        for when in table.datetimes(column)
    ]


def _check_distinct(table: Table, methods: Sequence[str], seeds: Sequence[str]) -> None:
    first: dict[tuple[str, str], int] = {}
    for line, run in zip(table.lines, zip(methods, seeds, strict=True), strict=True):
        if run[1] and first.setdefault(run, line) != line:
            raise InputError(
                f"{table.name}, line {line}: seed {run[1][:40]!r} repeats the run on line "
                f"{first[run]}; give each run once, and one data set at a time"
            )


def _papers(table: Table, columns: TextColumns) -> list[tuple[str, str, str]]:
    """Each row's id, text and place."""
    parts = [table.text(name) for name in columns.texts]
    texts = (
        "\n\n".join(p[row] for p in parts if not is_blank(p[row])) for row in range(len(table))
    )
    places = (f"line {line}" for line in table.lines)
    return list(zip(table.text(columns.id), texts, places, strict=True))


def _outcomes(table: Table, columns: TextColumns) -> list[bool | None]:
    named = {word.casefold(): True for word in columns.success}
    if both := [word for word in columns.failure if named.setdefault(word.casefold(), False)]:
        raise InputError(f"{quoted(both[0])} cannot mean both success and failure")
    cells, found = table.text(columns.label), {}
    for cell in dict.fromkeys(cells):
        found[cell] = named.get(cell.casefold(), meaning(cell))
        if found[cell] is None and not is_blank(cell):
            raise InputError(
                f"{table.name}, line {table.lines[cells.index(cell)]}, column "
                f'"{table.require(columns.label)}": {cell[:40]!r} is not yes or no; name it as '
                "a success or a failure"
            )
    return [found[cell] for cell in cells]
