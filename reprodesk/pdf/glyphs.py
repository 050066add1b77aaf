"""Styled runs of text from one pdfium page."""

import ctypes
import re
from collections import defaultdict
from functools import cache
from itertools import compress, count, repeat
from operator import ne
from statistics import median
from typing import Any

import pypdfium2.raw as pdfium

from reprodesk.pdf.layout import Font, Run, turned
from reprodesk.pdf.suggestions import Box


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """A pdfium function without ctypes' argument conversion, which costs more than the call.

    Pointers must then be passed as ctypes objects, never as Python integers.
    """
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_unicode = unchecked(pdfium.FPDFText_GetUnicode)
_owner = unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_loose_box = unchecked(pdfium.FPDFText_GetLooseCharBox)
_origin = unchecked(pdfium.FPDFText_GetCharOrigin)
_matrix = unchecked(pdfium.FPDFText_GetMatrix)
_font_size = unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_font_of = unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_font_name = unchecked(pdfium.FPDFFont_GetBaseFontName, ctypes.c_size_t)

_BOLD = re.compile(r"bold|medi(?!um)|demi|black|heavy|bx|cmb\d|[-.]bi?\b|-bd|(?-i:T[BZ]I?$)", re.I)
_ITALIC = re.compile(r"ital|obli|slant|(?:cm|sf)\w*(?:ti|sl)\d|[-.]b?it?\b|(?-i:TB?I$)", re.I)
_MATHS = re.compile(
    r"cmmi|cmb?sy|cmex|ms[ab]m|math(?!-roman|-bold)|symbol|mt2?(?:mi|sy|ex)|[tp]x(?:b?mi|sy|ex)"
    r"|eu[frs][mb]|rsfs"
    r"|bbm|dsrom|stmary|euclid|mt-?extra|advp4c4e",
    re.I,
)
_TYPEWRITER = re.compile(r"cour|mono|monl|(?:cm|sf|tx|t1x)tt|consol|menlo|typewriter", re.I)
_HANGING = re.compile(r"cmex|extension|[tp]xex|mt2?ex|advp4c4e46", re.I)
_ODD = re.compile("[\x00-\x1f\xa0\xad\ud800-\udfff\ufb00-\ufb04\ufffe\uffff]")
# pdfium marks a hyphen that ends a line with 2; TeX's fonts keep ligatures among the controls.
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_LETTERS = {0: "", 2: "-", 9: " ", 10: "", 13: "", 0xA0: " ", 0xAD: "-", 0xFFFE: "-"}
_LETTERS |= {start + i: pair for start in (0x1B, 0xFB00) for i, pair in enumerate(_LIGATURES)}
_LETTERS |= {11: "ff", 12: "fi", 14: "ffi"}
_SYMBOLS = dict.fromkeys(range(32), "·") | {10: "", 13: ""}


def read_runs(text_page: Any, crop: Box, thorough: bool) -> dict[int, list[Run]]:
    """Runs by the clockwise quarter turns that make them upright, each placed as if so turned.

    `thorough` measures every space, to part names on a title page; otherwise only suspect ones.
    """
    total = pdfium.FPDFText_CountChars(text_page)
    letters = "".join(map(chr, map(_unicode, repeat(text_page), range(total))))
    owners = list(map(_owner, repeat(text_page), range(total)))
    starts = [0, *compress(count(1), map(ne, owners, owners[1:]))] if owners else []
    left, bottom, right, top = crop
    width, height = right - left, top - bottom

    rect, matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    to_rect, to_matrix, to_x, to_y = map(ctypes.byref, (rect, matrix, x, y))
    fonts: dict[int, Font] = {}
    found: dict[int, list[Run]] = defaultdict(list)
    last = None

    def span(index: int, turn: int) -> tuple[float, float]:
        _loose_box(text_page, index, to_rect)
        if not turn:
            return rect.left - left, rect.right - left
        box = rect.left - left, top - rect.top, rect.right - left, top - rect.bottom
        return turned(box, turn, width, height)[::2]

    for start, end in zip(starts, [*starts[1:], total], strict=False):
        raw = letters[start:end]
        word = raw.strip(" \r\n")
        if not word or not owners[start]:
            if last and raw[0] == " " and last.text[-1] != " ":
                last.text += " "
            continue
        if raw[0] != word[0]:
            start += raw.index(word[0])
            if last and last.text[-1] != " ":
                last.text += " "
        _origin(text_page, start, to_x, to_y)
        across, base = x.value - left, top - y.value
        if not (-2 < across < width and 0 < base < height + 2):
            continue  # cropped away
        _matrix(text_page, start, to_matrix)
        a, b = matrix.a, matrix.b
        if -0.1 * a <= b <= 0.1 * a:
            turn, scale = 0, abs(matrix.d)
        else:
            turn, scale = (1 if b > 0 else 3) if abs(b) > -a else 2, (a * a + b * b) ** 0.5
            base = turned((across, base, across, base), turn, width, height)[1]
        size = abs(_font_size(text_page, start)) * scale
        handle = _font_of(ctypes.c_void_p(owners[start]))
        font = fonts.get(handle) or fonts.setdefault(handle, _font(_name(handle)))

        x0, x1 = span(start, turn)
        if len(word) > 1:
            x1 = span(start + len(word) - 1, turn)[1]
        # One text object may cross table cells, or reach out to an equation's number.
        cut = 0
        if " " in word and (thorough or x1 - x0 > 0.52 * size * len(word) or word[-1] == ")"):
            for space in re.finditer(" +", word):
                before = span(start + space.start() - 1, turn)[1]
                after = span(start + space.end(), turn)[0]
                if after - before > max(0.7 * size, 4):
                    text = _clean(word[cut : space.end()], font)
                    found[turn].append(Run(text, font, size, x0, before, base))
                    cut, x0 = space.end(), after
        text = word[cut:] + " " if raw[-1] == " " else word[cut:]
        last = Run(_clean(text, font) if _ODD.search(text) else text, font, size, x0, x1, base)
        found[turn].append(last)
    for runs in found.values():
        _size_bitmap_fonts(runs)
    return found


def _clean(text: str, font: Font) -> str:
    text = text.translate(_SYMBOLS if font.maths else _LETTERS)
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\x00-\x1f]", "·", whole) or "·"


def _name(handle: int) -> str:
    name = ctypes.create_string_buffer(256)
    _font_name(ctypes.c_void_p(handle), name, ctypes.c_size_t(len(name)))
    return name.value.decode("latin-1").rpartition("+")[2] or f"#{handle}"


@cache
def _font(name: str) -> Font:
    traits = (_BOLD, _ITALIC, _MATHS, _TYPEWRITER, _HANGING)
    return Font(name, *(bool(trait.search(name)) for trait in traits))


def _size_bitmap_fonts(runs: list[Run]) -> None:
    """The nameless fonts of old TeX files state no usable size, so judge it by letter width."""
    by_font = defaultdict(list)
    for run in runs:
        if run.size < 2 and run.font.name[0] == "#":
            by_font[run.font.name].append(run)
    for same in by_font.values():
        size = 2 * median((run.x1 - run.x0) / (len(run.text.strip()) or 1) for run in same)
        for run in same:
            run.size = round(size)
