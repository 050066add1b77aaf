"""Rebuilds the card that ships, its page in the manual and that page's images."""

from pathlib import Path

import click
import msgspec
import pandas as pd

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.plotting import render
from reprodesk.study.card import page, stored
from reprodesk.study.card.build import build


@click.command()
@click.argument("table", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def rebuild(table: Path) -> None:
    """Run in a checkout, on Raff's file."""
    try:
        card = build(pd.read_csv(table))
    except InputError as error:
        raise click.ClickException(f"{table.name}: {error}") from None
    docs = files.RESOURCES.parent / "docs"
    (docs / "images").mkdir(exist_ok=True)
    files.write_bytes(stored.FILE, msgspec.json.encode(card) + b"\n")
    files.write_bytes(docs / "model-card.md", page.markdown(card).encode())
    for result in card.results:
        if result.plot:
            files.write_bytes(docs / page.image(result.key), render(result.plot, dpi=90))


if __name__ == "__main__":
    rebuild()
