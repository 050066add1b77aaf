"""`multiverse`, `forecast-multiverse`, `seeds`, `assumptions` and `text-model`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from reprodesk.cli.analysis import PAPER_IN, PaperIn, analysis_command, paper_in
from reprodesk.cli.output import FILE, show_progress
from reprodesk.common.errors import InputError
from reprodesk.exchange import robustness_inputs as inputs
from reprodesk.exchange.robustness_inputs import Regression, TableFile, TextColumns
from reprodesk.exchange.tables.source import is_workspace
from reprodesk.robustness.analysis import Analysis

Words = tuple[str, ...]


def _column(*names: str, help: str, **settings: Any) -> Callable[..., Any]:
    return click.option(*names, metavar="COLUMN", help=help, **settings)


def _regression_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        _column("--group", help="What the rows are grouped by."),
        _column("--category", "categories", multiple=True, help="A covariate of numeric codes."),
        _column("--covariate", "covariates", multiple=True, help="Repeat for each."),
        _column("--predictor", required=True, help="Numbers, or two categories."),
        _column("--outcome", required=True, help="Numbers, or two categories."),
    ):
        command = option(command)
    return command


@click.command()
@_regression_options
@click.option(
    "--model",
    type=click.Choice(["linear", "logistic"]),
    help="By default, logistic if the outcome has two values.",
)
@analysis_command
def multiverse(source: TableFile, model: str | None, **columns: Any) -> Analysis:
    """Fit every combination of covariates and grouping."""
    return inputs.multiverse(source, Regression(**columns), model, show_progress)


@click.command()
@_regression_options
@_column("--order", help="Times or dates. With no group either, the rows' order is used.")
@click.option(
    "--simulate",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Count each method's false positives on N such tables with no effect.",
)
@analysis_command
def assumptions(source: TableFile, order: str | None, simulate: int, **columns: Any) -> Analysis:
    """Check a linear model for clustering and autocorrelation."""
    return inputs.assumptions(source, Regression(**columns), order, simulate, show_progress)


@click.command()
@_column("--score", "scores", multiple=True, required=True, help="Repeat if each method has one.")
@_column("--method", help="Names each row's method.")
@_column("--seed", help="Names each row's seed, so that a repeated run is caught.")
@click.option("--lower-is-better", is_flag=True, help="The score is an error or a loss.")
@analysis_command
def seeds(
    source: TableFile, scores: Words, method: str | None, seed: str | None, lower_is_better: bool
) -> Analysis:
    """Compare methods over their random seeds."""
    return inputs.seeds(source, scores, method, seed, not lower_is_better, show_progress)


@click.command()
@click.option("--question", help="The rubric question whose effect to vary.")
@click.option("--compare", nargs=2, metavar="FROM TO", help="Two of its answers.")
@click.option("--paper", **PAPER_IN, help="The paper whose forecast to vary.")
@click.option("--days", type=click.IntRange(0), help="Its chance by this day; 365 unless given.")
@click.option(
    "--model",
    "models",
    type=click.Choice(["linear", "stumps", "trees"]),
    multiple=True,
    help="Only these models.",
)
@click.option("--seeds", type=click.IntRange(1), help="How many; 3 unless given.")
@analysis_command
def forecast_multiverse(source: TableFile, paper: PaperIn | None, **options: Any) -> Analysis:
    """Vary the choices behind the forecast, on a study table."""
    asked = {name: value for name, value in options.items() if value is not None}
    if bool(paper) == ("question" in asked):
        raise InputError("Give either --question or --paper")
    if ("compare" if paper else "days") in asked:
        raise InputError("--compare goes with --question, and --days with --paper")
    if paper:
        dossier = paper_in(paper)
        asked |= {"answers": dossier.answers, "name": dossier.paper.name}
    return inputs.forecast_multiverse(source, show_progress, **asked)


@click.command()
@_column("--id", help="DOIs, or other identifiers.")
@_column("--label", help="The outcomes.")
@_column("--text", "texts", multiple=True, help="Repeat to join several. With none, only audit.")
@_column("--subfield", help="Break the scores down by this.")
@_column("--correlate", "measures", multiple=True, help="Numbers to correlate the scores with.")
@click.option("--success", multiple=True, metavar="LABEL", help="A label that means success.")
@click.option("--failure", multiple=True, metavar="LABEL", help="A label that means failure.")
@click.option("--score", "new", type=FILE, help="A table of new papers, with the same columns.")
@click.option("--score-rest", is_flag=True, help="Score a workspace's papers with no outcome.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@analysis_command
def text_model(
    source: TableFile, new: Path | None, score_rest: bool, seed: int, **columns: Any
) -> Analysis:
    """Audit and model replicability from text, in a table or a workspace's PDFs."""
    if columns["id"] and columns["label"] and not score_rest:
        return inputs.text_model(source, TextColumns(**columns), new, show_progress, seed=seed)

    from reprodesk.exchange import robustness_workspace
    from reprodesk.workspace import opening

    if new or any(columns.values()):
        raise InputError("A table needs --id and --label; a workspace takes only --score-rest")
    if not is_workspace(source.path):
        raise InputError(
            f"{source.path.name} is not a ReproDesk workspace; for a table, give --id and --label"
        )
    with opening.opened(source.path, progress=show_progress) as workspace:
        rows = robustness_workspace.pdf_entries(workspace, score_rest, show_progress)
    return robustness_workspace.text_model(rows, show_progress, seed=seed)
