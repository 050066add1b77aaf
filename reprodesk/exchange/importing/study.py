"""The rows of a study table as papers, ratings and outcomes."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any
from unicodedata import normalize

from reprodesk.common.errors import InputError
from reprodesk.exchange.importing.mapping import Choices
from reprodesk.exchange.tables.cells import plain_text
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.source import printable
from reprodesk.exchange.tables.table import Table
from reprodesk.review.attempt import KINDS
from reprodesk.review.past_attempt import MAX_DAYS, PAST_STATES
from reprodesk.review.rubric import QUESTIONS, YES_NO, Answer, Level, Question, fold, question_for
from reprodesk.workspace.incoming import Entry, Outcome, digest

_NAMING = {"title", "doi", "arxiv"}
#: With fewer answers than this, equal rows in two files may well be different papers.
_DISTINCTIVE = 10


def _column(key: str, levels: Sequence[Level]) -> Question:
    return Question(key, key, key, "", "choice", "", tuple(levels))


_OTHER_QUESTIONS = {
    "submitted": _column("submitted", YES_NO),
    "reproduced": _column(
        "reproduced",
        [
            Level("Yes", also=("y", "true", "1", "reproduced")),
            Level("No", also=("n", "false", "0", "not reproduced")),
            Level("Partly", also=("partial", "partially", "partly reproduced")),
            Level("In progress", also=("ongoing",)),
        ],
    ),
    "state": _column("state", [Level(key, label=name) for key, name in PAST_STATES.items()]),
    "kind": _column("kind", [Level(key, label=name) for key, name in KINDS.items()]),
}
_STATES = {
    "Yes": "reproduced",
    "No": "not_reproduced",
    "Partly": "partly_reproduced",
    "In progress": "in_progress",
}


def question_at(target: str) -> Question | None:
    """The question whose answers a target holds."""
    part, _, key = target.partition(".")
    return (
        QUESTIONS[key]
        if part in ("answers", "hindsight", "agreed")
        else _OTHER_QUESTIONS.get(target)
    )


def unfamiliar(table: Table, choices: Choices) -> dict[str, Counter[str]]:
    """By target, the spellings that are no level of its question, and how many rows have each."""
    found: dict[str, Counter[str]] = {}
    for target, column in choices.by_target.items():
        if (question := question_at(target)) and question.choices:
            for cell, rows in Counter(table.text(column)).items():
                try:
                    _parse(question, cell, {})
                except InputError:
                    found.setdefault(target, Counter())[plain_text(cell)] += rows
    return found


def is_name(cell: str) -> bool:
    """Whether a cell names someone. "NaN" is a blank, but "Nan" is a person."""
    return not is_blank(cell) or (cell.isalpha() and cell.istitle())


def study_entries(table: Table, choices: Choices, papers: Iterator[Entry]) -> Iterator[Entry]:
    """`papers` has an entry for each row. An ambiguous number is raised before this returns."""
    faults: dict[int, str] = {}
    targets = choices.by_target
    columns = {
        target: _values(table, column, target, choices.spellings.get(target, {}), faults)
        for target, column in sorted(targets.items())
        if "." in target or target in (*_OTHER_QUESTIONS, "days", "rerun_days", "key", "reviewer")
    }
    if "question" in targets:
        parts = {"answer": "answers", "hindsight": "hindsight", "note": "notes"}
        columns["rating"] = _row_per_answer(table, targets, parts, faults)
        if "agreed" in targets:
            columns["agreed"] = _row_per_answer(table, targets, {"agreed": "answers"}, faults)
    # A table's "Year" and "Venue" are the paper's too, unless it has columns for both.
    borrowed = [name for name in ("year", "venue") if name not in targets]
    return _entries(table, columns, borrowed, faults, papers)


def _entries(
    table: Table,
    columns: Mapping[str, list[Any]],
    borrowed: Sequence[str],
    faults: Mapping[int, str],
    papers: Iterator[Entry],
) -> Iterator[Entry]:
    seen: Counter[str] = Counter()
    agreed = [target for target in columns if target.startswith("agreed.")]
    whole, others = "", [target for target in columns if "." not in target] + agreed
    rows = zip(papers, zip(*columns.values(), strict=True), strict=True)
    for number, (entry, cells) in enumerate(rows, 1):
        row = {t: value for t, value in zip(columns, cells, strict=True) if value is not None}
        details, rating = entry.details, row.copy()
        for target in others:
            rating.pop(target, None)
        rating |= row.get("rating", {})
        entry.agreed = row.get("agreed")
        if settled := {t.replace("agreed.", "answers."): row[t] for t in agreed if t in row}:
            entry.agreed = settled
        entry.outcome = _outcome(row)
        entry.key, entry.reviewer = row.get("key", ""), row.get("reviewer", "")
        if entry.fault and (rating or entry.outcome) and not entry.remark:
            entry.fault = ""  # its answers are what it has in place of a title
        entry.fault = entry.fault or faults.get(entry.line, "")
        details |= {n: row[f"answers.{n}"] for n in borrowed if f"answers.{n}" in row}
        if not entry.key and is_blank(details.get("title", "")):
            details.pop("title", None)  # or every row titled "NA" would be one paper
        entry.by_title = bool(_NAMING & details.keys())
        if not entry.by_title:
            content = digest(details, {t: fold(v) if type(v) is str else v for t, v in row.items()})
            seen[content] += 1
            whole = whole or digest(columns)
            details["origin"] = digest(content, seen[content], whole)
            if len(rating) >= _DISTINCTIVE:
                entry.content = digest(content, seen[content])
            details["title"] = _name(table, entry.key or f"{number:0{len(str(len(table)))}}", row)
        if rating:
            entry.rating = rating if row.get("submitted") == "No" else rating | {"submitted": True}
        if entry.outcome is None and ("days" in row or "rerun_days" in row):
            entry.remark = "its time was left out, as it has no outcome"
        yield entry


def _name(table: Table, number: str, row: Mapping[str, Any]) -> str:
    topic = f": {' '.join(row['answers.topic'].split())}" if "answers.topic" in row else ""
    return f"Paper {number}{topic} ({printable(PurePath(table.name).stem)})"


def _outcome(row: Mapping[str, Any]) -> Outcome | None:
    state = row.get("state") or _STATES.get(row.get("reproduced", ""))
    if state is None:
        return None
    kind = row.get("kind", "reimplementation")
    return Outcome(kind, state, row.get("days", row.get("rerun_days")))  # type: ignore[arg-type]


def _values(
    table: Table, column: str, target: str, spellings: Mapping[str, str], faults: dict[int, str]
) -> list[Any]:
    """A column's values, with None for blanks and for the cells that `faults` gains."""
    if target in ("days", "rerun_days"):
        return _days(table, column, faults)
    cells: list[Any] = table.text(column)
    question = question_at(target)
    if question is None:
        if target.startswith("notes."):
            return [cell or None for cell in cells]
        return [cell if is_name(cell) else None for cell in cells]
    values, wrong = _parsed(question, cells, spellings)
    if wrong and question.numeric:  # such as "1,200", which the rest of the table may settle
        numbers = table.floats(column, {})
        cells = [n if c in wrong and n == n else c for c, n in zip(cells, numbers, strict=True)]
        values, wrong = _parsed(question, cells, spellings)
    for line, cell in zip(table.lines, cells, strict=True) if wrong else ():
        if cell in wrong:
            faults.setdefault(line, f'column "{column}": {wrong[cell]}')
    return list(map(values.get, cells))


def _row_per_answer(
    table: Table, targets: Mapping[str, str], parts: Mapping[str, str], faults: dict[int, str]
) -> list[dict[str, Any]]:
    """Each row's fields. `parts` has the part of a rating that each target fills."""
    texts = {part: table.text(targets[t]) for t, part in parts.items() if t in targets}
    ratings: list[dict[str, Any]] = []
    rows = zip(table.lines, table.text(targets["question"]), *texts.values(), strict=True)
    for line, asked, *cells in rows:
        try:
            if not (question := question_for(asked)):
                raise InputError(f"{asked[:40]!r} is not a question of the rubric")
            values = {
                part: (cell or None) if part == "notes" else question.parse(cell)
                for part, cell in zip(texts, cells, strict=True)
            }
            ratings.append({f"{n}.{question.key}": v for n, v in values.items() if v is not None})
        except InputError as error:
            faults.setdefault(line, str(error))
            ratings.append({})
    return ratings


def _parsed(
    question: Question, cells: Sequence[Any], spellings: Mapping[str, str]
) -> tuple[dict[Any, Any], dict[Any, str]]:
    """The answer for each distinct cell, and what is wrong with the others."""
    values, wrong = {}, {}
    for cell in set(cells):
        try:
            values[cell] = _parse(question, cell, spellings)
        except InputError as error:
            wrong[cell] = str(error)
    return values, wrong


def _parse(question: Question, cell: str | float, spellings: Mapping[str, str]) -> Answer | None:
    if isinstance(cell, str):
        cell = normalize("NFKC" if question.choices else "NFC", cell).replace("\xa0", " ")
        cell = spellings.get(plain_text(cell), cell)
    return question.parse(cell)


def _days(table: Table, column: str, faults: dict[int, str]) -> list[float | None]:
    days = table.floats(column, faults)
    for line, value in zip(table.lines, days, strict=True):
        if value < 0 or value > MAX_DAYS:
            faults.setdefault(line, f'column "{column}": {value:g} is not a number of days')
    return [None if math.isnan(value) else value for value in days]
