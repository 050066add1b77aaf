"""One claim in full, and the tolerance."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from reprodesk.common.errors import InputError
from reprodesk.exchange.claim_cells import direction_of, number, typed_fields
from reprodesk.gui.claims.grid import FIELDS, typed_text
from reprodesk.gui.claims.parts import tick_box
from reprodesk.gui.widgets.basic import label, named, row
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.claim import KINDS, VERDICTS, Claim, spelling
from reprodesk.review.comparison import tolerance_for
from reprodesk.review.logbook import Logbook
from reprodesk.workspace.actions.claims import save_claims, set_tolerance
from reprodesk.workspace.workspace import Workspace

_HINTS = {"claimed": "89.9, or 89.9 ± 0.3 (n = 10)", "runs": "89.1; 89.4, or 42=89.1; 43=89.4"}


class ClaimDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, logbook: Logbook, claim: Claim | None
    ) -> None:
        super().__init__(parent, "Claim" if claim else "Add a claim")
        self._workspace, self._attempt, self._claim = workspace, logbook.attempt, claim
        self._known = {spelling(c.metric): c.better for c in logbook.all(Claim) if c.metric}
        shown = claim or Claim()
        self.kind = Select("Kind", KINDS, shown.kind)
        self.texts = {
            field: named(QLineEdit(typed_text(shown, name)), name) for name, field in FIELDS.items()
        }
        for field, hint in _HINTS.items():
            self.texts[field].setPlaceholderText(hint)
        ways = {"higher": "Higher is better", "lower": "Lower is better"}
        self.better = Select("Direction", ways, shown.better)
        self.baseline = tick_box("A baseline", shown.baseline)
        self.reduced = tick_box("We ran it on a reduced budget", shown.reduced)
        self.verdict = Select("Verdict", {"": "By the rules", **VERDICTS}, shown.decided or "")
        self.note, self._metric = QLineEdit(shown.note), label("Metric")
        self.add("Kind", self.kind)
        self.add("Data set", self.texts["dataset"])
        self.add("Method", row(self.texts["method"], self.baseline))
        self.add("Setting", self.texts["setting"])
        self.form.addRow(self._metric, row(self.texts["metric"], self.better))
        self.add("Claimed", self.texts["claimed"])
        self.add("Our runs", self.texts["runs"])
        self.add("", self.reduced)
        self.add("Verdict", self.verdict)
        self.add("Note", self.note)
        self.setMinimumWidth(520)
        self.kind.currentIndexChanged.connect(self._adapt)
        self.texts["metric"].textEdited.connect(self._point)
        self._adapt()

    def save(self) -> None:
        fields = typed_fields({field: line.text() for field, line in self.texts.items()})
        if self.kind.value != "number" or "kind" not in fields:
            fields["kind"] = self.kind.value
        fields |= {
            "better": self.better.value,
            "baseline": self.baseline.isChecked(),
            "reduced": self.reduced.isChecked(),
            "decided": self.verdict.value or None,
            "note": self.note.text().strip(),
        }
        if self._claim:
            save_claims(self._workspace, attempt=self._attempt, changed=[(self._claim, fields)])
        elif fields["metric"] or fields["dataset"]:
            save_claims(self._workspace, attempt=self._attempt, added=[replace(Claim(), **fields)])
        else:
            raise InputError("Say what is claimed: give a metric or a data set")

    def _adapt(self) -> None:
        numeric = self.kind.value != "qualitative"
        self._metric.setText("Metric" if numeric else "Claim")
        self.better.setVisible(numeric)
        for field in _HINTS:
            self.form.setRowVisible(self.texts[field], numeric)

    def _point(self, metric: str) -> None:
        if better := direction_of(metric, self._known):
            self.better.choose(better)


class ToleranceDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, logbook: Logbook) -> None:
        intro = (
            "How much worse than claimed may a result be, and still confirm it? Set this before "
            "you see results: the report lists every change, and says if it came after them."
        )
        super().__init__(parent, "Tolerance", "Set", intro)
        self._workspace, self._logbook = workspace, logbook
        metrics = {
            spelling(c.metric): c.metric for c in logbook.all(Claim) if c.kind != "qualitative"
        }
        options = {"": "Every metric without its own", **{m: m[:50] for m in metrics.values() if m}}
        self.scope, self.amount = Select("Applies to", options), named(QLineEdit(), "Amount")
        units = {
            "percent": "percent of the claimed value",
            "points": "points, in the metric’s units",
        }
        self.unit = Select("Unit", units)
        self.add("Applies to", self.scope)
        self.add("Tolerance", row(self.amount, self.unit))
        if history := logbook.tolerance_history:
            self.form.addRow(label("\n".join(history[-8:]), "small", wrap=True))
        self.scope.activated.connect(self._show_current)
        self._show_current()

    def save(self) -> None:
        amount = number(self.amount.text())
        if amount is None or amount < 0:
            raise InputError("Give a tolerance of zero or more")
        set_tolerance(
            self._workspace,
            attempt=self._logbook.attempt,
            amount=amount,
            unit="percent" if "%" in self.amount.text() else self.unit.value,
            metric=self.scope.value,
        )

    def _show_current(self) -> None:
        tolerance = tolerance_for(self.scope.value, self._logbook.tolerances)
        self.amount.setText(f"{tolerance.amount:g}")
        self.unit.choose(tolerance.unit)
