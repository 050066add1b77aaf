"""The text, or the region of a page, that the reviewer has selected."""

from reprodesk.gui.reader.content import Match
from reprodesk.gui.reader.document import Document
from reprodesk.review.evidence import Evidence

Point = tuple[int, float, float]  # page, x, y
Caret = tuple[int, int]  # page, index
_OFF_TEXT = 120  # a drag that starts farther than this from any character marks a region
_MOST_PAGES = 10


class Selection:
    """Kept as the gesture that made it, since the pages' text may not have arrived yet."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.clear()

    def clear(self) -> None:
        self._points: tuple[Point, Point] | None = None
        self._span: tuple[Caret, Caret] | None = None
        self._region = self._words = False

    def begin(self, point: Point, *, region: bool = False, words: bool = False) -> None:
        self._points, self._span, self._region, self._words = (point, point), None, region, words

    def drag(self, point: Point) -> None:
        if self._points and abs(point[0] - self._points[0][0]) < _MOST_PAGES:
            self._points = self._points[0], point

    def take(self, match: Match) -> None:
        self.clear()
        self._span = (match.page, match.start), (match.page, match.end)

    def grow(self, words: int) -> None:
        """Add words at the end, or if negative at the start."""
        span, texts = self._carets(), self._document.texts
        if span is None:
            return
        (first, start), (last, end) = span
        for _ in range(abs(words)):
            if words > 0:
                end = texts[last].word_end(end)
            else:
                start = texts[first].word_start(start - 1)
        self._points, self._span = None, ((first, start), (last, end))

    @property
    def pages(self) -> range:
        ends = [end[0] for end in self._span or self._points or ()]
        return range(min(ends), max(ends) + 1) if ends else range(0)

    def passages(self) -> list[Evidence]:
        """One for each page that it touches."""
        document = self._document
        if self._points and self._is_region(self._points[0]):
            (page, x0, y0), (other, x1, y1) = self._points
            width, height = document.sizes[page]
            y1 = y1 if other == page else height * (other > page)
            left, right = sorted(min(max(x, 0), width) for x in (x0, x1))
            top, bottom = sorted(min(max(y, 0), height) for y in (y0, y1))
            box = round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)
            marked = Evidence(page=page, boxes=(box,), pdf_hash=document.source.pdf_hash)
            return [marked] if min(right - left, bottom - top) > 4 else []
        span, passages = self._carets(), []
        for page in self.pages if span else ():
            assert span is not None
            text = document.texts[page]
            start = span[0][1] if page == span[0][0] else 0
            end = span[1][1] if page == span[1][0] else len(text.text)
            if quote := text.quote(start, end):
                boxes, pdf_hash = text.lines(start, end), document.source.pdf_hash
                passages.append(Evidence(page=page, quote=quote, boxes=boxes, pdf_hash=pdf_hash))
        return passages

    def _is_region(self, start: Point) -> bool:
        if self._region or start[0] not in self._document.texts:
            return self._region
        nearest = self._document.texts[start[0]].nearest(*start[1:])
        return nearest is None or nearest[0] > _OFF_TEXT

    def _carets(self) -> tuple[Caret, Caret] | None:
        texts = self._document.texts
        if not all(page in texts for page in self.pages):
            return None
        if not self._points or (self._points[0] == self._points[1] and not self._words):
            return self._span
        (first, start), (last, end) = sorted(
            (page, (texts[page].nearest(x, y) or (0, 0))[1]) for page, x, y in self._points
        )
        if self._words:
            return (first, texts[first].word_start(start)), (last, texts[last].word_end(end))
        return (first, start), (last, end + 1)
