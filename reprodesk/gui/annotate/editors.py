"""The control for one question of the rubric."""

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator

from reprodesk.gui.widgets.inputs import Choice, SavingLine
from reprodesk.review.rubric import Question


def choice_for(question: Question) -> Choice:
    options = {level.value: str(level) for level in question.choices}
    return Choice(question.label, options, {level.value: level.help for level in question.choices})


def definition(question: Question) -> str:
    """The question and the meaning of each level, with the key that chooses it."""
    levels = [f"{n}  {level}: {level.help}" for n, level in enumerate(question.levels, 1)]
    return "\n".join([question.help, *levels])


class TypedAnswer(SavingLine):
    def __init__(self, question: Question) -> None:
        super().__init__(question.label, "–")
        self._question = question
        if question.numeric:
            self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), self))
            self.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.setFixedWidth(64)

    def ready(self) -> bool:
        return not self._question.numeric or self._question.accepts(int(self.text() or -1))
