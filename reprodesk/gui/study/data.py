"""Dialogs for getting Raff's file, and for mapping the columns of any other table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from reprodesk.common.errors import InputError
from reprodesk.exchange import study_source
from reprodesk.exchange.study_source import TIME_UNITS, Columns, Outline
from reprodesk.gui.session import Session
from reprodesk.gui.tables import FILTER
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import label
from reprodesk.gui.widgets.inputs import Select
from reprodesk.study.attempts import FATES

_CHOOSE = {None: "Choose…"}


def get_study_data(parent: QWidget, session: Session, then: Callable[[Path], object]) -> None:
    from reprodesk.exchange import study_download

    def download() -> None:
        session.jobs.in_thread("Downloading the study data", study_download.download, then)

    def choose(paths: list[Path]) -> None:
        session.jobs.in_thread("", lambda _: study_download.choose(paths[0]), then)

    dialogs.ask(
        parent,
        "Get Raff’s study data?",
        f"His table of 255 papers, {study_download.NAME}, has no licence, so ReproDesk cannot "
        "include it. Downloading fetches that one file from GitHub and checks its SHA-256. Nothing "
        "about your papers is sent. Please cite Raff (2021) if you use it.",
        {
            "Download": download,
            "Choose the file…": lambda: dialogs.pick_files(parent, "Raff’s file", FILTER, choose),
        },
    )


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
        self.unit.choose(known.unit) if known else self._suggest_unit()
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
