"""What the drawing process hands to the window. Both import this, so it imports nothing heavy."""

import re
from dataclasses import dataclass

from reprodesk.pdf.suggestions import Box

#: pdfium joins a word that was broken across lines, and leaves one of these for the hyphen.
HYPHENS = "\x02\ufffe"
_LINE = re.compile(f"[^\r\n{HYPHENS}]+[{HYPHENS}]?")


@dataclass(frozen=True)
class Source:
    path: str
    pdf_hash: str


@dataclass(frozen=True)
class Heading:
    level: int
    title: str
    page: int
    y: float


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    pixels: bytes  # blue, green, red and one spare


@dataclass(frozen=True)
class Match:
    page: int
    start: int
    end: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class PageText:
    text: str
    boxes: list[Box | None]  # one for each character; None for a space

    def nearest(self, x: float, y: float) -> tuple[float, int] | None:
        """The distance to a character, and its index. Being on its line counts most."""
        distances = (
            (max(box[0] - x, x - box[2], 0) + 8 * max(box[1] - y, y - box[3], 0), index)
            for index, box in enumerate(self.boxes)
            if box
        )
        return min(distances, default=None)

    def lines(self, start: int, end: int) -> tuple[Box, ...]:
        """A box around each line of a range."""
        boxes = []
        for line in _LINE.finditer(self.text, start, end):
            if inked := [box for box in self.boxes[line.start() : line.end()] if box]:
                x0, y0, x1, y1 = zip(*inked, strict=True)
                boxes.append((min(x0), min(y0), max(x1), max(y1)))
        return tuple(boxes)

    def quote(self, start: int, end: int) -> str:
        # Mathematical letters arrive as two halves, which a selection can part.
        halves = self.text[start:end].encode("utf-16", "surrogatepass")
        words = halves.decode("utf-16", "ignore").split()
        return " ".join(filter(None, ("".join(filter(str.isprintable, word)) for word in words)))

    def word_start(self, index: int) -> int:
        """Where the word at or before this character begins."""
        before = self.text[: index + 1].rstrip()
        return len(before) - len(before.rsplit(maxsplit=1)[-1]) if before else 0

    def word_end(self, index: int) -> int:
        """Where the word at or after this character ends."""
        word = re.compile(r"\S+").search(self.text, index)
        return word.end() if word else len(self.text)
