"""Labels, buttons and layouts. Qt reads "<b>" in a label as markup, so labels are made here."""

import html
import textwrap
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from reprodesk.gui import theme

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None stretches
Margins = int | tuple[int, int, int, int]


def styled(widget: W, role: str) -> W:
    """Roles are defined in resources/window.qss."""
    widget.setProperty("role", role)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = styled(QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    return made


def say(made: QLabel, text: str) -> None:
    """Set a label that takes no room when empty."""
    made.setText(text)
    made.setVisible(bool(text))


def tip(text: str) -> str:
    """Text for a tooltip, which wraps and stays text."""
    # Left to itself, Qt wraps even three words into a narrow column.
    lines = (textwrap.fill(line, 70) if line[70:] else line for line in text[:2000].splitlines())
    return text and f'<p style="white-space: pre">{html.escape(chr(10).join(lines))}</p>'


def literal(text: str) -> str:
    """Text for a button, menu or tab, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt leaves Enter to a dialog's default button, whichever has the focus.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object], role: str = "", icon: str = "") -> QPushButton:
    made = styled(_Button(text), role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    if icon:
        made.setIcon(theme.icon(icon, "on_accent" if role == "primary" else "text"))
    return made


def icon_button(icon: str, name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setToolTip(name)
    made.setAccessibleName(name)
    made.clicked.connect(lambda: clicked())
    return made


def named(widget: W, name: str) -> W:
    """Give a control its name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def accept_copy(event: QDropEvent) -> None:
    """Take a drag or drop. If it were taken as the move it may propose, its source would delete."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def tab_stops(parent: QWidget) -> list[QWidget]:
    """The controls inside a widget that Tab would visit, in its order."""
    stops, widget = [], parent.nextInFocusChain()
    while widget is not None and widget is not parent:
        usable = parent.isAncestorOf(widget) and widget.isVisibleTo(parent) and widget.isEnabled()
        if usable and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
            stops.append(widget)
        widget = widget.nextInFocusChain()
    return stops


def row(*parts: Part, margins: Margins = 0, spacing: int = 6) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, margins, spacing)


def column(*parts: Part, margins: Margins = 0, spacing: int = 6) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, margins, spacing)


def form_grid() -> QGridLayout:
    """Names in the first column, and controls that take the spare width in the second."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(3)
    grid.setColumnStretch(1, 1)
    return grid


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(layout, "surface"))
    return area


def empty_state(title: str, text: str, *buttons: QWidget) -> QFrame:
    """What a view with nothing in it says to do next."""
    heading, body = label(title, "title", wrap=True), label(text, "muted", wrap=True)
    for made in (heading, body):
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    middle = panel(column(None, heading, body, row(None, *buttons, None), None, spacing=10))
    middle.setMaximumWidth(560)
    layout = row(None, middle, None, margins=32, spacing=0)
    layout.setStretch(1, 100)
    return panel(layout, "surface")


class OneLine(QLabel):
    """A label that shortens itself to fit, with the whole text as its tooltip."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def _fill(layout: L, parts: tuple[Part, ...], margins: Margins, spacing: int) -> L:
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
