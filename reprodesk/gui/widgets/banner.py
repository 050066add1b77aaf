"""A strip across the window, for news that needs an answer but should not interrupt."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame

from reprodesk.gui.widgets.basic import button, label, literal, row, styled


class Banner(QFrame):
    def __init__(self, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self.message = label(text, wrap=True)
        self.buttons = {name: button(literal(name), then) for name, then in answers.items()}
        layout = row(self.message, *self.buttons.values(), margins=(12, 4, 8, 4))
        layout.setStretch(0, 1)
        styled(self, "banner").setLayout(layout)
