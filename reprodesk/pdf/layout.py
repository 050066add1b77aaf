"""Pages as lines of styled text and drawn shapes.

Coordinates are points from the top left, with the page turned so that most of its text is upright.
These classes are not frozen, because a long PDF makes a million of them and frozen ones are slow
to build.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from reprodesk.pdf.suggestions import Box

#: A list marker or section number, which a wide gap does not part from its text.
_LABEL = re.compile(r"\[\d{1,3}\]|\d{1,3}[.:]|[IVX]{1,4}\.|(?:Fig\.|Figure|Table) ?\d+[.:]?")
_CAPTION = re.compile(r"(?:Fig\.|Figure|Table) \d+(?:[:.]|$)")  # of floats side by side
_WIDE_GAP = 1.5  # ems; wider than any space between words
_COMBINING = "\u0308\u0301\u0300\u0302\u0303\u030c\u0327\u0306\u030a\u030b\u0304\u0307"
_ACCENTS = dict(zip("¨´`ˆ˜ˇ¸˘˚˝¯˙", _COMBINING, strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}]) ?([A-Za-zı])")


@dataclass(frozen=True, slots=True)
class Font:
    name: str
    bold: bool
    italic: bool
    maths: bool
    typewriter: bool
    hanging: bool  # big operators and brackets, which hang below their origin


@dataclass(slots=True)
class Run:
    """Text in one font on one baseline."""

    text: str
    font: Font
    size: float
    x0: float
    x1: float
    base: float


@dataclass(slots=True, eq=False)
class Line:
    """Runs that read on from each other. A wide gap, as between table cells, ends a line."""

    text: str
    runs: list[Run]
    font: Font  # of the longest run, as are the size and the baseline
    size: float
    base: float
    x0: float
    y0: float
    x1: float
    y1: float
    page: int
    upright: bool = True
    index: int = -1  # in the paper's reading order

    @property
    def box(self) -> Box:
        return self.x0, self.y0, self.x1, self.y1

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2


@dataclass(slots=True)
class Shape:
    """An image or path; or a group, such as an included graphic, with the shapes inside it."""

    kind: str
    box: Box
    parts: list["Shape"] = field(default_factory=list)
    segments: int = 0


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    to_display: int  # clockwise quarter turns from these coordinates to the reader's
    lines: list[Line]
    shapes: list[Shape]
    links: list[str]  # the addresses behind clickable text


def turned(box: Box, quarters: int, width: float, height: float) -> Box:
    """Where a box lands when its page, of this size, is turned clockwise."""
    x0, y0, x1, y1 = box
    for _ in range(quarters % 4):
        x0, y0, x1, y1, width, height = height - y1, x0, height - y0, x1, height, width
    return x0, y0, x1, y1


def enclosing(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def flatten(shapes: list[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        if shape.parts:
            yield from flatten(shape.parts)
        else:
            yield shape


def is_photographed(page: Page) -> bool:
    covered = sum(area(shape.box) for shape in flatten(page.shapes) if shape.kind == "image")
    return covered > 0.6 * page.width * page.height


def without_line_numbers(runs: list[Run], width: float) -> list[Run]:
    """Drops the numbers that count up the margins of a manuscript under review."""
    numbers = [
        run
        for run in runs
        if (run.x1 < 0.17 * width or run.x0 > 0.86 * width)
        and len(run.text) < 6
        and run.text.strip().isdecimal()
    ]
    steps = [b for a, b in pairwise(numbers) if int(b.text) == int(a.text) + 1]
    if len(steps) < 20:
        return runs
    # A numbered list or listing counts up too, but stays inside the edge of the text.
    edges = [(run.x0, run.x1) for run in runs if len(run.text) > 25] or [(width, 0)]
    left, right = min(edge[0] for edge in edges), max(edge[1] for edge in edges)
    outside = {id(run) for run in numbers if run.x1 < left or run.x0 > right}
    return [run for run in runs if id(run) not in outside]


def join_runs(runs: list[Run], page: int) -> list[Line]:
    """Lines from runs in the order drawn, which keeps columns apart better than position does."""
    lines: list[Line] = []
    group: list[Run] = []
    size = base = right = 0.0
    settled = False
    for run in _with_accents(runs):
        em = size if size > run.size else run.size
        gap, drop = run.x0 - right, run.base - base
        loose = run.font.hanging or not settled
        level = -1.2 * em < drop < 1.2 * em if loose else -0.72 * em < drop < 0.72 * em
        near = -(1 if loose else 6) * em < gap < _WIDE_GAP * em or (
            len(group) == 1 and 0 < gap < 4 * em and _LABEL.fullmatch(group[0].text.strip())
        )
        if group and level and near and not (gap > 0.6 * em and _CAPTION.match(run.text)):
            if gap > 0.2 * em and group[-1].text[-1] != " ":
                group[-1].text += " "
            group.append(run)
            if run.x1 > right:
                right = run.x1
            if not run.font.hanging and (run.size > size * 1.1 or not settled):
                size, base, settled = run.size, run.base, True
        else:
            if group:
                lines.append(_line(group, right, page))
            group, size, base, right = [run], run.size, run.base, run.x1
            settled = not run.font.hanging
    if group:
        lines.append(_line(group, right, page))
    return lines


def _line(runs: list[Run], right: float, page: int) -> Line:
    main = runs[0]
    text = main.text
    if len(runs) > 1:
        main = max(runs, key=lambda run: len(run.text) * run.size**3)
        text = "".join([run.text for run in runs])
    size, base = main.size, main.base
    if text[:2].isupper() or main.text.isupper():  # small capitals are as large as their initials
        size = max(run.size for run in runs if run.font is main.font and run.size < 1.4 * size)

    top, bottom = base - 0.8 * size, base + 0.25 * size
    return Line(text.strip(), runs, main.font, size, base, runs[0].x0, top, right, bottom, page)


def tidy(text: str) -> str:
    """Text as a person would type it: TeX's loose accents on their letters, and single spaces."""
    text = re.sub("([cs]) ?¸", "\\1\u0327", text)  # the one accent that TeX draws second
    text = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _with_accents(runs: list[Run]) -> list[Run]:
    """TeX draws an accent apart from its letter, which then opens a run; pdfium sorts it later."""
    kept: list[Run] = []
    parted = False
    for run in runs:
        if len(run.text) < 3 and (accent := _ACCENTS.get(run.text.strip())):
            for other in kept[:-30:-1]:
                if abs(other.x0 - run.x0) < 0.3 * run.size > abs(other.base - run.base):
                    other.text = other.text[0].replace("ı", "i") + accent + other.text[1:]
                    parted = True
                    break
            else:
                kept.append(run)
            continue
        if parted and abs(run.x0 - kept[-1].x1) < 0.12 * run.size:
            kept[-1].text = kept[-1].text.rstrip()
        parted = False
        kept.append(run)
    return kept
