"""`export`."""

from pathlib import Path

import click

from reprodesk.cli.output import FILE, NEW_FILE, json_option, print_json, show_progress
from reprodesk.exchange.exporting.kinds import EXPORTS


@click.command()
@click.argument("workspace", type=FILE)
@click.option("--out", type=NEW_FILE, required=True, help="A .csv, .xlsx, .json, .bib or .ris.")
@click.option(
    "--what",
    type=click.Choice(list(EXPORTS), case_sensitive=False),
    help="By default papers for .csv and .xlsx, and otherwise references.",
)
@json_option
def export(workspace: Path, out: Path, what: str | None, as_json: bool) -> None:
    """Export papers, references, answers, time or an anonymous study table."""
    from reprodesk.exchange.exporting import run
    from reprodesk.workspace import opening

    with opening.opened(workspace, progress=show_progress) as opened:
        exported = run.export(opened, out, what, progress=show_progress)
    show_progress(0, 0, "")
    if as_json:
        print_json(exported)
    else:
        click.echo(exported.summary)
