"""Adding, editing and tagging papers, and a paper's history."""

from collections.abc import Callable, Sequence
from datetime import datetime

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from reprodesk.common.errors import InputError
from reprodesk.common.words import duration
from reprodesk.gui.papers.library import QUICK_EDIT
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.dialogs import FormDialog, ReadingDialog
from reprodesk.gui.widgets.table import CellTable
from reprodesk.review.dossier import Dossier
from reprodesk.review.paper import Paper
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.actions import papers
from reprodesk.workspace.history import Entry, history
from reprodesk.workspace.workspace import Workspace

_FIELDS = {
    "title": "Title",
    "authors": "Authors",
    "year": "Year",
    "venue": "Venue",
    "doi": "DOI",
    "arxiv": "arXiv id",
    "url": "Link",
    "tags": "Tags",
}
_LISTS = ("authors", "tags")


class PaperDialog(FormDialog):
    """Edits `paper`, or adds one and passes its id to `added`."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        paper: Paper | None = None,
        added: Callable[[str], object] = str,
    ) -> None:
        super().__init__(parent, *(("Edit paper", "Save") if paper else ("Add a paper", "Add")))
        self._workspace, self._paper, self._added = workspace, paper, added
        self.setMinimumWidth(560)
        self.fields: dict[str, QLineEdit] = {}
        for name, text in _FIELDS.items():
            value = getattr(paper, name, "") or ""
            field = self.fields[name] = QLineEdit(
                "; ".join(value) if name in _LISTS else str(value)
            )
            field.setPlaceholderText("Separated by semicolons" if name in _LISTS else "")
            field.setCursorPosition(0)
            self.add(text, field)
        self._shown = {name: field.text() for name, field in self.fields.items()}

    def save(self) -> None:
        typed = {n: f.text().strip() for n, f in self.fields.items() if f.text() != self._shown[n]}
        details: dict[str, object] = {
            n: t.split(";") if n in _LISTS else t for n, t in typed.items()
        }
        if "year" in typed:
            try:
                details["year"] = QUESTIONS["year"].parse(typed["year"])
            except InputError:
                raise InputError(f"{typed['year']!r} is not a year") from None
        if self._paper:
            papers.edit_paper(self._workspace, paper=self._paper, **details)
        else:
            self._added(papers.add_paper(self._workspace, **details).id)


class TagDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        ids: list[str],
        tags: Sequence[str],
        *,
        remove: bool,
    ) -> None:
        super().__init__(parent, *(("Remove a tag", "Remove") if remove else ("Add a tag", "Add")))
        self._session, self._ids, self._remove = session, ids, remove
        self.tag = QComboBox(editable=not remove)
        self.tag.addItems(tags)
        self.tag.setEditText("")
        self.add("Tag", self.tag)

    def save(self) -> None:
        if not (tag := self.tag.currentText().strip()):
            raise InputError("Enter a tag")
        do = self._session.do_slowly if len(self._ids) > QUICK_EDIT else self._session.do
        do(papers.tag_papers, papers=self._ids, tag=tag, remove=self._remove)


class HistoryDialog(ReadingDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, dossier: Dossier) -> None:
        super().__init__(parent, "History", dossier.paper.name)
        self.table = CellTable("History", stretch=3)
        rows = [
            (f"{entry.at.astimezone():%Y-%m-%d %H:%M}", entry.author, entry.action, _summary(entry))
            for entry in history(workspace, dossier)
        ]
        self.table.show_rows(("When", "Who", "What", "Values"), rows)
        self.form.addRow(self.table)
        self.resize(860, 480)


_UNSAID = (
    "versions",
    "suggested",
    "trashed",
    "origin",
    "pdf_hash",
    "members",
    "attempt",
    "curve",
    "model",
    "png",
    "rows",
)


def _summary(entry: Entry) -> str:
    parts = []
    for name, value in entry.values.items():
        field, _, key = name.partition(".")
        if field == "seconds" and isinstance(value, int | float):
            parts.append(duration(value))
        elif not field.startswith(_UNSAID):
            subject = QUESTIONS[key].label if key in QUESTIONS else key or field.replace("_", " ")
            shown = "; ".join(map(str, value)) if isinstance(value, list) else value
            shown = ("yes" if value else "no") if isinstance(value, bool) else shown
            if field in ("state", "verdicts") and value:
                shown = str(value).replace("_", " ")
            elif field == "start" and value:
                shown = f"{datetime.fromisoformat(value).astimezone():%Y-%m-%d %H:%M}"
            subject += " note" if field == "notes" else ""
            parts.append(f"{subject}: {'cleared' if value is None else shown}")
    return ", ".join(parts)[:500]
