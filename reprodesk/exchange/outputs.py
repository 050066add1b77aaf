"""What no export, report or saved result may be written over."""

from collections.abc import Iterable
from pathlib import Path

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.source import is_workspace


def refuse_workspace(path: Path) -> None:
    if path.is_file() and is_workspace(path):
        raise InputError(f"{path.name} is a workspace; save under another name")


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Call it before the work, so that a slip in the name costs no wait."""
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    refuse_workspace(path)
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(f"{path.name} is being read and would be overwritten; change --out")
