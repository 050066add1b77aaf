"""Saving an analysis result as CSV, SVG, PNG or PDF."""

from collections.abc import Sequence
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.exchange.outputs import check_output
from reprodesk.exchange.tables.writing import write_csv


def formats(result: Result) -> list[str]:
    return ["csv"] * bool(result.columns) + ["svg", "png", "pdf"] * bool(result.plot)


def save(result: Result, path: Path) -> None:
    """In the format that the extension names."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in formats(result):
        raise InputError(f"{path.name}: “{result.title}” saves as {', '.join(formats(result))}")
    check_output(path)
    if result.plot and kind != "csv":
        from reprodesk.common.plotting import render

        files.write_bytes(path, render(result.plot, kind))
    else:
        write_csv(path, result.columns, result.rows)


def save_all(
    results: Sequence[Result],
    folder: Path,
    progress: Progress = silent,
    inputs: Sequence[Path] = (),
) -> None:
    """Every table, and every plot in every format; or none, if one would replace an input."""
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [(r, folder / f"{r.key}.{kind}") for r in results for kind in formats(r)]
    for _, path in wanted:
        check_output(path, inputs)
    for done, (result, path) in enumerate(wanted):
        progress(done, len(wanted), f"Saving {result.title}")
        save(result, path)
