"""Controls that save as you go and work from the keyboard."""

from collections.abc import Callable, Collection, Mapping
from datetime import date
from typing import Any

from PySide6.QtCore import QDate, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPalette,
    QTextCharFormat,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QComboBox,
    QDateEdit,
    QDateTimeEdit,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from reprodesk.gui import theme
from reprodesk.gui.widgets.basic import literal, named, row, tip

_WIDEST_LIST = 560


class Choice(QFrame):
    """A row of options of which one or none is chosen. Choosing it again takes it back.

    A digit, or Y or N, chooses and moves on; arrows choose and stay; Backspace clears.
    """

    chosen = Signal(object)
    advanced = Signal()

    def __init__(self, name: str, options: Mapping[str, str], tips: Mapping[str, str] = {}) -> None:
        super().__init__()
        named(self, name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.value: str | None = None
        self.buttons: dict[str, QToolButton] = {}
        for number, (value, text) in enumerate(options.items(), 1):
            option = self.buttons[value] = named(QToolButton(), f"{name}: {text}")
            option.setText(literal(text))
            option.setCheckable(True)
            option.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            option.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            option.setToolTip(tip(f"{tips.get(value) or text} (key {number})"))
            option.clicked.connect(lambda _=False, value=value: self._clicked(value))
        self.setLayout(row(*self.buttons.values(), spacing=1))

    def show_value(self, value: str | None) -> None:
        self.value = value
        for option, button in self.buttons.items():
            button.setChecked(option == value)
        self.setAccessibleDescription(self.buttons[value].text() if value else "Unanswered")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        values, key = list(self.buttons), event.key()
        typed = {str(n): value for n, value in enumerate(values, 1)} | {"y": "Yes", "n": "No"}
        if typed.get(event.text().lower()) in values:
            self._choose(typed[event.text().lower()])
            self.advanced.emit()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            at = (
                values.index(self.value) + (1 if key == Qt.Key.Key_Right else -1)
                if self.value
                else 0
            )
            self._choose(values[min(max(at, 0), len(values) - 1)])
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._choose(None)
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.focusNextPrevChild(key == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def _clicked(self, value: str) -> None:
        self.setFocus()
        self._choose(None if value == self.value else value)

    def _choose(self, value: str | None) -> None:
        self.show_value(value)
        self.chosen.emit(value)


class Line(QLineEdit):
    """A line of text. Files that are dropped on it go to the window, and are not typed in."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        named(self, name).setPlaceholderText(placeholder)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.ignore()
        else:
            super().dragEnterEvent(event)


class SavingLine(Line):
    """Saves after a pause in typing and on leaving, always to what it was showing at the time."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self._subject: object = None
        self._save: Callable[[str], object] | None = None
        self._dirty = False
        self.pause = QTimer(self, singleShot=True, interval=800)
        self.pause.timeout.connect(self._paused)
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(self.flush)

    def show_value(self, subject: object, text: str, save: Callable[[str], object]) -> None:
        """Show the stored text about `subject`, unless the user is part-way through changing it."""
        if subject != self._subject:
            self.flush()
        self._subject, self._save = subject, save
        if not self._dirty and self.text() != text:
            self.setText(text)
            self.setCursorPosition(0)

    def flush(self) -> None:
        if self._dirty and self._save:
            self._dirty = False
            self._save(self.text())

    def event(self, event: QEvent) -> bool:
        # With nothing of its own to undo, it leaves the key to the window.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if not self._dirty and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                return False
        return super().event(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)

    def ready(self) -> bool:
        """Whether the text so far is worth saving while the user may still be typing."""
        return True

    def _edited(self) -> None:
        self._dirty = True
        self.pause.start()

    def _paused(self) -> None:
        if self.ready():
            self.flush()


class Select(QComboBox):
    """A drop-down of values with labels."""

    def __init__(self, name: str, options: Mapping[Any, str] = {}, value: object = None) -> None:
        super().__init__()
        named(self, name).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._values: list[Any] = []
        self.offer(options, value)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Mapping[Any, str], value: object = None) -> None:
        """Replace the options, without `activated`, keeping the choice unless one is given."""
        value = self.value if value is None else value
        if list(options.items()) != [(v, self.itemText(i)) for i, v in enumerate(self._values)]:
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(self._values.index(value) if value in options else 0)

    def choose(self, value: object) -> None:
        """As if the user had."""
        self.setCurrentIndex(self._values.index(value))
        self.activated.emit(self.currentIndex())

    def showPopup(self) -> None:
        """The list is as wide as its options, however narrow the box."""
        view = self.view()
        wanted = view.sizeHintForColumn(0) + view.verticalScrollBar().sizeHint().width()
        view.setMinimumWidth(min(wanted + 2 * view.frameWidth(), _WIDEST_LIST))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change its answers


class Ticks(QListWidget):
    """A list from which any number are chosen."""

    def __init__(self, name: str, options: Mapping[str, str], ticked: Collection[str] = ()) -> None:
        super().__init__()
        named(self, name).setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items = {key: QListWidgetItem(text, self) for key, text in options.items()}
        self.tick(ticked)
        self.setCurrentRow(0)

    @property
    def ticked(self) -> list[str]:
        return [k for k, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]

    def tick(self, keys: Collection[str]) -> None:
        for key, item in self._items.items():
            item.setCheckState(Qt.CheckState.Checked if key in keys else Qt.CheckState.Unchecked)


class DayEdit(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__(qdate(day))
        named(self, name).setCalendarPopup(True)
        self.setDisplayFormat("d MMM yyyy")

    @property
    def day(self) -> date:
        shown = self.date()
        return date(shown.year(), shown.month(), shown.day())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dress_calendar(self)  # only now, since it is slow to build
        super().mousePressEvent(event)


def dress_calendar(edit: QDateTimeEdit) -> None:
    """Qt's own has red weekends and black arrows in either theme, and no room for a sixth week."""
    calendar = edit.calendarWidget()
    if popup := calendar.parentWidget():
        popup.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        popup.setContentsMargins(1, 1, 1, 1)  # for its border
    for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(day, QTextCharFormat())
    for name, icon in (("prevmonth", "previous"), ("nextmonth", "next")):
        if arrow := calendar.findChild(QToolButton, f"qt_calendar_{name}"):
            arrow.setIcon(theme.icon(icon))
    if bar := calendar.findChild(QWidget, "qt_calendar_navigationbar"):
        bar.setBackgroundRole(QPalette.ColorRole.Window)
        text = f"QToolButton {{ color: {theme.colours().text} }}"
        bar.setStyleSheet(f"{text} QToolButton::menu-indicator {{ image: none }}")
    line = edit.fontMetrics().height()
    calendar.setMinimumSize(15 * line, 13 * line)


def qdate(day: date) -> QDate:
    return QDate(day.year, day.month, day.day)
