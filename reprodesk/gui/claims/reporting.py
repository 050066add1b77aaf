"""Paper > Report."""

import re
import textwrap
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QLineEdit

from reprodesk.exchange.report.document import MAX_PAPERS
from reprodesk.gui.claims.parts import SavingText, text_box
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.inputs import SavingLine, Select
from reprodesk.workspace import overview
from reprodesk.workspace.actions.writeups import cover_for, save_cover

_FORMATS = {
    "pdf": "PDF",
    "html": "Web page",
    "docx": "Word",
    "md": "Markdown",
    "tex": "LaTeX table of the claims",
}
_WRITE = "reprodesk.exchange.report.writing:write_from"


def open_report(desk: Desk) -> None:
    # A shortcut moves no focus, so the last words typed may not be stored yet.
    for line in desk.findChildren(SavingLine):
        line.flush()
    for text in desk.findChildren(SavingText):
        text.flush()
    if desk.session.dossier:
        ReportDialog(desk, desk.session.dossier.id).open()


class ReportDialog(dialogs.FormDialog):
    """What is typed here is kept for the same papers, even on Cancel."""

    def __init__(self, desk: Desk, paper: str) -> None:
        super().__init__(desk, "Report", "Save as…")
        self._desk, self._workspace = desk, desk.session.workspace
        self._papers: list[str] = []
        self._opening = ("", "", "")
        selected, everything = desk.papers.library.selected(), overview.find(self._workspace)
        self._scopes, scopes = {"this": [paper]}, {"this": "This paper"}
        if len(selected) > 1:
            self._scopes["selected"] = selected
            scopes["selected"] = f"The {len(selected):,} selected papers"
        if 1 < len(everything) <= MAX_PAPERS:
            self._scopes["all"] = overview.ids(self._workspace, everything)
            scopes["all"] = f"All {len(everything):,} papers"
        self.scope = Select("Papers", scopes, "selected")
        contents = {False: "Everything", True: "The Reproducibility Challenge’s summary"}
        self.summary, self.format = Select("Content", contents), Select("Format", _FORMATS)
        self.anonymous = QCheckBox("Anonymous: leave out our names, links and messages")
        self.title = QLineEdit(placeholderText="Optional")
        self.introduction = text_box("Introduction", lines=5, placeholder="Optional")
        self.conclusions = text_box("Conclusions", lines=5, placeholder="Optional")
        self.add("Papers", self.scope)
        self.add("Format", self.format)
        self.add("Content", self.summary)
        self.add("", self.anonymous)
        self.add("Title", self.title)
        self.add("Introduction", self.introduction)
        self.add("Conclusions", self.conclusions)
        self.setMinimumWidth(600)
        self.scope.activated.connect(self._show_cover)
        self.format.activated.connect(self._adapt)
        self.rejected.connect(self._keep_cover)
        self._show_cover()

    def save(self) -> None:
        self._keep_cover(always=True)
        desk, papers, kind = self._desk, self._papers, self.format.value
        options = {"summary": self.summary.value, "anonymous": self.anonymous.isChecked()}
        # The bare title is what the paper's own PDF is often called.
        about = "" if papers[1:] else f"Report on {self._workspace.title(papers[0])}"
        words = " ".join(re.findall(r"[\w+-]+", self.title.text() or about))
        name = next(iter(textwrap.wrap(words, 60, break_on_hyphens=False)), "Report")
        name += " (anonymous)" * options["anonymous"]
        self.finished.connect(
            lambda: dialogs.pick_new_file(
                desk,
                "Save the report",
                f"{name}.{kind}",
                f"{_FORMATS[kind]} (*.{kind})",
                lambda path: write(desk, path, papers, **options),
            )
        )

    @property
    def _texts(self) -> tuple[str, str, str]:
        boxes = self.introduction.toPlainText(), self.conclusions.toPlainText()
        return self.title.text().strip(), *boxes

    def _show_cover(self) -> None:
        self._keep_cover()
        self._papers = self._scopes[self.scope.value]
        cover = cover_for(self._workspace, self._papers, nearest=True)
        self.title.setText(cover.title)
        self.introduction.setPlainText(cover.introduction)
        self.conclusions.setPlainText(cover.conclusions)
        self._opening = self._texts

    def _keep_cover(self, always: bool = False) -> None:
        if always or self._texts != self._opening:
            texts = dict(zip(("title", "introduction", "conclusions"), self._texts, strict=True))
            self._desk.session.do(save_cover, papers=self._papers, **texts)

    def _adapt(self) -> None:
        for field in (self.summary, self.title, self.introduction, self.conclusions):
            field.setEnabled(self.format.value != "tex")


def write(desk: Desk, path: Path, papers: list[str], **options: bool) -> None:
    workspace = desk.session.workspace

    def show() -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))
        desk.set_banner("report")

    def written(notice: str) -> None:
        check = "Before you send it, check that no image or turn of phrase gives you away."
        text = " ".join(filter(None, (f"Saved {path.name}.", notice, check * options["anonymous"])))
        desk.announce("report", text, {"Open": show})

    source = {"database": workspace.database, "me": workspace.me, "today": workspace.clock.today()}
    arguments = {**source, "path": path, "papers": papers, **options}
    desk.session.jobs.in_process("Writing the report", _WRITE, arguments, written, lane="plots")
