"""The claims of an attempt, edited like a spreadsheet. The last row starts a new one."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QStyledItemDelegate, QTableView, QWidget

from reprodesk.exchange.claim_cells import typed_claimed, typed_runs
from reprodesk.exchange.report.document import shares
from reprodesk.gui import theme
from reprodesk.gui.widgets.basic import named, tip
from reprodesk.gui.widgets.table import LEFT, RIGHT, TOP, Index, Role
from reprodesk.review.claim import Claim
from reprodesk.review.comparison import Comparison
from reprodesk.study.claim_results import NUMERIC, claim_cells

#: The field that each editable column sets.
FIELDS = {
    "Data set": "dataset",
    "Method": "method",
    "Setting": "setting",
    "Metric": "metric",
    "Claimed": "claimed",
    "Reproduced": "runs",
}
COLUMNS = (*FIELDS, "95% interval", "Gap", "Gap %", "Verdict")
_TIPS = {
    "Claimed": "The paper’s value, as in 89.9 or 89.9 ± 0.3 (n = 10)",
    "Reproduced": "Our runs, as in 89.1; 89.4, or by seed, as in 42=89.1; 43=89.4",
    "Gap": "Positive where the reproduction is worse",
}
_WIDE = 760  # pixels from which every column has room
_Key = Qt.Key
_DISPLAY, _EDIT, _TIP = Role.DisplayRole, Role.EditRole, Role.ToolTipRole
_ALIGNMENT, _COLOUR = Role.TextAlignmentRole, Role.ForegroundRole
_ROLES = {_DISPLAY, _EDIT, _TIP, _ALIGNMENT, _COLOUR}


class ClaimsModel(QAbstractTableModel):
    #: The row, and the text typed for each field.
    typed = Signal(int, dict)

    def __init__(self) -> None:
        super().__init__()
        self.comparisons: Sequence[Comparison] = ()
        self.wide = False

    def show_comparisons(self, comparisons: Sequence[Comparison]) -> None:
        """It resets only if rows have gone or moved, since that loses the cursor."""
        old, common = self.comparisons, min(len(self.comparisons), len(comparisons))
        if len(comparisons) < len(old) or any(
            a.claim.id != b.claim.id for a, b in zip(old, comparisons, strict=False)
        ):
            self.beginResetModel()
            self.comparisons = comparisons
            self.endResetModel()
            return
        changed = [at for at in range(common) if old[at] != comparisons[at]]
        if len(comparisons) > len(old):
            # The blank row becomes the first new claim, so that the cursor stays on it.
            self.beginInsertRows(TOP, len(old) + 1, len(comparisons))
            self.comparisons = comparisons
            self.endInsertRows()
            changed.append(len(old))
        self.comparisons = comparisons
        if changed:
            self.dataChanged.emit(
                self.index(changed[0], 0), self.index(changed[-1], len(COLUMNS) - 1)
            )

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.comparisons) + 1

    def columnCount(self, parent: Index = TOP) -> int:
        return len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() < len(FIELDS) else flags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        name = COLUMNS[section]
        if role == _ALIGNMENT:
            return RIGHT if name in NUMERIC else LEFT
        if role == _DISPLAY:
            return "Ours" if name == "Reproduced" and not self.wide else name
        return _TIPS.get(name) if role == _TIP else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _ROLES:
            return None
        name = COLUMNS[index.column()]
        if role == _ALIGNMENT:
            return RIGHT if name in NUMERIC else LEFT
        if index.row() == len(self.comparisons):
            if role == _COLOUR:
                return QColor(theme.colours().muted)
            return "New claim" if role == _DISPLAY and name == "Data set" else None
        each = self.comparisons[index.row()]
        if role == _COLOUR:
            alert = name == "Verdict" and (each.warnings or each.verdict == "not_confirmed")
            return QColor(theme.colours().warning) if alert else None
        if role == _EDIT:
            return typed_text(each.claim, name) if name in FIELDS else None
        if role == _TIP:
            return tip(
                " ".join((str(each), *each.warnings))
                if name == "Verdict"
                else claim_cells(each)[name]
            )
        return self.texts(each)[name]

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if value != (self.data(index, _EDIT) or ""):
            self.typed.emit(index.row(), {FIELDS[COLUMNS[index.column()]]: value})
        return True

    def texts(self, each: Comparison) -> dict[str, str]:
        cells = claim_cells(each)
        if not self.wide:  # the spread and n are in the line beneath the grid
            cells |= {name: cells[name].partition(" ")[0] for name in ("Claimed", "Reproduced")}
        return cells | {"Verdict": "! " * bool(each.warnings) + cells["Verdict"]}


def typed_text(claim: Claim, column: str) -> str:
    if column in ("Claimed", "Reproduced"):
        return typed_claimed(claim) if column == "Claimed" else typed_runs(claim)
    return str(getattr(claim, FIELDS[column]))


class _Cell(QStyledItemDelegate):
    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """A colleague's change must not replace what is being typed."""
        if not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)


class ClaimsGrid(QTableView):
    pasted = Signal(str)
    details_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.claims = ClaimsModel()
        self.claims.setParent(self)
        named(self, "Claims").setModel(self.claims)
        self.setItemDelegate(_Cell(self))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setHighlightSections(False)
        self.doubleClicked.connect(self._open_details)

    @property
    def selected(self) -> list[Comparison]:
        ranges = self.selectionModel().selection()
        spans = [ranges.at(at) for at in range(ranges.count())]
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        return [self.claims.comparisons[at] for at in rows if at < len(self.claims.comparisons)]

    @property
    def fields_from_cursor(self) -> list[str]:
        start = max(self.currentIndex().column(), 0)
        fields = list(enumerate(FIELDS.values()))[start:]
        return [field for at, field in fields if not self.isColumnHidden(at)]

    def finish_editing(self) -> None:
        if self.state() == QTableView.State.EditingState:
            self.setCurrentIndex(QModelIndex())

    def fit(self) -> None:
        """Share the width. Where it is narrow, columns that say nothing make room."""
        model, measure = self.claims, self.fontMetrics().horizontalAdvance
        model.wide = self.width() >= _WIDE
        rows = [model.texts(each) for each in model.comparisons[:60]]
        natural = {}
        for at, name in enumerate(COLUMNS):
            texts = {cells[name] for cells in rows}
            unused = len(model.comparisons) > 2 and name in ("Method", "Setting")
            unused = unused and not any(getattr(c.claim, FIELDS[name]) for c in model.comparisons)
            extra = name in ("95% interval", "Gap %")
            self.setColumnHidden(at, not model.wide and (unused or extra))
            if not self.isColumnHidden(at):
                texts |= {model.headerData(at, Qt.Orientation.Horizontal, _DISPLAY)}
                natural[at] = max(map(measure, texts | {"" if at else "New claim"})) + 12
        widths = shares(list(natural.values()), self.viewport().width())
        for at, width in zip(natural, widths, strict=True):
            self.setColumnWidth(at, int(width))

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish_editing()
        super().hideEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def event(self, event: QEvent) -> bool:
        # The window would take Ctrl+V for an import, and F2 for the paper's details.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and (event.matches(QKeySequence.StandardKey.Paste) or event.key() == _Key.Key_F2)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, editing = self.currentIndex(), self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit(QApplication.clipboard().text())
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter) and index.isValid() and not editing:
            if index.column() < len(FIELDS):
                self.edit(index)
            self._open_details(index)
        elif event.key() == _Key.Key_Delete and 0 <= index.column() < len(FIELDS):
            self.claims.setData(index, "")
        else:
            super().keyPressEvent(event)

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab from a row's last editable cell goes on to the next row."""
        index = super().moveCursor(action, modifiers)
        if action == QTableView.CursorAction.MoveNext and index.column() >= len(FIELDS):
            return self.claims.index(min(index.row() + 1, len(self.claims.comparisons)), 0)
        return index

    def _open_details(self, index: QModelIndex) -> None:
        if index.column() >= len(FIELDS):
            self.details_wanted.emit()
