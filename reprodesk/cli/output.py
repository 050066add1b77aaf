"""What the commands share: argument types, JSON, tables and progress."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import msgspec

from reprodesk.common.chunks import chunks
from reprodesk.common.results import Cell, Result, format_cell

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def print_json(value: object) -> None:
    """Dataclasses, dates and NumPy values are welcome; NaN becomes null."""
    click.echo(msgspec.json.encode(value, enc_hook=_plain))


def print_json_array(items: Iterable[object]) -> None:
    """As `print_json` of a list, without ever holding all of it."""
    opening = b"["
    for chunk in chunks(items, 200):
        click.echo(opening + msgspec.json.encode(chunk, enc_hook=_plain)[1:-1], nl=False)
        opening = b","
    click.echo(b"[]" if opening == b"[" else b"]")


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    padded = map(_padded, zip(columns, *rows, strict=True))
    click.echo("\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True)))


def print_results(results: Iterable[Result]) -> None:
    for result in results:
        click.secho(_CONTROL.sub(" ", result.title), bold=True)
        click.echo(_CONTROL.sub(" ", result.reading))
        if result.rows:
            print_table(result.columns, result.rows)
        click.echo()


def show_progress(done: int, total: int, what: str) -> None:
    if sys.stderr.isatty():
        line = f"{what} {done:,}/{total:,}" if done < total else ""
        click.echo(f"\r\x1b[K{line}", nl=False, err=True)


def _padded(column: Sequence[Cell]) -> list[str]:
    cells = [cell if type(cell) is str else format_cell(cell) for cell in column]
    # Control characters in a colleague's text must not reach the terminal.
    if not "".join(cells).isprintable():
        cells = [_CONTROL.sub(" ", cell) for cell in cells]
    width = max(map(len, cells))
    return [cell.ljust(width) for cell in cells]


def _plain(value: object) -> object:
    if isinstance(value, Path):
        return click.format_filename(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
