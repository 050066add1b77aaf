"""A read-only table of plain cells."""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any, cast

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from reprodesk.common.results import Cell, format_cell
from reprodesk.gui.widgets.basic import named, tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_WIDEST, _WIDEST_LAST = 380, 560  # the last column pushes no other aside
_SAMPLE = 200  # rows that decide where a column's decimal point goes
_NUMBER = re.compile(r"-?[\d,]+\.?(\d*)")


class RowTable(QTableView):
    """Whole-row selection and no grid. Tab leaves it; Home and End go to the first and last row."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name).setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With Ctrl they would leave the selection behind, out of sight, for Delete to act on.
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            held = event.modifiers() & ~Qt.KeyboardModifier.ControlModifier
            event = QKeyEvent(event.type(), event.key(), held)
        super().keyPressEvent(event)

    def moveCursor(self, action: QTableView.CursorAction, held: Qt.KeyboardModifier) -> QModelIndex:
        if action not in (action.MoveHome, action.MoveEnd):
            return super().moveCursor(action, held)
        row = 0 if action == action.MoveHome else self.model().rowCount() - 1
        return self.model().index(row, max(self.currentIndex().column(), 0))


class _Cells(QAbstractTableModel):
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        return self.columns[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = format_cell(self.cell(index.row(), index.column()))
        return text if role == Role.DisplayRole else tip(text) if len(text) > 20 else None

    def cell(self, row: int, column: int) -> Cell:
        return self.rows[row][column] if column < len(self.rows[row]) else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        sample = (self.cell(row, column) for row in range(min(len(self.rows), 5)))
        return RIGHT if any(type(cell) in (int, float) for cell in sample) else LEFT


class _Decimals(QStyledItemDelegate):
    """Lines figures up on their points, or 0.06502 looks larger than 0.1088."""

    places: Sequence[int] = ()

    def measure(self, rows: Sequence[Sequence[Cell]]) -> None:
        columns = zip_longest(*islice(rows, _SAMPLE))
        self.places = [max(_places(cell) or 0 for cell in column) for column in columns]

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        model, column = cast(_Cells, index.model()), index.column()
        most = self.places[column] if column < len(self.places) else 0
        if most and (places := _places(model.cell(index.row(), column))) is not None:
            point = "" if places else "\N{PUNCTUATION SPACE}"
            # Qt disregards spaces at the very end of a line.
            option.text += point + "\N{FIGURE SPACE}" * (most - places) + "\N{WORD JOINER}"


def _places(cell: Cell) -> int | None:
    """How many digits follow the point, if it is shown as a plain number."""
    if isinstance(cell, str) or not (plain := _NUMBER.fullmatch(format_cell(cell))):
        return None
    return len(plain[1])


class CellTable(RowTable):
    """`stretch` is the column that takes the spare width."""

    def __init__(self, name: str, stretch: int | None = None) -> None:
        super().__init__(name)
        self.cells, self._stretch = _Cells(self), stretch
        self._wanted: list[int] = []  # the width of each column's contents
        self._decimals = _Decimals(self)
        self.setModel(self.cells)
        self.setItemDelegate(self._decimals)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.horizontalHeader().setMinimumSectionSize(48)

    @property
    def current(self) -> int | None:
        """The selected row."""
        return next((index.row() for index in self.selectionModel().selectedRows()), None)

    def show_rows(self, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        if (columns, rows) == (self.cells.columns, self.cells.rows):
            return
        self.cells.beginResetModel()
        self.cells.columns, self.cells.rows = columns, rows
        self._decimals.measure(rows)
        self.cells.endResetModel()
        self.resizeColumnsToContents()
        self._wanted = [self.columnWidth(column) + 1 for column in range(len(columns))]
        self._fit()
        if self._stretch is not None and self._stretch < len(columns):
            self.horizontalHeader().setSectionResizeMode(
                self._stretch, QHeaderView.ResizeMode.Stretch
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._stretch is None and max(self._wanted, default=0) > _WIDEST:
            self._fit()

    def _fit(self) -> None:
        """Cut long columns short, except by what width there is to spare."""
        widths = [min(wanted, _WIDEST) for wanted in self._wanted]
        if widths:
            widths[-1] = min(self._wanted[-1], _WIDEST_LAST)
        spare = max(self.viewport().width() - sum(widths), 0) if self._stretch is None else 0
        for column, (width, wanted) in enumerate(zip(widths, self._wanted, strict=True)):
            extra = min(wanted - width, spare)
            spare -= extra
            self.setColumnWidth(column, width + extra)
