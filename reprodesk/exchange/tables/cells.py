"""Rows as the parsers yield them, and columns as a table keeps them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

#: Starts a cell that a spreadsheet held as a number, whose decimal mark is therefore known.
TYPED = "\x01"
#: Text that a spreadsheet would run. Apostrophes before it count, so that escaping is reversible.
FORMULA = r"'*[=+\-@]"
# Databases keep Excel from converting a cell by writing it as ="007".
_ESCAPED = re.compile(f'\0(?:\'(?={FORMULA})|="([^"\0]*)"(?![^\0]))')


def unescaped(cell: str) -> str:
    return _ESCAPED.sub(r"\1", f"\0{cell}").removeprefix("\0")


def plain_text(cell: str) -> str:
    """Without its case, stray spaces and full-width forms."""
    return " ".join(normalize("NFKC", cell).casefold().split())


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""


@dataclass(frozen=True)
class BadRow:
    line: int
    reason: str


class Column:
    """Cells joined into blocks of bytes: a string for each would take many times the file."""

    def __init__(self, *, escaped: bool) -> None:
        self._escaped = escaped
        self._blocks: list[bytes] = []
        self.is_empty = True

    def extend(self, cells: Iterable[str]) -> None:
        block = "\0" + "\0".join(map(str.strip, cells))
        if self._escaped and ("\0'" in block or '\0="' in block):
            block = _ESCAPED.sub("\0\\1", block)
        self.is_empty = self.is_empty and not block.strip("\0")
        self._blocks.append(block[1:].encode(errors="replace"))

    def cells(self, *, marked: bool = False, blocks: int | None = None) -> list[str]:
        cells: list[str] = []
        for block in self._blocks[:blocks]:
            text = block.decode()
            cells += (text if marked else text.replace(TYPED, "")).split("\0")
        return cells
