"""Finding text in the PDF."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from reprodesk.gui import theme
from reprodesk.gui.reader.canvas import Canvas
from reprodesk.gui.reader.document import MOST_MATCHES
from reprodesk.gui.widgets.basic import icon_button, label, row, say
from reprodesk.gui.widgets.inputs import Line


class SearchBar(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._at: int | None = None
        self.field = Line("Find in the PDF", "Find")
        self.field.setMaxLength(200)
        self.field.addAction(
            theme.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition
        )
        self.field.setMinimumWidth(70)
        self.tally = label(role="small")
        self.tally.setIndent(4)
        self._steps = (
            icon_button("previous", "Previous match (Shift+F3)", lambda: self.step(-1)),
            icon_button("next", "Next match (F3)", lambda: self.step(1)),
        )
        self.setLayout(row(self.field, self.tally, *self._steps, spacing=2))
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._search)
        self.field.textEdited.connect(lambda: self._pause.start())
        self.refresh()

    def look_for(self, text: str) -> None:
        self.field.setText(text)
        self._search()

    def step(self, by: int) -> None:
        document = self._canvas.document
        if self._pause.isActive():
            self._search()
        elif document and document.matches:
            self._go_to(((self._at or 0) + by) % len(document.matches))
            self.refresh()

    def refresh(self) -> None:
        document = self._canvas.document
        matches = document.matches if document else []
        if document and matches and self._at is None:
            page = self._canvas.page
            ahead = next((at for at, match in enumerate(matches) if match.page >= page), None)
            if ahead is not None or not document.searching:
                self._go_to(ahead or 0)
        text = ""
        if document and document.query:
            more = "…" if document.searching else "+" if len(matches) == MOST_MATCHES else ""
            found = f"{(self._at or 0) + 1:,} of {len(matches):,}{more}"
            text = found if matches else "Searching…" if more else "No match"
        say(self.tally, text)
        for step in self._steps:
            step.setVisible(len(matches) > 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:  # the match stays selected, to extend and attach
            self.look_for("")
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._pause.stop()
        self._at = None
        query = " ".join(self.field.text().split())
        if self._canvas.document and self.isVisible():
            if query:  # the last search's match must not stay on offer as evidence
                self._canvas.select(None)
            self._canvas.document.search(query)
        self.refresh()

    def _go_to(self, at: int) -> None:
        assert self._canvas.document is not None
        self._at, match = at, self._canvas.document.matches[at]
        self._canvas.reveal(match)
        self._canvas.select(match)
