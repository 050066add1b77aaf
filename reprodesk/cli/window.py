"""`open` and `self-test`."""

import sys
from pathlib import Path
from pkgutil import resolve_name

import click

from reprodesk.cli.output import NEW_FILE, json_option, print_json, print_table


@click.command("open")
@click.argument("workspace", type=NEW_FILE, required=False)
def open_window(workspace: Path | None) -> None:
    """Open the window, on the last workspace unless one is named.

    A PDF, reference file or table is imported into the last workspace.
    """
    from reprodesk.gui import system

    system.check()
    from reprodesk.gui.app import run

    sys.exit(run(workspace))


@click.command("self-test")
@click.option("--full", is_flag=True, help="Also try PDFs, workers, analyses and reports.")
@json_option
def self_test(full: bool, as_json: bool) -> None:
    """Drive the real window through the main job, in a scratch workspace."""
    from reprodesk.gui import system

    system.check(headless_will_do=True)
    from reprodesk.gui.self_test import run

    seconds = run(resolve_name("reprodesk.cli.full_test:run") if full else None)
    if as_json:
        print_json(seconds)
    else:
        print_table(["Passed", "Seconds from start"], seconds.items())
