"""Adding, editing and tagging papers."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from reprodesk.common.errors import InputError
from reprodesk.gui.papers.library import QUICK_EDIT
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.review.paper import Paper
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.actions import papers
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
