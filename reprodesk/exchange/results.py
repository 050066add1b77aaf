"""Saving an analysis result as CSV, SVG, PNG or PDF."""

from collections.abc import Sequence
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.exchange.tables.writing import write_csv


def formats(result: Result) -> list[str]:
    return ["csv"] * bool(result.columns) + ["svg", "png", "pdf"] * bool(result.plot)


def save(result: Result, path: Path) -> None:
    """In the format that the extension names."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in formats(result):
        raise InputError(f"{path.name}: “{result.title}” saves as {', '.join(formats(result))}")
    if result.plot and kind != "csv":
        from reprodesk.common.plotting import render

        files.write_bytes(path, render(result.plot, kind))
    else:
        write_csv(path, result.columns, result.rows)


def save_all(results: Sequence[Result], folder: Path, progress: Progress = silent) -> None:
    """Every table, and every plot in every format."""
    folder.mkdir(parents=True, exist_ok=True)
    for done, result in enumerate(results):
        progress(done, len(results), f"Saving {result.title}")
        for kind in formats(result):
            save(result, folder / f"{result.key}.{kind}")
