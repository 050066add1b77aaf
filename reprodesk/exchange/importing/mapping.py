"""What each column of a table holds: guessed from its heading, and corrected by the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from reprodesk.exchange.importing.targets import EXTRA_HEADINGS, TARGETS
from reprodesk.exchange.references import columns as reference_columns
from reprodesk.exchange.tables.cells import plain_text
from reprodesk.exchange.tables.numbers import is_blank, readings
from reprodesk.exchange.tables.table import Table
from reprodesk.review.rubric import QUESTIONS, fold, question_for
from reprodesk.workspace.incoming import digest
from reprodesk.workspace.local import LocalStore

# For each target, the best heading comes first.
_STUDY_HEADINGS = {
    "key": "paper id|paper no|paper number|study id",
    "reviewer": "reviewer|reviewer name|rater|rated by|reviewed by|annotator|assessor|coder",
    "submitted": "rating submitted",
    "reproduced": "reproduced",
    "state": "state",
    "kind": "kind",
    "days": "time to implement|calendar days",
    "rerun_days": "time to rerun",
    **EXTRA_HEADINGS,
}
_ROW_PER_ANSWER = {name: name for name in ("question", "answer", "hindsight", "note", "agreed")}
_TIME_LOG_HEADINGS = {
    "title": "title|paper title|project|paper",
    "doi": "doi",
    "reviewer": "user|member|reviewer|user name",
    "start_date": "start date|start|date",
    "start_time": "start time",
    "end_date": "end date|stop date|end|stop",
    "end_time": "end time|stop time",
    "duration": "duration|duration (h)|duration (decimal)|hours",
    "seconds": "seconds",
    "activity": "activity|tags",
    "task": "task",
    "description": "description|note",
}
#: To pass to `read_table` as `expect`.
HEADINGS = (
    *reference_columns.HEADINGS,
    *(name for q in QUESTIONS.values() for name in (q.column, q.key, q.label)),
    *(
        h
        for known in (*_STUDY_HEADINGS.values(), *_TIME_LOG_HEADINGS.values())
        for h in known.split("|")
    ),
)
# Databases export these too, and their "Pages" is a range and their "Type" is not Raff's.
_BIBLIOGRAPHIC = {"year", "venue", "type", "pages", "authors", "references", "topic"}


@dataclass(frozen=True)
class Choices:
    columns: dict[str, str] = field(default_factory=dict)  # column to target; unused ones absent
    #: By target, the answer that each unfamiliar spelling stands for, or "" for unanswered.
    spellings: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def by_target(self) -> dict[str, str]:
        return {target: column for column, target in self.columns.items()}

    @property
    def is_time_log(self) -> bool:
        return "start_date" in self.columns.values()

    @property
    def is_study(self) -> bool:
        return any(
            "." in t or t in ("reproduced", "state", "question") for t in self.columns.values()
        )


def is_familiar(heading: str) -> bool:
    return fold(heading) in set(map(fold, HEADINGS))


def guess(table: Table) -> Choices:
    log = _headed(table, _TIME_LOG_HEADINGS)
    found = set(log.values())
    timed = found & {"duration", "seconds", "end_time"}
    dated = table.find("start date", "start") or "start_time" in found
    study = _study_columns(table)
    if timed and dated and "start_date" in found and not study:
        known = log
    else:
        known = reference_columns.guess_columns(table, without=study) | study
    headings = set(table.columns)
    if {"paper", "title"} <= headings and headings & {"reviewer_id", "agreed"}:  # our own export
        known["paper"] = "key"
    return Choices({column: known[column] for column in table.columns if column in known})


def recall(local: LocalStore, table: Table) -> Choices:
    """The guess, with the corrections last made to a table with these headings."""
    columns = local.get(_memory(table), dict[str, str])
    spellings = _spellings(local)
    if columns is None:
        return replace(guess(table), spellings=spellings)
    chosen = {column: columns.get(plain_text(column)) for column in table.columns}
    return Choices({c: target for c, target in chosen.items() if target in TARGETS}, spellings)


def remember(local: LocalStore, table: Table, choices: Choices) -> None:
    columns = {plain_text(column): target for column, target in choices.columns.items()}
    local.set(_memory(table), None if choices.columns == guess(table).columns else columns)
    local.set("import spellings", _spellings(local) | choices.spellings)


def _spellings(local: LocalStore) -> dict[str, dict[str, str]]:
    return local.get("import spellings", dict[str, dict[str, str]], {})


def _study_columns(table: Table) -> dict[str, str]:
    """Nothing, unless the table holds ratings or outcomes."""
    others = _headed(table, _STUDY_HEADINGS)
    others = {c: t for c, t in others.items() if t != "reproduced" or not _holds_scores(table, c)}
    if not (outcomes := {"reproduced", "days"} & set(others.values())):
        # Alone, these words could mean anything.
        others = {c: t for c, t in others.items() if t not in ("state", "kind")}
    long = _headed(table, _ROW_PER_ANSWER)
    asked = next((column for column, target in long.items() if target == "question"), None)
    answered = {"answer", "agreed"} & set(long.values())
    if asked and answered and any(map(question_for, table.opening(asked))):
        return others | long
    answers = {
        column: f"answers.{question.key}"
        for column in table.columns
        if (question := question_for(column)) and not _bibliographic(table, column)
    }
    distinctive = any(fold(column) not in _BIBLIOGRAPHIC for column in answers)
    rated = "reviewer" in others.values() and any(fold(c) not in ("year", "venue") for c in answers)
    return others | answers if distinctive or rated or outcomes else {}


def _holds_scores(table: Table, column: str) -> bool:
    """In a table of claims, "Reproduced" heads the figures that were obtained."""
    cells = set(table.opening(column)) - {"0", "1"}
    return sum(bool(readings(cell)) for cell in cells) > 2


def _bibliographic(table: Table, column: str) -> bool:
    """Whether a column with a database's heading holds what a database would put there."""
    heading = fold(column)
    if heading not in ("authors", "pages", "references", "type"):
        return False
    cells = [cell for cell in table.opening(column) if not is_blank(cell)]
    levels = set(map(fold, QUESTIONS["venue_type"].values))
    answers = sum(fold(c) in levels if heading == "type" else bool(readings(c)) for c in cells)
    return answers * 2 < len(cells)


def _headed(table: Table, headings: Mapping[str, str]) -> dict[str, str]:
    columns = {fold(column): column for column in reversed(table.columns)}
    found = {}
    for target, known in headings.items():
        if column := next(filter(None, map(columns.get, map(fold, known.split("|")))), None):
            found[column] = target
    return found


def _memory(table: Table) -> str:
    return f"import columns {digest(sorted(map(plain_text, table.columns)))}"
