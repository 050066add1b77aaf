"""The card as a page of the manual."""

import textwrap
from collections.abc import Sequence

from reprodesk.common.results import Cell, format_cell
from reprodesk.study.card.stored import Card

_INTRODUCTION = """\
# Model card

The bundled model, `{model}`, answers the ten criteria of the MLI checklist (Wojtusiak 2021) that
ReproDesk applies to other people's papers. The same card is under **Analyse > Study > Model card**.

This page is generated. To rebuild it, its images and the card in the application, run this in a
checkout, where `TABLE` is [Raff's file](study.md#data):

```text
python -m reprodesk.study.card TABLE
```"""


def image(key: str) -> str:
    return f"images/card-{key}.png"


def markdown(card: Card) -> str:
    blocks = [_INTRODUCTION.format(model=card.model)]
    for result in card.results:
        blocks += [f"## {result.title}", textwrap.fill(result.reading, 100, break_on_hyphens=False)]
        if result.plot:
            blocks.append(f"![{result.title}]({image(result.key)})")
        lines = [result.columns, ["---"] * len(result.columns), *result.rows]
        blocks.append("\n".join(map(_line, lines)))
    return "\n\n".join(blocks) + "\n"


def _line(cells: Sequence[Cell]) -> str:
    shown = (format_cell(cell) for cell in cells)
    return "| " + " | ".join(f"`{text}`" if _is_code(text) else text for text in shown) + " |"


def _is_code(text: str) -> bool:
    return text.startswith(("reprodesk", "resources/", "model"))
