"""`open` and `self-test`."""

import sys
from pathlib import Path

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
@json_option
def self_test(as_json: bool) -> None:
    """Drive the real window through the main job, in a scratch workspace."""
    from reprodesk.gui import system

    system.check(headless_will_do=True)
    from reprodesk.gui.self_test import run

    seconds = run()
    if as_json:
        print_json(seconds)
    else:
        print_table(["Passed", "Seconds from start"], seconds.items())
