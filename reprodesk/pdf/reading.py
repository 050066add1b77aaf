"""Opens a PDF within the limits, and turns its pages into lines and shapes."""

import ctypes
import hashlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from reprodesk.common.errors import InputError
from reprodesk.pdf.glyphs import read_runs, unchecked
from reprodesk.pdf.layout import (
    Page,
    Shape,
    is_photographed,
    join_runs,
    turned,
    without_line_numbers,
)
from reprodesk.pdf.limits import check_pages, check_size

_MAX_SHAPES = 3_000  # a group; past that they are only more points of the same scatter plot

_page_object = unchecked(pdfium.FPDFPage_GetObject, pdfium.FPDF_PAGEOBJECT)
_form_object = unchecked(pdfium.FPDFFormObj_GetObject, pdfium.FPDF_PAGEOBJECT)
_kind = unchecked(pdfium.FPDFPageObj_GetType)
_bounds = unchecked(pdfium.FPDFPageObj_GetBounds)
_segments = unchecked(pdfium.FPDFPath_CountSegments)


def read_pages(path: Path) -> tuple[str, list[Page]]:
    """The file's SHA-256 and its pages."""
    content = _content(path)
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            check_pages(path.name, len(document))
            pages = [_page(document, number) for number in range(len(document))]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            cause = "the PDF is encrypted; save a copy without its password"
        else:
            cause = "the file is damaged, or is not a PDF"
        raise InputError(f"{path.name}: {cause}") from error
    _require_text(path, pages)
    return hashlib.sha256(content).hexdigest(), pages


def _content(path: Path) -> bytes:
    try:
        check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}") from error


def _require_text(path: Path, pages: list[Page]) -> None:
    # A scan often has a typed cover sheet, or a download stamp on every page.
    unread = sum(
        sum(len(line.text) for line in page.lines) < 300
        and (is_photographed(page) or (not page.lines and bool(page.shapes)))
        for page in pages
    )
    if not any(page.lines for page in pages) or unread >= len(pages) / 2:
        raise InputError(f"{path.name}: the PDF is scanned, or has no text to read")
    if _garbled("".join(line.text for page in pages[:5] for line in page.lines).lower()):
        raise InputError(f"{path.name}: the PDF's text is damaged; its fonts do not map to letters")


def _garbled(text: str) -> bool:
    """Fonts without a character map give control codes, or letters too poor in vowels."""
    letters, latin = sum(map(str.isalpha, text)), sum(map(text.count, ascii_lowercase))
    vowels = sum(map(text.count, "aeiouy"))
    unspoken = latin > max(500, 0.8 * letters) and vowels < 0.24 * latin
    return unspoken or letters < 0.3 * len(text) or text.count("·") > 0.12 * len(text)


def _page(
    document: Any,
    number: int,
) -> Page:
    with closing(document[number]) as source, closing(source.get_textpage()) as text:
        left, bottom, right, top = crop = source.get_bbox()
        sizes = [(right - left, top - bottom), (top - bottom, right - left)]
        runs = read_runs(text.raw, crop, thorough=number < 2)
        main = max(runs, key=lambda turn: sum(len(run.text) for run in runs[turn]), default=0)
        lines = join_runs(without_line_numbers(runs.pop(main, []), sizes[main % 2][0]), number)
        for turn, sideways in runs.items():
            for line in join_runs(sideways, number):
                line.x0, line.y0, line.x1, line.y1 = turned(line.box, main - turn, *sizes[turn % 2])
                line.upright, line.base = False, line.y1
                lines.append(line)
        upright = pypdfium2.PdfMatrix(1, 0, 0, -1, -left, top)
        for turn in range(main):
            upright = upright.multiply(pypdfium2.PdfMatrix(0, 1, -1, 0, sizes[turn % 2][1], 0))
        total = pdfium.FPDFPage_CountObjects(source)
        shapes = _shapes((_page_object(source.raw, i) for i in range(total)), upright)
        to_display = source.get_rotation() // 90 - main
        linked = any("://" in line.text for line in lines)
        links = list(_links(document, source)) if linked else []
        return Page(number, *sizes[main % 2], to_display, lines, shapes, links)


def _shapes(objects: Iterator[Any], matrix: Any) -> list[Shape]:
    a, b, c, d, e, f = matrix.get()
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    to_edges = [ctypes.byref(edge) for edge in edges]
    shapes = []
    for item in objects:
        kind = _kind(item)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT or not _bounds(item, *to_edges):
            continue
        x0, y0, x1, y1 = left.value, bottom.value, right.value, top.value
        x0, y0, x1, y1 = a * x0 + c * y0, b * x0 + d * y0, a * x1 + c * y1, b * x1 + d * y1
        if x0 > x1:
            x0, x1 = x1, x0
        if y0 > y1:
            y0, y1 = y1, y0
        box = x0 + e, y0 + f, x1 + e, y1 + f
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            shapes.append(Shape("group", box, _parts(item, matrix)))
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            shapes.append(Shape("image", box))
        else:
            shapes.append(Shape("path", box, segments=_segments(item)))
    return shapes


def _parts(form: Any, outer: Any) -> list[Shape]:
    inner = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(form, inner)
    total = min(pdfium.FPDFFormObj_CountObjects(form), _MAX_SHAPES)
    objects = (_form_object(form, ctypes.c_ulong(i)) for i in range(total))
    return _shapes(objects, pypdfium2.PdfMatrix.from_raw(inner).multiply(outer))


def _links(document: Any, page: Any) -> Iterator[str]:
    position, link = ctypes.c_int(), pdfium.FPDF_LINK()
    address = ctypes.create_string_buffer(1024)
    while pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = pdfium.FPDFLink_GetAction(link)
        if action and 1 < pdfium.FPDFAction_GetURIPath(document, action, address, 1024) <= 1024:
            yield address.value.decode(errors="replace")
