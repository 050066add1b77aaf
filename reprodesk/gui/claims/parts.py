"""Controls that the views of the Results tab share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QStackedWidget, QWidget

from reprodesk.exchange.report.document import one_line, shares
from reprodesk.gui.widgets.basic import Part, button, column, label, named, panel, row
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.gui.widgets.table import CellTable


def text_box(name: str, text: str = "", lines: int = 3, placeholder: str = "") -> QPlainTextEdit:
    box = named(QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder), name)
    box.setPlainText(text)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 18)
    return box


def tick_box(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box


class SavingText(QPlainTextEdit):
    """Saves after a pause in typing and on leaving, always to what it was showing at the time."""

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True)
        named(self, name)
        self._subject: object = None
        self._save: Callable[[str], object] | None = None
        # Each save puts the whole text in the log, so the pause is longer than a line's.
        self.pause = QTimer(self, singleShot=True, interval=2000)
        self.pause.timeout.connect(self.flush)
        self.textChanged.connect(self.pause.start)

    def show_value(self, subject: object, text: str, save: Callable[[str], object]) -> None:
        """Show the stored text about `subject`, unless the user is part-way through changing it."""
        moved = subject != self._subject
        if moved:
            self.flush()
        self._subject, self._save = subject, save
        if moved or (not self.document().isModified() and self.toPlainText() != text):
            self.setPlainText(text)

    def flush(self) -> None:
        if self.document().isModified() and self._save:
            self.document().setModified(False)
            self._save(self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.flush()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)


class _FittedTable(CellTable):
    """Its columns share the width, so that it never scrolls sideways."""

    def fit(self) -> None:
        header, columns = self.horizontalHeader(), range(len(self.cells.columns))
        natural = [
            max(self.sizeHintForColumn(at), header.sectionSizeHint(at)) + 8 for at in columns
        ]
        for at, width in enumerate(
            shares(natural, self.viewport().width(), 0.35) if natural else ()
        ):
            self.setColumnWidth(at, int(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class RecordList(QWidget):
    """A titled table of records, with links that add, edit and remove them."""

    def __init__(
        self,
        title: str,
        advice: str,
        adders: Mapping[str, Callable[[], object]],
        edit: Callable[[Any], object] | None,
        remove: Callable[[Any], object],
    ) -> None:
        super().__init__()
        self.records: Sequence[Any] = ()
        self.table, self._stack = _FittedTable(title), QStackedWidget()
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.setMinimumHeight(56)
        self.adders = {text: button(text, add, "link") for text, add in adders.items()}
        self.edit = button("Edit…", lambda: self._with_current(edit), "link")
        self.remove = button("Remove", lambda: self._with_current(remove), "link")
        links = [*self.adders.values(), self.edit, self.remove]
        for link in links:
            link.setAccessibleName(f"{title}: {link.text()}")
        self._stack.addWidget(panel(column(label(advice, "muted", wrap=True), None)))
        self._stack.addWidget(self.table)
        self.setLayout(column(row(label(title, "strong"), None, *links), self._stack, spacing=2))
        if edit is None:
            self.edit.hide()
        self.table.activated.connect(self.edit.click)
        self.table.selectionModel().selectionChanged.connect(self._enable)

    def show_records(
        self, records: Sequence[Any], columns: Sequence[str], rows: Sequence[Sequence[str]]
    ) -> None:
        """One is always selected: a new one, or else the same one, or else its neighbour."""
        at = self.table.current or 0
        before, ids = [record.id for record in self.records], [record.id for record in records]
        known = set(before)
        added = [id for id in ids if id not in known]
        wanted = added if len(added) == 1 else before[at : at + 1]
        at = next((ids.index(id) for id in wanted if id in ids), min(at, len(ids) - 1))
        self.records = records
        self._stack.setCurrentIndex(int(bool(records)))
        self.table.show_rows(columns, [list(map(one_line, cells)) for cells in rows])
        self.table.fit()
        self.table.selectRow(at)
        self._enable()

    def _enable(self) -> None:
        for link in (self.edit, self.remove):
            link.setEnabled(self.table.current is not None)

    def _with_current(self, act: Callable[[Any], object] | None) -> None:
        if act and (at := self.table.current) is not None:
            act(self.records[at])


class ResultsDialog(QDialog):
    """Results over the window, with `controls` beneath them."""

    def __init__(self, parent: QWidget, title: str, view: ResultsView, *controls: Part) -> None:
        super().__init__(parent)
        self.view = view
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        footer = row(*controls, None, button("Close", self.accept), margins=(12, 8, 12, 8))
        layout = column(view, panel(footer, "footer"), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(min(1240, parent.window().width() - 40), parent.window().height() - 50)
