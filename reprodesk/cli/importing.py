"""`import`."""

from pathlib import Path

import click

from reprodesk.cli.output import NEW_FILE, json_option, print_json, print_table, show_progress
from reprodesk.cli.tables import table_options
from reprodesk.exchange.tables.options import TableOptions

_LISTED = 50


@click.command("import")
@click.argument("workspace", type=NEW_FILE)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--reviewer", default="", help="Whose ratings or hours, where a row does not say.")
@table_options
@json_option
def import_files(
    workspace: Path, files: tuple[Path, ...], reviewer: str, options: TableOptions, as_json: bool
) -> None:
    """Import references, study tables, time logs and PDFs."""
    from reprodesk.exchange.importing.run import import_all, importing_into

    with importing_into(workspace, show_progress) as opened:
        account = import_all(
            opened, files, reviewer=reviewer, options=options, progress=show_progress
        )
    show_progress(0, 0, "")
    if as_json:
        print_json(
            account.counts
            | {
                "new": +account.gained,
                "kept_answers": account.kept_answers,
                "remarks": account.remarks,
                "records": account.lines,
            }
        )
        return
    click.echo(account.summary)
    notable = [line for line in account.lines if line.notable]
    if notable:
        rows = ([line.place, line.result, line.reason] for line in notable[:_LISTED])
        print_table(["Record", "Result", "Reason"], rows)
    if len(notable) > _LISTED:
        click.echo(f"…and {len(notable) - _LISTED:,} more; --json lists every record.")
    if account.remarks:
        print_table(["Remarks"], ([remark] for remark in account.remarks))
