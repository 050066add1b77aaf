"""The control for one question of the rubric."""

from PySide6.QtCore import QRectF, QRegularExpression, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import QWidget

from reprodesk.gui import theme
from reprodesk.gui.widgets.inputs import Choice, SavingLine
from reprodesk.pdf.suggestions import Suggestion
from reprodesk.review.rubric import Question


class ChosenAnswer(Choice):
    """A suggested option is outlined: solid if the extractor is confident, dashed if not."""

    returnPressed = Signal()

    def __init__(self, question: Question) -> None:
        super().__init__(question.label, *_options(question))
        self.suggestion: Suggestion | None = None

    def offer(self, suggestion: Suggestion | None) -> None:
        if suggestion != self.suggestion:
            self.suggestion = suggestion
            self.update()
        if suggestion and suggestion.value is not None:
            self.setAccessibleDescription(f"Unanswered. Enter accepts {suggestion.value}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.returnPressed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.suggestion and (option := self.buttons.get(str(self.suggestion.value))):
            _outline(self, QRectF(option.geometry()), self.suggestion)


def choice_for(question: Question) -> Choice:
    return Choice(question.label, *_options(question))


def definition(question: Question) -> str:
    """The question and the meaning of each level, with the key that chooses it."""
    levels = [f"{n}  {level}: {level.help}" for n, level in enumerate(question.levels, 1)]
    return "\n".join([question.help, *levels])


class TypedAnswer(SavingLine):
    def __init__(self, question: Question) -> None:
        super().__init__(question.label, "–")
        self._question = question
        self.suggestion: Suggestion | None = None
        if question.numeric:
            self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), self))
            self.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.setFixedWidth(64)

    def offer(self, suggestion: Suggestion | None) -> None:
        if suggestion != self.suggestion:
            self.suggestion, value = suggestion, suggestion.value if suggestion else None
            self.setPlaceholderText("–" if value is None else str(value))
            self.setAccessibleDescription("" if value is None else f"Enter accepts {value}")
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.suggestion and self.suggestion.value is not None and not self.text():
            _outline(self, QRectF(self.rect()).adjusted(2, 2, -2, -2), self.suggestion)

    def ready(self) -> bool:
        return not self._question.numeric or self._question.accepts(int(self.text() or -1))


def _options(question: Question) -> tuple[dict[str, str], dict[str, str]]:
    """Each level's name, and its meaning."""
    levels = question.choices
    return {each.value: str(each) for each in levels}, {each.value: each.help for each in levels}


def _outline(widget: QWidget, area: QRectF, suggestion: Suggestion) -> None:
    style = Qt.PenStyle.SolidLine if suggestion.confident else Qt.PenStyle.DashLine
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.colours().accent), 1, style))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
