"""A whole paper: its running text apart from page furniture, its columns and its type size."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median
from typing import TypeVar

from reprodesk.pdf.layout import Line, Page, enclosing, tidy, turned
from reprodesk.pdf.suggestions import Box, Place

T = TypeVar("T")
Span = tuple[float, float]
_DIGITS = re.compile(r"[\d\s]+")
_NEVER_FURNITURE = re.compile(r"(?:fig|table|algorithm|proof|theorem|lemma|input)", re.I)
_WORDS = re.compile(r"[a-z]{2} [a-z]{2}")


class Paper:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        #: running heads, page numbers and stamps, which are taken out of their pages
        self.furniture = _take_furniture(pages)
        self.lines = [line for page in pages for line in page.lines]
        for index, line in enumerate(self.lines):
            line.index = index
        prose = [line for line in self.lines if is_prose(line)] or self.lines
        early = prose[: max(60, len(prose) * 2 // 3)]  # before the references
        self.size = _commonest((round(line.size, 1) for line in early), 10.0)
        self.font = _commonest((line.font.name for line in early), "")
        drops = [b.base - a.base for a, b in pairwise(early) if 0 < b.base - a.base < 3 * a.size]
        self.leading = median(drops) if drops else 1.2 * self.size
        self.columns = _columns(pages, prose)

    def column(self, line: Line) -> Span:
        """The margins of the column that a line is in, or of the page if it crosses columns."""
        first, last = self.columns[line.page][0], self.columns[line.page][-1]
        if line.x0 > first[1] - 2:
            return last
        return first if line.x1 < last[0] + 12 else (first[0], last[1])

    def after(self, line: Line, count: int) -> list[Line]:
        return self.lines[line.index + 1 : line.index + 1 + count]

    def continues(self, line: Line) -> bool:
        """Whether a line carries on the paragraph of the one before it."""
        before = self.lines[line.index - 1]
        if not line.index or abs(before.size - line.size) > 0.4:
            return False
        below = before.page == line.page and 0 < line.base - before.base < 1.2 * self.leading
        return below and is_prose(before) and before.x0 > line.x0 - 4 and before.x0 < line.x1

    def stands_out(self, line: Line) -> bool:
        """Whether a line is set like a heading."""
        if not line.upright or line.size < 0.78 * self.size or line.font.maths:
            return False
        if line.size > self.size + 0.7 or (line.font.bold and line.runs[-1].font.bold):
            return True
        return line.text.isupper() or (line.font.name != self.font and line.font.name[0] == "#")

    def place(self, lines: Sequence[Line], text: str = "") -> Place:
        """Where some lines are, as far as they run in one column."""
        first = lines[0]
        near = [
            line
            for line in lines
            if line.page == first.page and line.y1 > first.y0 - 2 * first.size
        ]
        box = enclosing(line.box for line in near)
        return self.place_box(first.page, box, text or joined(lines))

    def place_box(self, number: int, box: Box, text: str) -> Place:
        page = self.pages[number]
        x0, y0 = max(box[0], 0), max(box[1], 0)
        box = x0, y0, max(x0, min(box[2], page.width)), max(y0, min(box[3], page.height))
        x0, y0, x1, y1 = turned(box, page.to_display, page.width, page.height)
        return Place(number, (round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1)), text[:400])


def is_prose(line: Line) -> bool:
    return len(line.text) >= 38 and line.upright and bool(_WORDS.search(line.text))


def piece(line: Line) -> str:
    """A line's text, ready for the next to be appended: broken words and links are mended."""
    text = line.text.replace("/˜", "/~").replace("/∼", "/~")
    if text[-1:] == "-" and text[-2:-1].isalpha():
        return text if "/" in text.rpartition(" ")[2] else text[:-1]
    return text if text.endswith(("/", "_", "http:", "https:", "github.", "www.")) else text + " "


def joined(lines: Iterable[Line]) -> str:
    return tidy("".join(map(piece, lines)))


def _commonest(values: Iterable[T], default: T) -> T:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__, default=default)


def _take_furniture(pages: list[Page]) -> list[Line]:
    repeats: dict[tuple[str, int], list[Line]] = defaultdict(list)
    taken = []
    for page in pages:
        top, bottom = 0.14 * page.height, 0.84 * page.height
        for line in page.lines:
            if not line.upright and (line.x1 < 0.085 * page.width or line.x0 > 0.93 * page.width):
                taken.append(line)
            elif not top < line.base < bottom and not _NEVER_FURNITURE.match(line.text):
                words = _DIGITS.sub("", line.text)
                if len(words) > 3 or not words.strip("-–"):
                    repeats[words, round(line.base / 4)].append(line)
    least = max(2, min(len(pages) // 3, 4))
    heads = {key for key, same in repeats.items() if len({line.page for line in same}) >= least}
    for (words, height), same in repeats.items():
        # A running head may sit a little lower on one page.
        if any(
            (words, height + shift) in heads for shift in ((-2, -1, 0, 1, 2) if words else (0,))
        ):
            taken += same
    gone = set(taken)
    for page in pages:
        page.lines = [line for line in page.lines if line not in gone]
    return taken


def _columns(pages: list[Page], prose: list[Line]) -> list[list[Span]]:
    """Each page's column margins, pooled over like pages because one page may have little text."""
    by_page = defaultdict(list)
    for line in prose:
        by_page[line.page].append(line)
    narrow = {line for line in prose if line.width < 0.48 * pages[line.page].width}
    usual = len(narrow) > len(prose) / 2
    kinds = []
    pooled: dict[tuple[bool, int, int], list[Line]] = defaultdict(list)
    for page in pages:
        lines = by_page[page.number]
        halves = sum(line in narrow for line in lines)
        two = (halves >= 12 and usual) or (halves > 0.6 * len(lines) if len(lines) > 11 else usual)
        kinds.append((two, page.number % 2, round(page.width)))
        pooled[kinds[-1]] += [line for line in lines if (line in narrow) == two]
    margins = {kind: _margins(lines, kind[0], kind[2]) for kind, lines in pooled.items()}
    return [margins[kind] for kind in kinds]


def _margins(lines: list[Line], two: bool, width: float) -> list[Span]:
    if not two:
        return [_edges(lines, (0.12 * width, 0.88 * width))]
    left = [line for line in lines if line.centre < width / 2]
    right = [line for line in lines if line.centre >= width / 2]
    return [_edges(left, (0.09 * width, 0.48 * width)), _edges(right, (0.52 * width, 0.91 * width))]


def _edges(lines: list[Line], default: Span) -> Span:
    if not lines:
        return default
    lefts, rights = sorted(line.x0 for line in lines), sorted(line.x1 for line in lines)
    return lefts[len(lines) // 8], rights[-1 - len(lines) // 8]
