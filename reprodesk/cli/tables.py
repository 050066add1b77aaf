"""The options of every command that reads a table."""

import functools
from collections.abc import Callable
from typing import Any

import click

from reprodesk.exchange.tables.options import TableOptions


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --decimal and --day-first, which the command receives as `options`."""

    @click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if unclear.")
    @click.option("--day-first/--month-first", default=None, help="How to read 01/02, if unclear.")
    @functools.wraps(command)
    def with_options(*args: Any, decimal: str | None, day_first: bool | None, **rest: Any) -> None:
        command(*args, options=TableOptions(decimal, day_first), **rest)

    return with_options
