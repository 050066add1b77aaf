"""Asking which columns of a table hold the time and the outcome."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from reprodesk.common.errors import InputError
from reprodesk.exchange import study_source
from reprodesk.exchange.study_source import TIME_UNITS, Columns, Outline
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import label
from reprodesk.gui.widgets.inputs import Select
from reprodesk.study.attempts import FATES

_CHOOSE = {None: "Choose…"}


class ColumnsDialog(dialogs.FormDialog):
    def __init__(
        self,
        parent: QWidget,
        outline: Outline,
        known: Columns | None,
        then: Callable[[Columns], object],
    ) -> None:
        intro = "Say which columns hold each attempt’s time and outcome."
        super().__init__(parent, "Map the columns", "Study", intro)
        self._outline, self._then, self._known = outline, then, known
        timed = next(filter(study_source.unit_in, outline.headings), None)
        likely = (c for c, v in outline.outcomes.items() if all(map(study_source.likely_fate, v)))
        self.time = Select("Time", _options(outline.headings), known.time if known else timed)
        self.unit = Select("Unit", _CHOOSE | {unit: unit.capitalize() for unit in TIME_UNITS})
        self.outcome = Select(
            "Outcome",
            _options(list(outline.outcomes)),
            known.outcome if known else next(likely, None),
        )
        self.fates: dict[str, Select] = {}
        self._meanings = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        for select in (self.time, self.unit, self.outcome):
            self.add(select.accessibleName(), select)
        self.form.addRow(self._meanings)
        self.time.activated.connect(lambda: self._suggest_unit())
        self.outcome.activated.connect(lambda: self._list_outcomes())
        if known:
            self.unit.choose(known.unit)
        else:
            self._suggest_unit()
        self._list_outcomes()

    def save(self) -> None:
        for select in (self.time, self.unit, self.outcome):
            if select.value is None:
                raise InputError(f"Choose the {select.accessibleName().lower()}")
        if self.time.value == self.outcome.value:
            raise InputError("The time and the outcome need a column each")
        for outcome, select in self.fates.items():
            if select.value is None:
                raise InputError(f"Say what “{outcome[:60]}” means")
        fates = {outcome: select.value for outcome, select in self.fates.items()}
        self._then(Columns(self.time.value, self.outcome.value, self.unit.value, fates))

    def _suggest_unit(self) -> None:
        self.unit.choose(study_source.unit_in(self.time.value or ""))

    def _list_outcomes(self) -> None:
        while self._meanings.rowCount():
            self._meanings.removeRow(0)
        self.fates, previous = {}, self.outcome
        chosen = self._known.fates if self._known else {}
        for outcome in self._outline.outcomes.get(self.outcome.value, ()):
            fate = chosen.get(outcome) or study_source.likely_fate(outcome)
            select = self.fates[outcome] = Select(
                f"Meaning of {outcome}", {**_CHOOSE, **FATES}, fate
            )
            self._meanings.addRow(label(f"“{outcome[:50]}” means"), select)
            self.setTabOrder(previous, select)
            previous = select


def _options(headings: list[str]) -> dict[str | None, str]:
    return _CHOOSE | {heading: heading[:60] for heading in headings}
