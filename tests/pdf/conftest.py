"""Typesets small papers whose contents the tests know."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

PROSE = "we study how the estimate of the model behaves as the size of the sample grows and shrinks"
TITLE = "Sparse Widgets for Robust Estimation"


class Typesetter:
    left, right = 108, 504

    def __init__(self, path, **options):
        self.path, self.y = path, 700
        self.canvas = Canvas(str(path), pagesize=(612, 792), **options)

    def line(self, text, font="Times-Roman", size=10, indent=0, gap=0):
        self.y -= gap
        self.canvas.setFont(font, size)
        self.canvas.drawString(self.left + indent, self.y, text)
        self.y -= 1.2 * size

    def prose(self, lines=4):
        """Justified, as running text is."""
        for _ in range(lines):
            slack = self.right - self.left - self.canvas.stringWidth(PROSE, "Times-Roman", 10)
            self.canvas.setFont("Times-Roman", 10)
            self.canvas.drawString(self.left, self.y, PROSE, wordSpace=slack / PROSE.count(" "))
            self.y -= 12

    def heading(self, text):
        self.line(text, "Times-Bold", 12, gap=12)
        self.y -= 4

    def front(self, title=TITLE, authors="Author Alpha, Author Beta and Author Gamma"):
        self.line(title, "Times-Bold", 17)
        self.line(authors, size=11, gap=10)
        self.line("Department of Widgets, Example University", "Times-Italic")
        self.heading("Abstract")
        self.prose()
        self.heading("1 Introduction")
        self.prose(8)

    def caption(self, text):
        self.line(text, size=9, indent=40, gap=10)
        self.y -= 14

    def equation(self, text, number=None):
        self.y -= 8
        if number:
            self.canvas.setFont("Times-Roman", 10)
            self.canvas.drawRightString(self.right, self.y, f"({number})")
        self.line(text, "Times-Italic", indent=140)
        self.y -= 8

    def plot(self, panels):
        self.y -= 100
        self.canvas.setFont("Helvetica", 7)
        for panel in range(panels):
            x = self.left + 30 + 125 * panel
            self.canvas.rect(x, self.y + 12, 90, 80)
            for tick in range(4):
                self.canvas.drawRightString(x - 3, self.y + 14 + 22 * tick, f"0.{2 * tick}")
            for tick in range(4):
                self.canvas.drawString(x + 26 * tick, self.y + 3, str(10 * tick))

    def diagram(self):
        self.y -= 50
        self.canvas.setFont("Helvetica", 8)
        for step, name in enumerate(("Input", "Encoder", "Decoder", "Output")):
            self.canvas.roundRect(self.left + 90 * step, self.y + 10, 60, 24, 4)
            self.canvas.drawString(self.left + 90 * step + 10, self.y + 20, name)

    def picture(self, *box):
        self.canvas.drawImage(ImageReader(Image.new("L", (30, 40), 200)), *box)

    def references(self, count=5, style="numbered"):
        self.heading("References")
        for number in range(1, count + 1):
            label = f"[{number}] " if style == "numbered" else ""
            first = f"{label}Author, A. and Author, B. A study of widgets, part {number}, in which"
            self.line(first, size=9, gap=5 * (style == "spaced"))
            rest = f"Journal of Examples, {number}:1-9, {2000 + number}."
            self.line(rest, size=9, indent=0 if style == "spaced" else 12)

    def page(self):
        self.canvas.showPage()
        self.y = 700

    def save(self):
        self.canvas.save()
        return self.path

    def finish(self):
        self.references()
        return self.save()


@pytest.fixture
def typeset(tmp_path):
    return lambda name="paper.pdf", **options: Typesetter(tmp_path / name, **options)


@pytest.fixture
def paper(typeset):
    """A paper with its title and introduction set, to be added to and finished."""
    paper = typeset()
    paper.front()
    return paper
