"""Draws and searches pages, in a process of its own: no PDF can stall or crash the window."""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from reprodesk.common.errors import InputError
from reprodesk.gui.reader.content import HYPHENS, Heading, Match, PageText, Picture, Source
from reprodesk.pdf.glyphs import unchecked
from reprodesk.pdf.limits import check_pages
from reprodesk.pdf.suggestions import Box

_MOST_PIXELS = 8_000_000  # a page; beyond this the window enlarges the picture
_MOST_HEADINGS = 3_000
_MOST_CHARACTERS = 100_000
_LONGEST_SIDE = 14_400.0  # points, which is the format's own limit
_SLICE = 0.04  # seconds of searching between chances to draw
_FINE = 100  # pdfium converts to whole pixels, so it is asked in hundredths of a point
#: What a typed character also stands for in print.
_ALIKE = {" ": r"\s+", "-": f"[-‐–−{HYPHENS}]", "'": "['’]", '"': '["“”]'}
_code = unchecked(pdfium.FPDFText_GetUnicode)


def sizes(source: Source) -> list[tuple[float, float]]:
    """Of each page, in points, as displayed."""
    document = _open(source)
    return [_size(document, page) for page in range(len(document))]


def outline(source: Source) -> list[Heading]:
    document, headings = _open(source), []
    for entry in islice(document.get_toc(), _MOST_HEADINGS):
        place = entry.get_dest()
        page = place.get_index() if place else None
        if page is not None and page < len(document):
            mode, view = place.get_view()
            # Loading every page to turn and crop this properly would take seconds in a book.
            top = view[1] if mode == pdfium.PDFDEST_VIEW_XYZ and len(view) > 1 else 0
            y = max(_size(document, page)[1] - top, 0) if top else 0
            headings.append(Heading(entry.level, " ".join(entry.get_title().split()), page, y))
    return headings


def picture(source: Source, page: int, scale: float) -> Picture:
    with closing(_open(source)[page]) as sheet:
        width, height = sheet.get_size()
        scale = min(scale, math.sqrt(_MOST_PIXELS / (width * height)), 16_000 / max(width, height))
        with closing(sheet.render(scale, prefer_bgrx=True)) as bitmap:
            return Picture(bitmap.width, bitmap.height, bytes(bitmap.buffer))


def text(source: Source, page: int) -> PageText:
    with closing(_open(source)[page]) as sheet, closing(sheet.get_textpage()) as letters:
        shown, found = _as_displayed(sheet), _characters(letters)
        boxes = [
            None if letter.isspace() else shown(letters.get_charbox(index, loose=True))
            for index, letter in enumerate(found)
        ]
        return PageText(found, boxes)


def search(source: Source, query: str, page: int) -> tuple[list[Match], int]:
    """The matches on a few pages from this one, and the page to go on from."""
    document, until = _open(source), time.monotonic() + _SLICE
    matches: list[Match] = []
    while page < len(document):
        with suppress(pypdfium2.PdfiumError):  # such a page says so when it comes into view
            matches += _matches(document, _pattern(query), page)
        page += 1
        if time.monotonic() > until:
            break
    return matches, page


@lru_cache(1)
def _open(source: Source) -> Any:
    """From memory, since Windows could not move or replace a file that we held open."""
    path = Path(source.path)
    try:
        document = pypdfium2.PdfDocument(path.read_bytes())
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        cause = "encrypted; save a copy without its password" if locked else "damaged"
        raise InputError(f"{path.name}: the PDF is {cause}") from None
    check_pages(path.name, len(document))
    return document


def _size(document: Any, page: int) -> tuple[float, float]:
    try:
        width, height = document.get_page_size(page)
    except pypdfium2.PdfiumError:
        return 612, 792
    return min(max(width, 1), _LONGEST_SIDE), min(max(height, 1), _LONGEST_SIDE)


def _characters(letters: Any) -> str:
    """One at a time, since the page's text as a whole does not line up with their boxes."""
    total = min(letters.count_chars(), _MOST_CHARACTERS)
    codes = (_code(letters.raw, index) for index in range(total))
    return "".join(chr(code) if 0 <= code < 0x110000 else "\ufffd" for code in codes)


def _pattern(query: str) -> re.Pattern[str]:
    """pdfium's own search misses a word that is broken across lines."""
    parts = (_ALIKE.get(letter) or re.escape(letter) for letter in query)
    return re.compile(f"[{HYPHENS}]?".join(parts), re.IGNORECASE)


def _matches(document: Any, pattern: re.Pattern[str], page: int) -> Iterator[Match]:
    with closing(document[page]) as sheet, closing(sheet.get_textpage()) as letters:
        if not pattern.search(letters.get_text_range()):
            return
        shown = _as_displayed(sheet)
        for found in pattern.finditer(_characters(letters)):
            boxes = map(letters.get_rect, range(letters.count_rects(found.start(), len(found[0]))))
            yield Match(page, *found.span(), tuple(map(shown, boxes)))


def _as_displayed(sheet: Any) -> Callable[[Box], Box]:
    """Turns a box in the file's coordinates into one on the cropped and rotated page."""
    width, height = (round(side * _FINE) for side in sheet.get_size())
    convert = pypdfium2.PdfPosConv(sheet, (0, 0, width, height, 0)).to_bitmap
    (e, f), right, up = convert(0, 0), convert(1000, 0), convert(0, 1000)
    a, b, c, d = ((v - o) / 1000 for v, o in zip((*right, *up), (e, f, e, f), strict=True))

    def shown(box: Box) -> Box:
        corners = box[:2], box[2:]
        x0, x1 = sorted(round(a * x + c * y + e) / _FINE for x, y in corners)
        y0, y1 = sorted(round(b * x + d * y + f) / _FINE for x, y in corners)
        return x0, y0, x1, y1

    return shown
