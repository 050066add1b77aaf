"""Which font sets each letter of a PDF report.

DejaVu comes with matplotlib and is embedded. Chinese, Japanese and Korean fonts are many megabytes,
so the report names the standard ones, which the program that shows it supplies.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_CHINESE, _JAPANESE, _KOREAN = "STSong-Light", "HeiseiKakuGo-W5", "HYGothic-Medium"
#: A character set that each standard font covers.
_COVERS = {_CHINESE: "gbk", _JAPANESE: "cp932", _KOREAN: "cp949"}
_TELLTALES = {_JAPANESE: re.compile("[ぁ-ゖァ-ヺ]"), _KOREAN: re.compile("[가-힣]")}


def lacking(text: str) -> set[str]:
    """The letters that no font can set."""
    return {letter for letter in set(text) - register() if not _fonts_with(letter)}


def runs(text: str) -> list[tuple[str, str]]:
    """The text in pieces, each with its standard font, or with "" where DejaVu serves."""
    if text.isascii():
        return [("", text)]
    # The three languages share characters but draw them differently.
    own = next((font for font, telltale in _TELLTALES.items() if telltale.search(text)), _CHINESE)

    def font_for(letter: str) -> str:
        fonts = () if letter in register() else _fonts_with(letter)
        return own if own in fonts else next(iter(fonts), "")

    return [(font, "".join(letters)) for font, letters in groupby(text, font_for)]


def width(text: str, font: str, size: float) -> float:
    return float(sum(pdfmetrics.stringWidth(run, own or font, size) for own, run in runs(text)))


@cache
def register() -> frozenset[str]:
    """Returns DejaVu's letters, but for right-to-left scripts: they would come out reversed."""
    folder = Path(matplotlib.get_data_path()) / "fonts/ttf"
    fonts = [TTFont(name, folder / f"{name}.ttf") for name in (REGULAR, BOLD)]
    for font in (*fonts, *map(UnicodeCIDFont, _COVERS)):
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, REGULAR, BOLD, REGULAR, BOLD)
    for name in _COVERS:  # they have no bold
        pdfmetrics.registerFontFamily(name, name, name, name, name)
    shared = map(chr, fonts[0].face.charToGlyph.keys() & fonts[1].face.charToGlyph.keys())
    return frozenset(c for c in shared if unicodedata.bidirectional(c) not in ("R", "AL")) | {"\n"}


@cache
def _fonts_with(letter: str) -> tuple[str, ...]:
    if unicodedata.east_asian_width(letter) not in ("W", "F", "H"):
        return ()
    return tuple(font for font, codec in _COVERS.items() if letter.encode(codec, "ignore"))
