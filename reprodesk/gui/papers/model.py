"""The paper table's model. It holds row numbers, and fetches rows as they are painted."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from reprodesk.common.words import percent
from reprodesk.gui import theme
from reprodesk.gui.widgets.basic import tip
from reprodesk.gui.widgets.table import LEFT, RIGHT, TOP, Index, Role
from reprodesk.review.checklist import bundled_checklists
from reprodesk.review.past_attempt import PAST_STATES
from reprodesk.review.rubric import UP_FRONT
from reprodesk.workspace import overview
from reprodesk.workspace.reader import Reader

COLUMNS: dict[overview.Order, tuple[str, str]] = {
    "title": ("Paper", ""),
    "year": ("Year", ""),
    "progress": ("Rated", "Questions answered"),
    "chance": ("Chance", "The chance of reproducing it, counted from the first day of an attempt"),
    "seconds": ("Time", "Hands-on hours, without unattended compute or waiting"),
}
_PAGE = 64


def _details(row: overview.Row) -> str:
    states: dict[Any, str] = PAST_STATES
    tags = " ".join(f"#{tag}" for tag in row.tag_list)
    details = row.warning and f"⚠ {row.warning}", states.get(row.state), row.byline, tags
    return " · ".join(filter(None, details))


def _checked(row: overview.Row) -> str:
    return f"{row.checked}/{len(bundled_checklists()['mli'].items)} MLI" if row.checked else ""


def _cell(row: overview.Row, column: int) -> str:
    if column == 0:
        return row.title
    if column == 1:
        return str(row.year or "")
    if column == 2:
        return f"{row.answered}/{len(UP_FRONT)}" if row.answered else "–"
    if column == 3:
        return "–" if row.chance is None else f"{percent(row.chance)} {row.horizon}"
    hours = row.seconds / 3600
    if hours >= 1:
        return f"{hours:,.{0 if hours >= 100 else 1}f} h"
    return f"{hours * 60:.0f} min" if hours else "–"


class PaperModel(QAbstractTableModel):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.numbers: list[int] = []
        self._reader = reader
        self._rows: dict[int, overview.Row] = {}

    def show_numbers(self, numbers: list[int]) -> None:
        self.beginResetModel()
        self.numbers, self._rows = numbers, {}
        self.endResetModel()

    def forget_rows(self) -> None:
        self._rows = {}

    def row(self, position: int) -> overview.Row | None:
        number = self.numbers[position]
        if number not in self._rows:
            self._rows |= overview.rows(self._reader, self.numbers[position : position + _PAGE])
        return self._rows.get(number)

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.numbers)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title, meaning = list(COLUMNS.values())[section]
        data: dict[int, Any] = {
            Role.DisplayRole: title,
            Role.ToolTipRole: meaning,
            Role.TextAlignmentRole: RIGHT if section else LEFT,
        }
        return data.get(role)

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole) or not (row := self.row(index.row())):
            return None
        if role == Role.DisplayRole:
            return _cell(row, index.column())
        return tip("\n".join(filter(None, (row.title, _details(row), _checked(row)))))


class TwoLines(QStyledItemDelegate):
    """Paints the title across the whole row, and each column's own text below it."""

    def __init__(self, model: PaperModel, view: QTableView) -> None:
        super().__init__(model)
        self._model, self._view = model, view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, row, column = theme.colours(), self._model.row(index.row()), index.column()
        area: QRect = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.tint))
            if column == 0:
                painter.fillRect(area.x(), area.y(), 3, area.height(), QColor(colours.accent))
        if row is None:
            return
        small = QFont(option.font)
        small.setPointSizeF(small.pointSizeF() * 0.88)
        top = QRect(10, area.y() + 4, self._view.viewport().width() - 16, area.height() // 2 - 4)
        below = area.adjusted(0 if column else 10, area.height() // 2, -6, -4)
        painter.save()
        painter.setClipRect(area)  # each cell paints its share of the top line
        if checked := _checked(row):
            top.setRight(_write(painter, top, checked, small, colours.muted, RIGHT).left() - 8)
        _write(painter, top, row.title, option.font, colours.text, LEFT)
        if column:
            _write(painter, below, _cell(row, column), small, colours.text, RIGHT)
        else:
            _write(painter, below, _details(row), small, colours.muted, LEFT)
        painter.restore()


def _write(
    painter: QPainter, area: QRect, text: str, font: QFont, colour: str, side: Qt.AlignmentFlag
) -> QRect:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    text = " ".join(text[:300].split())
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    return painter.drawText(area, side, fitted)
