"""What the PDF tab shows when it has no pages to show."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QWidget

from reprodesk.gui.reader.state import PaperPdf
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import accept_copy, button, column, label, row, styled


def choose_pdf(parent: QWidget, pdf: PaperPdf) -> None:
    title = "Choose this paper’s PDF"
    dialogs.pick_files(parent, title, "PDFs (*.pdf)", lambda paths: pdf.link(paths[0]))


class Placeholder(QFrame):
    """It takes one dropped PDF for the paper in view, and leaves any other drop to the window."""

    def __init__(self, pdf: PaperPdf) -> None:
        super().__init__()
        self._pdf = pdf
        self.title, self.text = label(role="title", wrap=True), label(role="muted", wrap=True)
        for made in (self.title, self.text):
            made.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.choose = button("Choose a PDF…", lambda: choose_pdf(self, pdf), "primary")
        self.again = button("Try again", pdf.reload)
        buttons = row(None, self.choose, self.again, None)
        layout = column(None, self.title, self.text, buttons, None, margins=32, spacing=10)
        styled(self, "surface").setLayout(layout)

    def say(self, title: str, text: str = "") -> None:
        """With no `text`, it is only passing the time."""
        self.title.setText(title)
        self.text.setText(text)
        self.choose.setVisible(bool(text))
        self.again.setVisible(bool(text and self._pdf.version))
        self.setAcceptDrops(bool(text))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _one_pdf(event.mimeData()):
            accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _one_pdf(event.mimeData()):
            accept_copy(event)
            self._pdf.link(path)


def _one_pdf(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls()]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() == ".pdf" else None
