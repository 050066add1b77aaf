"""How the form speaks of suggestions."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel

from reprodesk.gui import theme
from reprodesk.gui.reader.state import PaperPdf
from reprodesk.gui.widgets.basic import button, label, row, say, styled, tip
from reprodesk.pdf.suggestions import Suggestion
from reprodesk.review.rating import Rating
from reprodesk.review.rubric import Question

_BEGAN = "Your answer began as a suggestion."


def standing(suggestion: Suggestion | None) -> str:
    if suggestion is None:
        return ""
    if suggestion.value is None:
        return "cannot tell"
    return "suggested" if suggestion.confident else "suggested, unsure"


def reason(question: Question, suggestion: Suggestion | None, rating: Rating) -> str:
    given, began = rating.answers.get(question.key), rating.suggested.get(question.key)
    if suggestion is None or (suggestion.value is None and given is not None):
        return _BEGAN if began else ""
    if suggestion.value is None:
        return suggestion.why
    value = question.show(suggestion.value)
    if given is None:
        sure = "" if suggestion.confident else " (unsure)"
        return f"Enter accepts {value}{sure}. {suggestion.why}"
    if began and given == suggestion.value:
        return f"Accepted as suggested. {suggestion.why}"
    return f"{_BEGAN if began else ''} Suggested: {value}. {suggestion.why}".strip()


class SuggestionBar(QFrame):
    def __init__(self, accept: Callable[[bool], object]) -> None:
        super().__init__()
        self.message = label(role="small", wrap=True)
        self.confident = button("", lambda: accept(False), "link")
        self.all = button("", lambda: accept(True), "link")
        self.confident.setToolTip("Those with a solid outline (Ctrl+Return)")
        self.all.setToolTip("The unsure ones too, which have a dashed outline (Alt+Return)")
        layout = row(self.message, self.confident, self.all, margins=(12, 3, 8, 3), spacing=8)
        layout.setStretch(0, 1)
        styled(self, "banner").setLayout(layout)

    def offer(self, suggestions: Mapping[str, Suggestion], pdf: PaperPdf) -> None:
        offered = [each for each in suggestions.values() if each.value is not None]
        confident = sum(each.confident for each in offered)
        message = ""
        if pdf.problem:
            message = f"Nothing read: {pdf.problem}."
        elif pdf.version and pdf.extraction is None:
            message, offered, confident = "Reading the PDF…", [], 0
        elif offered:
            message = "From the PDF" if pdf.extraction else "From the details"
        say(self.message, message)
        self.confident.setText(f"Accept {confident} confident")
        self.confident.setVisible(confident > 0)
        self.all.setText(f"Accept all {len(offered)}")
        self.all.setVisible(len(offered) > confident)
        self.setVisible(bool(message))


class Mark(QLabel):
    """One icon beside an answer, for the weightiest of what its tooltip lists."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(14)
        self._facts: list[tuple[str, str]] = []

    def describe(self, rating: Rating, key: str, cited: bool, offered: Suggestion | None) -> None:
        facts = {
            "note": rating.notes.get(key, ""),
            "quote": "It has evidence." if cited else "",
            "suggested": _BEGAN if rating.suggested.get(key) else "",
            "unknown": offered.why if offered and offered.value is None else "",
        }
        true = [(icon, text) for icon, text in facts.items() if text]
        if true != self._facts:
            self._facts, words = true, "\n".join(text for _, text in true)
            self._icon = theme.icon(true[0][0], "muted") if true else None
            self.setToolTip(tip(words))
            self.setAccessibleName(words)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._facts and self._icon:
            with QPainter(self) as painter:
                self._icon.paint(painter, 0, (self.height() - 14) // 2, 14, 14)
