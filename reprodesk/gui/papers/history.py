"""A paper's history, in the words of the forms that made it."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from PySide6.QtWidgets import QWidget

from reprodesk.common.words import day_name, duration
from reprodesk.gui.widgets.dialogs import ReadingDialog
from reprodesk.gui.widgets.table import CellTable
from reprodesk.review import attempt, checklist, claim, effort, obstacle, writeup
from reprodesk.review.dossier import Dossier
from reprodesk.review.lab import Assignment
from reprodesk.review.past_attempt import PAST_STATES
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.history import Entry, history
from reprodesk.workspace.workspace import Workspace

#: Ids, geometry and bookkeeping, which tell a reader nothing.
_UNSAID = {
    *("versions", "suggested", "origin", "pdf_hash", "trashed_by", "trashed_seen", "from_answers"),
    *("attempt", "intervals", "at", "curve", "model", "checklist", "boxes"),
    *("png", "image", "columns", "rows"),
}
#: Fields that the forms call something else, by "field" or "kind.field".
_NAMES = {
    "doi": "DOI",
    "arxiv": "arXiv id",
    "url": "Link",
    "pdf_path": "PDF",
    "same": "Same paper",
    "code_seen": "Authors’ code first seen",
    "made": "Frozen on",
    "earliest": "If it succeeds, from",
    "latest": "If it succeeds, by",
    "seconds": "Length",
    "dataset": "Data set",
    "n": "The paper’s runs",
    "spread": "SD",
    "reduced": "Reduced budget",
    "decided": "Verdict",
    "amount": "Tolerance",
    "after_results": "Set after results",
    "obstacle.description": "What happened",
    "target": "Evidence for",
    "topic": "Section",
    "closing": "After the results",
    "ours": "Our own",
    "choice": "Decision",
    "found": "Status",
    "found_at": "Checked link",
    "found_on": "Checked on",
}
#: How a field with an entry for each question, item or run is headed.
_ENTRIES = {
    "notes": "Note on {}",
    "pages": "Page for {}",
    "hindsight": "{} in hindsight",
    "runs": "Run {}",
}
_WORDS: dict[str, Mapping[Any, str]] = {
    "attempt.kind": attempt.KINDS,
    "attempt.state": attempt.STATES,
    "past_attempt.kind": attempt.KINDS,
    "past_attempt.state": PAST_STATES,
    "checklist.verdicts": checklist.VERDICTS,
    "claim.kind": claim.KINDS,
    "claim.decided": claim.VERDICTS,
    "interval.activity": effort.ACTIVITIES,
    "obstacle.kind": obstacle.KINDS,
    "obstacle.state": obstacle.STATES,
    "contact.reply": obstacle.REPLIES,
    "section.topic": writeup.TOPICS,
}
_DAYS = {"day", "started", "ended", "code_seen", "made", "due", "found_on"}


class HistoryDialog(ReadingDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, dossier: Dossier) -> None:
        super().__init__(parent, "History", dossier.paper.name)
        self.table, names = CellTable("History", stretch=3), workspace.names
        rows = [
            (_moment(entry.at), entry.author, entry.action, _summary(entry, names))
            for entry in history(workspace, dossier)
        ]
        self.table.show_rows(("When", "Who", "What", "Values"), rows)
        self.form.addRow(self.table)
        self.resize(1000, 480)


def _summary(entry: Entry, people: Mapping[str, str]) -> str:
    parts = []
    if entry.kind == Assignment.KIND:
        parts.append(f"For: {people.get(entry.reviewer, 'Someone')}")
    for name, value in entry.values.items():
        field, _, key = name.partition(".")
        if field in _UNSAID:
            continue
        if key:
            subject = _ENTRIES.get(field, "{}").format(_question(key))
        else:
            plain = _NAMES.get(field) or field.replace("_", " ").capitalize()
            subject = _NAMES.get(f"{entry.kind}.{field}", plain)
        if field == "members" and value:
            value = [people.get(member, "Someone") for member in value]
        parts.append(f"{subject}: {_text(entry.kind, field, value)}")
    return " · ".join(parts)[:500]


def _text(kind: str, field: str, value: Any) -> str:
    if value in (None, "", []):
        return "cleared"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if field in _DAYS:
        return day_name(date.fromisoformat(value))
    if field == "start":
        return _moment(datetime.fromisoformat(value))
    if field == "seconds":
        return duration(value)
    if field == "page":
        return str(value + 1)
    if field == "target":
        return _question(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    return _WORDS.get(f"{kind}.{field}", {}).get(value, str(value))


def _question(key: str) -> str:
    return QUESTIONS[key].label if key in QUESTIONS else key


def _moment(at: datetime) -> str:
    local = at.astimezone()
    return f"{day_name(local)} {local:%H:%M}"
