"""Cards side by side, for choosing between two answers, values or papers."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from reprodesk.gui.widgets.basic import OneLine, column, label, panel, row, styled, tab_stops

_LONGEST = 1500  # characters of a colleague's text on a card


class Cards(QFrame):
    """A heading, cards side by side, and a row of controls."""

    def __init__(self, *controls: QWidget | None) -> None:
        super().__init__()
        self.heading, self._area = OneLine("strong"), QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setMinimumHeight(150)
        layout = column(self.heading, self._area, row(*controls), margins=(12, 8, 12, 10))
        layout.setStretch(1, 1)
        styled(self, "footer").setLayout(layout)
        self.cards: list[QFrame] = []
        self._controls = [c for c in controls if c and c.focusPolicy() & Qt.FocusPolicy.TabFocus]

    def show_cards(self, heading: str, cards: list[QFrame]) -> None:
        self.heading.setText(heading)
        self.cards, layout = cards, row(*cards, spacing=10)
        for position in range(len(cards)):
            layout.setStretch(position, 1)
        if old := self._area.takeWidget():
            old.deleteLater()  # later, since one of its buttons may have brought us here
        self._area.setWidget(panel(layout))
        for first, second in pairwise([*tab_stops(self._area), *self._controls]):
            self.setTabOrder(first, second)


def card(source: str, value: str, details: Sequence[str], *actions: QWidget) -> QFrame:
    """Whose it is, what it says, and what can be done with it."""
    texts = [label(value[:_LONGEST], "strong", wrap=True)]
    texts += [label(text[:_LONGEST], wrap=True) for text in details if text]
    name = OneLine("muted")
    name.setText(source)
    for text in texts:
        text.setMinimumWidth(120)  # or one long word would widen the page
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return panel(column(row(name, None, *actions), *texts, None, margins=10, spacing=4), "card")
