"""A strip across the window, for news that needs an answer but should not interrupt."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame

from reprodesk.gui.widgets.basic import button, label, literal, row, styled


class Banner(QFrame):
    def __init__(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.message = label(text, wrap=True)
        self.buttons = {name: button(literal(name), then) for name, then in answers.items()}
        layout = row(self.message, *self.buttons.values(), margins=(12, 4, 8, 4))
        layout.setStretch(0, 1)
        styled(self, "banner").setLayout(layout)


class News(Banner):
    """A banner that needs no answer. It presses its own Close once there was time to read it."""

    def __init__(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(text, answers)
        self.expiry = QTimer(self, interval=20_000)
        self.expiry.timeout.connect(self._expire)
        self.expiry.start()

    def _expire(self) -> None:
        in_use = self.underMouse() or any(each.hasFocus() for each in self.buttons.values())
        if self.isActiveWindow() and not (in_use or QApplication.activeModalWidget()):
            self.buttons["Close"].click()
