"""The command line. A command's module loads only when that command runs."""

import io
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import click

from reprodesk import __version__
from reprodesk.common.errors import ReproDeskError, explain

COMMANDS = {
    "open": "window:open_window",
    "self-test": "window:self_test",
    "predict": "forecast:predict",
    "train": "forecast:train",
    "import": "importing:import_files",
    "list": "listing:list_papers",
    "export": "exporting:export",
    "extract": "extract:extract",
    "study": "study:study",
    "merge": "lab:merge",
    "agreement": "lab:agreement",
    "claims": "claims:claims",
    "report": "report:report",
    "multiverse": "robustness:multiverse",
    "forecast-multiverse": "robustness:forecast_multiverse",
    "seeds": "robustness:seeds",
    "assumptions": "robustness:assumptions",
    "text-model": "robustness:text_model",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"{__name__}.{COMMANDS[cmd_name]}") if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A bare word that names no file is a mistyped command, not a workspace to create.
        if not args or (args[0] not in COMMANDS and _names_a_file(args[0])):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # A pipe on Windows would otherwise fail on the first Greek letter in a title.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            error.ctx = None  # one line, without the usage text
            raise
        except BrokenPipeError:
            raise
        except UnicodeEncodeError as error:  # bytes from a disk or shell in another encoding
            raise click.ClickException(f"{error.object[:200]!r} is not valid Unicode") from error
        except (ReproDeskError, OSError) as error:
            raise click.ClickException(explain(error)) from error


def _names_a_file(argument: str) -> bool:
    return not argument.startswith("-") and bool(Path(argument).suffix or Path(argument).is_file())


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="ReproDesk")
def commands() -> None:
    """Assess how reproducible a paper is.

    `reprodesk [WORKSPACE]` opens the window.
    """
