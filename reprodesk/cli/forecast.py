"""`predict` and `train`."""

from pathlib import Path

import click

import reprodesk
from reprodesk.cli.output import (
    FILE,
    NEW_FILE,
    json_option,
    print_json,
    print_json_array,
    print_table,
    show_progress,
)
from reprodesk.cli.tables import table_options
from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.words import percent
from reprodesk.exchange.outputs import check_output
from reprodesk.exchange.tables.options import TableOptions


@click.command()
@click.argument("table", type=FILE)
@click.option("--model", "model_file", type=FILE, help="A model saved by `train`.")
@table_options
@json_option
def predict(table: Path, model_file: Path | None, options: TableOptions, as_json: bool) -> None:
    """Forecast each paper in a study table."""
    from reprodesk.exchange.study_table import study_table
    from reprodesk.forecast import batch
    from reprodesk.forecast.wording import basis

    model = reprodesk.load_model(model_file)
    if model.unit != "days":
        raise InputError(f"{model_file} forecasts hands-on hours, and this command gives days")
    with study_table(table, options) as frame:
        rows = batch.predict(model, frame)
    if as_json:
        print_json_array(rows)
        return
    titles = frame["Title"] if "Title" in frame else range(1, len(frame) + 1)
    print_table(
        ["Paper", *(f"By day {day}" for day in batch.DAYS), "Median days"],
        (
            [str(title)[:60], *map(percent, row["chance_by"].values()), _median(row["median_days"])]
            for title, row in zip(titles, rows, strict=True)
        ),
    )
    click.echo(f"\n{basis(model)}")


@click.command()
@click.argument("table", type=FILE)
@click.option("--out", type=NEW_FILE, default="model.json", show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**31 - 100), default=0, show_default=True)
@table_options
@json_option
def train(table: Path, out: Path, seed: int, options: TableOptions, as_json: bool) -> None:
    """Fit and cross-validate a model on a study table."""
    from reprodesk.exchange.study_table import study_table
    from reprodesk.forecast.evaluation import build

    check_output(out, [table])
    with study_table(table, options) as frame:
        model = build(frame, seed=seed, progress=show_progress)
    files.write_bytes(out, model.to_json())
    if as_json:
        print_json({"file": out, "id": model.id, "scores": model.scores})
        return
    click.echo(f"Saved {out}. {model.basis}")
    if model.scores:
        print_table(["Cross-validated", "Score"], model.scores.items())
    else:
        click.echo("There are too few outcomes to cross-validate, so its skill is unknown.")


def _median(days: float | None) -> str:
    return "none" if days is None else f"{days:,.0f}"
