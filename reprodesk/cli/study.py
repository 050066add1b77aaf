"""`study`."""

from pathlib import Path

import click

from reprodesk.cli.output import FILE, FOLDER, json_option, print_json, print_results, show_progress
from reprodesk.cli.tables import table_options
from reprodesk.common.errors import InputError
from reprodesk.exchange import study_source
from reprodesk.exchange.study_source import (
    TIME_UNITS,
    Columns,
    Source,
    TableSource,
    WorkspaceSource,
)
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.source import is_workspace
from reprodesk.review.attempt import KINDS, Kind
from reprodesk.review.rubric import QUESTIONS, question_for
from reprodesk.study.attempts import TRIALS, Fate


@click.command()
@click.argument("table", type=FILE)
@click.option("--out", type=FOLDER, help="Save every table and figure in this folder.")
@click.option("--by", multiple=True, metavar="QUESTION", help="Curves by this answer, or `all`.")
@click.option("--tune", is_flag=True, help="Tune the boosted model, in nested folds.")
@click.option("--trials", type=click.IntRange(1, 1000), help=f"Per fold; {TRIALS} unless given.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 100), default=0, show_default=True)
@click.option("--time", metavar="COLUMN", help="The column of times.")
@click.option("--unit", type=click.Choice(TIME_UNITS), help="The unit of the times.")
@click.option("--outcome", metavar="COLUMN", help="The column of outcomes.")
@click.option("--success", multiple=True, metavar="WORDS", help="How a success begins.")
@click.option("--failure", multiple=True, metavar="WORDS", help="How a failure begins.")
@click.option("--in-progress", multiple=True, metavar="WORDS", help="How an open attempt begins.")
@click.option("--kind", type=click.Choice(list(KINDS)), help="Which attempts of a workspace.")
@table_options
@json_option
def study(
    table: Path,
    out: Path | None,
    by: tuple[str, ...],
    tune: bool,
    trials: int | None,
    seed: int,
    time: str | None,
    unit: str | None,
    outcome: str | None,
    success: tuple[str, ...],
    failure: tuple[str, ...],
    in_progress: tuple[str, ...],
    kind: Kind | None,
    options: TableOptions,
    as_json: bool,
) -> None:
    """Repeat Raff's survival analysis on a study table or a workspace."""
    questions = _questions(by)
    meanings: dict[Fate, tuple[str, ...]]
    meanings = {"success": success, "failure": failure, "open": in_progress}
    fates = {words: fate for fate, given in meanings.items() for words in given}
    if len(fates) < sum(len(set(given)) for given in meanings.values()):
        raise InputError("The same words cannot mean two outcomes")
    if is_workspace(table):
        if time or outcome or fates or unit == "minutes":
            raise InputError(f"{table.name} is a workspace; it takes --kind, and days or hours")
        source = _attempts(table, kind or "reimplementation", unit == "hours")
    elif kind:
        raise InputError(f"--kind is for a workspace, and {table.name} is a table")
    else:
        source = TableSource(table, _columns(time, outcome, unit, fates), options)
    cohort = study_source.load(source)

    from reprodesk.exchange.results import save_all
    from reprodesk.study import analysis

    trials = trials or TRIALS * tune
    results = analysis.run(cohort, questions, trials=trials, seed=seed, progress=show_progress)
    if out:
        save_all(results, out, show_progress, [table])
    if as_json:
        print_json(analysis.summary(cohort, results))
    else:
        # The residuals are one row per success: for the plot and the CSV file, not for reading.
        print_results(result for result in results if result.key != "schoenfeld")


def _questions(by: tuple[str, ...]) -> list[str]:
    if "all" in by:
        return list(QUESTIONS)
    keys = []
    for name in by:
        if (question := question_for(name)) is None:
            raise InputError(f"--by {name!r} is not one of {', '.join(QUESTIONS)}")
        keys.append(question.key)
    return keys or ["readability"]


def _columns(
    time: str | None, outcome: str | None, unit: str | None, fates: dict[str, Fate]
) -> Columns | None:
    if not (time or outcome or unit or fates):
        return None
    usual = Columns()
    if (unit := unit or (study_source.unit_in(time) if time else usual.unit)) is None:
        raise InputError(f"Give the unit of “{time}” with --unit: {', '.join(TIME_UNITS)}")
    return Columns(time or usual.time, outcome or usual.outcome, unit, fates)


def _attempts(path: Path, kind: Kind, hours: bool) -> Source:
    from reprodesk.workspace.opening import opened

    with opened(path) as workspace:
        return WorkspaceSource.of(workspace, kind, "hours" if hours else "days")
