"""Reading a table from the window, where an ambiguous value is a question and not an error."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from reprodesk.exchange.tables.options import Ambiguous, TableOptions
from reprodesk.gui.jobs import Failed
from reprodesk.gui.widgets import dialogs

FILTER = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"


def read_then(
    parent: QWidget,
    start: Callable[[TableOptions, Failed], object],
    failed: Failed,
    options: TableOptions | None = None,
) -> None:
    """Call `start(options, on_error)` to begin a job, and again with each answer that it needs."""
    chosen = options or TableOptions()

    def on_error(error: Exception) -> None:
        if not isinstance(error, Ambiguous):
            failed(error)
            return
        question, meanings = _question(error)
        answers = {
            text: partial(read_then, parent, start, failed, replace(chosen, **{error.about: value}))
            for text, value in meanings.items()
        }
        cause = str(error).partition("; choose with")[0]
        dialogs.ask(parent, question, f"{cause}. Your answer applies to the whole table.", answers)

    start(chosen, on_error)


def _question(error: Ambiguous) -> tuple[str, dict[str, Any]]:
    """What to ask, and the option's value for each answer."""
    if error.about == "day_first":
        return "Does the day or the month come first?", {"Day first": True, "Month first": False}
    name, mark, other = ("comma", ",", ".") if "," in error.value else ("point", ".", ",")
    return f"Does the {name} mark thousands or decimals?", {"Thousands": other, "Decimals": mark}
