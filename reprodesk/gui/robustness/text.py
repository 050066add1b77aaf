"""The Text model tab."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from reprodesk.exchange.robustness_inputs import TextColumns
from reprodesk.exchange.robustness_workspace import PdfEntry, pdf_entries
from reprodesk.gui.robustness.columns import ColumnList, ColumnSelect, Headings
from reprodesk.gui.robustness.view import AnalysisView
from reprodesk.gui.session import Session
from reprodesk.gui.tables import FILTER
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, named
from reprodesk.gui.widgets.inputs import Select

_PICK, _REST = "pick", "rest"


class TextView(AnalysisView):
    MODULE = "text_model"

    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "Can the text alone tell what replicates?",
            "Choose a table of papers with their text and outcomes, or use this workspace’s PDFs "
            "and attempts. The data are audited first, and no paper is tested on itself.",
            "Audit and model",
        )
        self._from_workspace = False
        self.own = button("Our PDFs", self.use_workspace)
        self.own.setToolTip("Use this workspace’s PDFs and the outcomes of its attempts")
        self.buttons.addWidget(self.own)
        self.id = self.add(ColumnSelect("DOI or id", usual=("doi", "id")))
        self.outcome = self.add(ColumnSelect("Outcome", usual=("outcome", "label", "replicated")))
        self.texts = self.add(
            ColumnList("Text", 4, ("title", "abstract", "text"), numbers=False),
            "With none, there is only the audit",
        )
        self.subfield = self.add(
            ColumnSelect("Subfield", optional=True, usual=("subfield", "discipline"))
        )
        self.measures = self.add(
            ColumnList("Correlate the scores with", 3, numbers=True),
            "Numbers, such as sample size and p value",
        )
        self.new = self.add(Select("New papers to score"))
        self.success, self.failure = (
            self.add(
                named(QLineEdit(placeholderText=usual), f"Other words for {name}"),
                "Separate them with semicolons",
            )
            for name, usual in (("success", "yes; 1; successful"), ("failure", "no; 0; failed"))
        )
        self.setTabOrder(self.choose, self.own)
        self.new.activated.connect(lambda: self._pick_new() if self.new.value == _PICK else None)
        self._offer_new()

    def use(self, path: Path | None, name: str, headings: Headings) -> None:
        super().use(path, name, headings)
        self._from_workspace = path is None
        columns = self.id, self.outcome, self.texts, self.subfield, self.measures
        for field in (*columns, self.success, self.failure):
            self.show_field(field, not self._from_workspace)
        self._offer_new()

    def use_workspace(self) -> None:
        self.use(None, "This workspace’s PDFs and outcomes", {})

    def start(self) -> None:
        if self._from_workspace:
            gather = partial(pdf_entries, self.session.workspace, self.new.value == _REST)
            jobs = self.session.jobs
            self.watch(jobs.in_thread("Gathering papers", gather, self._model, failed=self.fail))
            return
        path = self.table
        columns = TextColumns(
            self.id.required,
            self.outcome.required,
            self.texts.ticked,
            self.subfield.value,
            self.measures.ticked,
            *(_words(line.text()) for line in (self.success, self.failure)),
        )
        self.run_on_table("text_model", path, columns=columns, new=self.new.value)

    def _model(self, rows: list[PdfEntry]) -> None:
        self.run("reprodesk.exchange.robustness_workspace:text_model", {"rows": rows})

    def _offer_new(self, path: Path | None = None) -> None:
        other = (
            {_REST: "Those with no outcome"} if self._from_workspace else {_PICK: "From a table…"}
        )
        self.new.offer({None: "None", **({path: path.name} if path else {}), **other})
        self.new.choose(path)

    def _pick_new(self) -> None:
        self._offer_new()  # which is how it stays if the dialog is cancelled
        dialogs.pick_files(self, "New papers", FILTER, lambda paths: self._offer_new(paths[0]))


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(";") if word.strip()]
