"""Checking MLI-2, 3 and 6 by computing them from a table of predictions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit
from shiboken6 import isValid

from reprodesk.common.errors import InputError, ReproDeskError, explain
from reprodesk.common.results import Result, format_cell
from reprodesk.exchange.claim_cells import direction_of, name_runs, number
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.gui import tables
from reprodesk.gui.claims.parts import ResultsDialog
from reprodesk.gui.desk import Desk
from reprodesk.gui.jobs import Failed
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, label, named, panel, say
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.results import ResultsView, expect_plots
from reprodesk.review.claim import Claim, spelling
from reprodesk.review.logbook import Logbook
from reprodesk.study.metrics.uses import ITEMS, on_scale_of
from reprodesk.workspace.actions.claims import save_claims

_MODULE = "reprodesk.exchange.predictions"
_TASKS = {
    "scores": "A score for one of two classes",
    "classes": "A class",
    "values": "A number (regression)",
}
_COSTS = ("True positive", "False positive", "True negative", "False negative")


def choose_table(desk: Desk) -> None:
    def read(paths: list[Path]) -> None:
        def ask(preview: dict[str, Any]) -> None:
            PredictionsDialog(desk, paths[0], **preview).open()

        desk.session.jobs.in_process("Reading", f"{_MODULE}:preview", {"path": paths[0]}, ask)
        expect_plots(desk.session)

    dialogs.pick_files(desk, "A table of true labels and predictions", tables.FILTER, read)


class PredictionsDialog(dialogs.FormDialog):
    """It stays open while the work runs, so that a mistake can be put right."""

    def __init__(
        self,
        desk: Desk,
        path: Path,
        columns: dict[str, list[str]],
        truth: str | None,
        predicted: str | None,
        task: str,
    ) -> None:
        super().__init__(desk, "Check a model’s predictions", "Compute", f"From {path.name}")
        self._desk, self._path, self._columns = desk, path, columns
        names = {column: column[:60] for column in columns}
        self.truth = Select("True label", names, truth)
        self.predicted = Select("Prediction", names, predicted or list(names)[-1])
        self.task, self.positive = Select("It is", _TASKS, task), Select("Positive label")
        self.threshold = QLineEdit(placeholderText="0.5 for probabilities")
        self.decide = QCheckBox("Draw a decision curve from these costs")
        self.costs, grid = [], QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for at, name in enumerate(_COSTS):
            self.costs.append(named(QLineEdit(str(at % 2)), f"Cost of a {name.lower()}"))
            grid.addWidget(label(name), at // 2, at % 2 * 2)
            grid.addWidget(self.costs[-1], at // 2, at % 2 * 2 + 1)
        self._costs = panel(grid)
        self._costs.setEnabled(False)
        for select in (self.truth, self.predicted, self.task, self.positive):
            self.add(select.accessibleName(), select)
        self.add("Threshold", self.threshold)
        self.add("", self.decide)
        self.add("", self._costs)
        self.decide.toggled.connect(self._costs.setEnabled)
        self.truth.activated.connect(self._adapt)
        self.task.activated.connect(self._adapt)
        self._adapt()

    def accept(self) -> None:
        def start(options: TableOptions, failed: Failed) -> None:
            self._desk.session.jobs.in_process(
                "Checking the predictions",
                f"{_MODULE}:check_predictions",
                {**arguments, "options": options},
                self._computed,
                failed=failed,
            )

        say(self.problem, "")
        try:
            arguments = self._arguments()
        except InputError as error:
            self._refused(error)
        else:
            tables.read_then(self._desk, start, self._refused)

    def _arguments(self) -> dict[str, Any]:
        chosen = {name: getattr(self, name).value for name in ("truth", "predicted", "task")}
        if self.task.value == "scores":
            chosen["positive"] = self.positive.value or ""
            chosen["threshold"] = number(self.threshold.text())
            if self.decide.isChecked():
                chosen["costs"] = tuple(number(line.text()) or 0.0 for line in self.costs)
        return {"path": self._path, **chosen}

    def _adapt(self) -> None:
        labels = self._columns[self.truth.value]
        self.positive.offer(
            {name: name[:60] or "Choose…" for name in labels}, next(iter(labels), None)
        )
        for field in (self.positive, self.threshold, self.decide, self._costs):
            self.form.setRowVisible(field, self.task.value == "scores")
        self.adjustSize()

    def _refused(self, error: Exception) -> None:
        if isValid(self) and isinstance(error, ReproDeskError | OSError):
            say(self.problem, explain(error))
        else:
            self._desk.session.report(error)

    def _computed(self, results: list[Result]) -> None:
        if isValid(self):
            self.done(self.DialogCode.Accepted)
            CheckedDialog(self._desk, results).open()


class CheckedDialog(ResultsDialog):
    def __init__(self, desk: Desk, results: Sequence[Result]) -> None:
        view = ResultsView(desk.session, "", "", attachable=True)
        fill = button("Fill a claim…", self._fill)
        super().__init__(desk, "A model’s predictions", view, fill)
        self._desk, self.fill = desk, fill
        view.attach.setText("Attach to the checklist")
        view.list.currentRowChanged.connect(self._aim)
        view.show_results(results)
        dossier = desk.session.dossier
        fill.setEnabled(bool(dossier and dossier.attempt))
        fill.setToolTip("Enter a measure as a run of a claim, in the attempt on the paper in view")

    def _aim(self) -> None:
        if result := self.view.current:
            self.view.item = ITEMS[result.key]

    def _fill(self) -> None:
        dossier = self._desk.session.dossier
        if dossier and dossier.attempt:
            FillDialog(
                self, self._desk, Logbook(dossier, dossier.attempt), self.view.results[0]
            ).open()


class FillDialog(dialogs.FormDialog):
    def __init__(self, parent: ResultsDialog, desk: Desk, logbook: Logbook, result: Result) -> None:
        super().__init__(parent, "Fill a claim", "Add the run")
        self._session, self._attempt = desk.session, logbook.attempt
        self._claims = {c.id: c for c in logbook.all(Claim) if c.kind == "number"}
        self._values = {str(name): value for name, value in result.rows if isinstance(value, float)}
        measures = {name: f"{name}: {format_cell(value)}" for name, value in self._values.items()}
        self.measure, self.claim = Select("Measure", measures), Select("Claim")
        self.seed, self.entered = QLineEdit(placeholderText="Optional"), label(role="muted")
        self.add("Measure", self.measure)
        self.add("Claim", self.claim)
        self.add("Seed", self.seed)
        self.add("", self.entered)
        self.measure.activated.connect(self._offer)
        self.claim.activated.connect(self._preview)
        self._offer()

    @property
    def _value(self) -> float:
        claim, measure = self._claims.get(self.claim.value), self.measure.value
        return on_scale_of(claim.claimed if claim else None, measure, self._values[measure])

    def save(self) -> None:
        workspace, old = self._session.workspace, self._claims.get(self.claim.value)
        runs = name_runs([*(old.runs.items() if old else ()), (self.seed.text(), self._value)])
        if old:
            save_claims(workspace, attempt=self._attempt, changed=[(old, {"runs": runs})])
        else:
            metric = self.measure.value
            new = Claim(metric=metric, better=direction_of(metric) or "higher", runs=runs)
            save_claims(workspace, attempt=self._attempt, added=[new])
        self._session.said.emit(f"Added a run of {self._value:g}")

    def _offer(self) -> None:
        measure = spelling(self.measure.value)
        alike = (id for id, claim in self._claims.items() if spelling(claim.metric) == measure)
        names = {id: claim.name[:70] for id, claim in self._claims.items()}
        self.claim.offer({"": "A new claim", **names}, next(alike, ""))
        self._preview()

    def _preview(self) -> None:
        self.entered.setText(f"It is entered as {self._value:g}.")
