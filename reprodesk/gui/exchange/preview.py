"""The preview of a table, where the user corrects its columns and the spellings of answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from reprodesk.common.results import Cell
from reprodesk.common.words import count
from reprodesk.exchange.importing import mapping
from reprodesk.exchange.importing.preview import Preview
from reprodesk.exchange.importing.study import question_at
from reprodesk.exchange.importing.tables import check
from reprodesk.gui.session import Session
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import OneLine, column, label, named, panel, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.table import CellTable

_UNUSED, _SKIP, _BLANK = "Not imported", "Skip these rows", "Unanswered"
_TARGETS = {"": _UNUSED, **mapping.TARGETS}


class PreviewDialog(dialogs.FormDialog):
    def __init__(
        self, parent: QWidget, session: Session, preview: Preview, then: Callable[[Preview], object]
    ) -> None:
        super().__init__(parent, "Import a table", "Import")
        self._session, self._preview = session, preview
        self._table, self._choices = preview.mapped.table, preview.mapped.choices
        self._spellings: list[tuple[str, str]] = []  # target and spelling, by row
        self.summary, self._column_name, self._spelling_name = OneLine(), OneLine(), OneLine()
        self.columns, self.spellings = CellTable("Columns", 1), CellTable("Spellings", 1)
        self.target = Select("Import this column as", _TARGETS)
        self.meaning = Select("This spelling means")
        self.reviewer = named(QLineEdit(), "Reviewer, where a row names none")
        self.reviewer.setPlaceholderText(session.workspace.my_name or "You")
        for field in (self.target, self.meaning, self.reviewer):
            field.setFixedWidth(300)
        self.target.setMaxVisibleItems(20)
        self.spellings.setFixedHeight(5 * self.spellings.verticalHeader().defaultSectionSize() + 8)

        self._spelling_part = panel(
            column(
                label("These spellings are not among the answers. Say what each means.", "muted"),
                self.spellings,
                row(None, self._spelling_name, self.meaning),
            )
        )
        self._reviewer_part = panel(
            row(None, label("Where a row names no reviewer, it is the work of"), self.reviewer)
        )
        body = column(
            self.summary,
            label("Choose a column to correct it. Corrections are remembered.", "muted"),
            self.columns,
            row(None, self._column_name, self.target),
            self._spelling_part,
            self._reviewer_part,
            spacing=8,
        )
        body.setStretchFactor(self.columns, 1)
        self.columns.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.form.addRow(body)
        order = self.columns, self.target, self.spellings, self.meaning, self.reviewer, self.confirm
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self.resize(880, 640)

        self.columns.selectionModel().selectionChanged.connect(self._show_column)
        self.spellings.selectionModel().selectionChanged.connect(self._show_spelling)
        self.target.activated.connect(self._choose_target)
        self.meaning.activated.connect(self._choose_meaning)
        self.accepted.connect(lambda: then(self._preview))
        self._show(preview)
        self.columns.setFocus()

    def save(self) -> None:
        check(self._table, self._choices)
        reviewer = self.reviewer.text()
        mapped = replace(self._preview.mapped, choices=self._choices, reviewer=reviewer)
        self._preview = replace(self._preview, mapped=mapped)

    def _choose_target(self) -> None:
        name = self._table.columns[self.columns.current or 0]
        target = self.target.value
        # Picking a target takes it from the column that had it.
        held = {c: t for c, t in self._choices.columns.items() if c != name and t != target}
        self._choose(replace(self._choices, columns=held | ({name: target} if target else {})))

    def _choose_meaning(self) -> None:
        target, spelling = self._spellings[self.spellings.current or 0]
        spellings = self._choices.spellings
        known = {s: answer for s, answer in spellings.get(target, {}).items() if s != spelling}
        if self.meaning.value != _SKIP:
            known[spelling] = self.meaning.value
        self._choices = replace(self._choices, spellings=spellings | {target: known})
        self._show(self._preview)

    def _choose(self, choices: mapping.Choices) -> None:
        self._choices, preview = choices, self._preview
        self._show(preview)
        jobs = self._session.jobs
        job = jobs.in_thread("", lambda _: preview.choosing(choices), self._show, key=Preview)
        self.finished.connect(lambda: job.cancel())

    def _show(self, preview: Preview) -> None:
        self._preview, choices = preview, self._choices
        self.problem.hide()
        self.summary.setText(preview.summary)
        _fill(
            self.columns,
            ("Column", "Examples", "Imported as"),
            [
                (name, examples, _TARGETS[choices.columns.get(name, "")])
                for name, examples in preview.examples.items()
            ],
        )
        columns = choices.by_target
        found = {t: seen for t, seen in preview.unfamiliar.items() if t in columns}
        self._spellings = [(t, s) for t, seen in found.items() for s, _ in seen.most_common(200)]
        _fill(
            self.spellings,
            ("Column", "Spelling", "Means"),
            [
                (columns[t], f"{s} ({count(found[t][s], 'row')})", self._meaning(t, s))
                for t, s in self._spellings
            ],
        )
        self._spelling_part.setVisible(bool(self._spellings))
        self._reviewer_part.setVisible(choices.is_study or choices.is_time_log)
        self._show_column()
        self._show_spelling()

    def _meanings(self, target: str) -> dict[str, str]:
        question = question_at(target)
        levels = {level.value: str(level) for level in question.choices} if question else {}
        return {_SKIP: _SKIP, "": _BLANK, **levels}

    def _meaning(self, target: str, spelling: str) -> str:
        chosen = self._choices.spellings.get(target, {}).get(spelling, _SKIP)
        return self._meanings(target).get(chosen, _SKIP)

    def _show_column(self) -> None:
        name = self._table.columns[self.columns.current or 0]
        self._column_name.setText(f"Import “{name[:50]}” as")
        self.target.offer(_TARGETS, self._choices.columns.get(name, ""))

    def _show_spelling(self) -> None:
        if self._spellings:
            target, spelling = self._spellings[self.spellings.current or 0]
            self._spelling_name.setText(f"“{spelling[:50]}” means")
            chosen = self._choices.spellings.get(target, {}).get(spelling, _SKIP)
            self.meaning.offer(self._meanings(target), chosen)


def _fill(table: CellTable, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    """Keeps the selected row."""
    current = table.current or 0
    table.show_rows(columns, rows)
    table.setColumnWidth(len(columns) - 1, 250)
    table.selectRow(min(current, len(rows) - 1))
