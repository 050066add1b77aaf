"""The paper table's model. It holds row numbers, and fetches rows as they are painted."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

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
    "progress": ("Rated", "Questions answered, and below them MLI checklist items"),
    "chance": ("Chance", "The chance of reproducing it, counted from the first day of an attempt"),
    "seconds": ("Time", "Hands-on hours, without unattended compute or waiting"),
}
_PAGE = 64


def lines(row: overview.Row, column: int) -> tuple[str, str]:
    """A cell's main line and the smaller one below it."""
    if column == 0:
        states: dict[Any, str] = PAST_STATES
        tags = " ".join(f"#{tag}" for tag in row.tag_list)
        details = row.warning and f"⚠ {row.warning}", states.get(row.state), row.byline, tags
        return row.title, " · ".join(filter(None, details))
    if column == 1:
        return str(row.year or ""), ""
    if column == 2:
        checked = (
            f"{row.checked}/{len(bundled_checklists()['mli'].items)} MLI" if row.checked else ""
        )
        return f"{row.answered}/{len(UP_FRONT)}" if row.answered else "–", checked
    if column == 3:
        return ("–", "") if row.chance is None else (percent(row.chance), row.horizon)
    hours = row.seconds / 3600
    short = (
        f"{hours:,.0f} h"
        if hours >= 100
        else f"{hours:.1f} h"
        if hours >= 1
        else f"{hours * 60:.0f} min"
    )
    return short if row.seconds else "–", ""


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
        main, detail = lines(row, index.column())
        return main if role == Role.DisplayRole else tip(f"{main}\n{detail}".strip())


class TwoLines(QStyledItemDelegate):
    """Paints a cell as its two lines."""

    def __init__(self, model: PaperModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, row = theme.colours(), self._model.row(index.row())
        area: QRect = option.rect
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.tint))
            if index.column() == 0:
                painter.fillRect(area.x(), area.y(), 3, area.height(), QColor(colours.accent))
        if row is None:
            return
        inner = area.adjusted(0, 4, -6, -4) if index.column() else area.adjusted(10, 4, 0, -4)
        inner.setHeight(inner.height() // 2)
        small = QFont(option.font)
        small.setPointSizeF(small.pointSizeF() * 0.88)
        styles = (option.font, colours.text), (small, colours.muted)
        painter.save()
        for text, (font, colour) in zip(lines(row, index.column()), styles, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            text = " ".join(text[:300].split())
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, inner.width()
            )
            painter.drawText(inner, RIGHT if index.column() else LEFT, fitted)
            inner.translate(0, inner.height())
        painter.restore()
