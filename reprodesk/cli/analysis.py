"""What the robustness commands share: printing, saving and attaching an analysis."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from reprodesk.cli.output import FILE, FOLDER, json_option, print_json, print_results, show_progress
from reprodesk.cli.tables import table_options
from reprodesk.common.errors import InputError
from reprodesk.common.results import Result
from reprodesk.common.words import count
from reprodesk.exchange.robustness_inputs import TableFile
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.review.dossier import Dossier
from reprodesk.robustness.analysis import Analysis

PaperIn = tuple[Path, str]
PAPER_IN: dict[str, Any] = {"type": (FILE, str), "metavar": "WORKSPACE PAPER"}
_ROWS_PRINTED = 60


def analysis_command(run: Callable[..., Analysis]) -> Callable[..., None]:
    """Adds the table, which `run` receives as `source`, and the options for what it returns."""

    @click.argument("table", type=FILE)
    @click.option("--out", type=FOLDER, help="Save every table and figure in this folder.")
    @click.option("--attach", **PAPER_IN, help="Attach to a paper, named by DOI, title or id.")
    @table_options
    @json_option
    @functools.wraps(run)
    def command(
        table: Path,
        out: Path | None,
        attach: PaperIn | None,
        options: TableOptions,
        as_json: bool,
        **rest: Any,
    ) -> None:
        target = paper_in(attach) if attach else None  # before the wait, in case it is mistyped
        about = rest.get("paper")
        if target and about and paper_in(about).id != target.id:
            raise InputError("A paper's forecast can be attached only to that paper")
        analysis = run(source=TableFile(table, options), **rest)
        if out:
            from reprodesk.exchange.results import save_all

            save_all(analysis.results, out, show_progress, [table, rest.get("new") or table])
        if attach and target:
            _attach(analysis.results, attach[0], target, from_answers=bool(about))
        if as_json:
            print_json(analysis.figures)
        else:
            print_results(map(_shortened, analysis.results))

    return command


def paper_in(where: PaperIn) -> Dossier:
    from reprodesk.exchange.robustness_workspace import find_paper
    from reprodesk.workspace.opening import opened

    with opened(where[0], progress=show_progress) as workspace:
        return find_paper(workspace, where[1])


def _attach(results: list[Result], path: Path, paper: Dossier, *, from_answers: bool) -> None:
    from reprodesk.exchange.robustness_workspace import attach
    from reprodesk.workspace.opening import opened

    with opened(path, progress=show_progress) as workspace:
        attached = len(attach(workspace, paper.id, results, from_answers=from_answers))
    left = f", but not {count(len(results) - attached, 'long table')}" * (attached < len(results))
    click.echo(f"Attached {count(attached, 'result')} to {paper.paper.name!r}{left}.", err=True)


def _shortened(result: Result) -> Result:
    if len(result.rows) <= _ROWS_PRINTED:
        return result
    more = f"These are the first {_ROWS_PRINTED} of {len(result.rows):,}; --out saves them all."
    return replace(result, reading=f"{result.reading} {more}", rows=result.rows[:_ROWS_PRINTED])
