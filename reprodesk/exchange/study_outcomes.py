"""What the words in a table's column of outcomes mean."""

import re
from collections.abc import Mapping

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.table import Table
from reprodesk.study.attempts import Fate

_USUAL: dict[Fate, tuple[str, ...]] = {
    "success": ("yes", "y", "true", "1", "success", "succeeded", "reproduced"),
    "failure": ("no", "n", "false", "0", "failure", "failed", "stopped", "gave up"),
    "open": ("in progress", "ongoing"),
}
USUAL_FATES = {spelling: fate for fate, spellings in _USUAL.items() for spelling in spellings}


def read_fates(table: Table, column: str, chosen: Mapping[str, Fate]) -> list[Fate | None]:
    cells, chosen = table.text(column), {plain_words(text): fate for text, fate in chosen.items()}
    found: dict[str, Fate | None] = {}
    for cell in dict.fromkeys(cells):
        found[cell] = (
            None
            if is_blank(cell)
            else fate_by_beginning(cell, chosen) or USUAL_FATES.get(plain_words(cell))
        )
        if found[cell] is None and not is_blank(cell):
            raise InputError(
                f'{table.name}, line {table.lines[cells.index(cell)]}, column "{column}": '
                f"{cell[:60]!r} is not Yes, No or In progress; say what it means with --success, "
                "--failure or --in-progress"
            )
    return [found[cell] for cell in cells]


def fate_by_beginning(cell: str, fates: Mapping[str, Fate]) -> Fate | None:
    """The fate under the longest run of whole words that the cell begins with."""
    words = plain_words(cell).split()
    starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next((fates[start] for start in starts if start in fates), None)


def plain_words(text: str) -> str:
    text = re.sub(r"(?<=\d)[.,]0+$", "", text.strip().casefold())
    return " ".join(re.findall(r"-?\d+(?:[.,]\d+)?|[^\W_]+", text)) or text
