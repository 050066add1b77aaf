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
_ANSWERS: dict[str, dict[str, Any]] = {
    "decimal": {"1.5 is one and a half": ".", "1,5 is one and a half": ","},
    "day_first": {"Day first": True, "Month first": False},
}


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
        answers = {
            text: partial(read_then, parent, start, failed, replace(chosen, **{error.about: value}))
            for text, value in _ANSWERS[error.about].items()
        }
        cause = str(error).partition("; choose with")[0]
        dialogs.ask(parent, "How should this be read?", f"{cause}.", answers)

    start(chosen, on_error)
