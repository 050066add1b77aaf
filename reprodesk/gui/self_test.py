"""`reprodesk self-test`: the main job, through the real window, in a scratch workspace."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from reprodesk.common.clock import process_age
from reprodesk.common.errors import ReproDeskError
from reprodesk.gui.app import show_window
from reprodesk.gui.window import MainWindow
from reprodesk.workspace import profile


def run(more: Callable[[MainWindow, Path], None] | None = None) -> dict[str, float]:
    """Seconds from the start of the process to the window, the paper list and a forecast.

    `more` is then given the window and the scratch folder.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["REPRODESK_HOME"] = scratch
        qInstallMessageHandler(_relay)
        window = show_window()
        try:
            seconds = _main_job(window, Path(scratch, "self-test.sqlite"))
            if more:
                more(window, Path(scratch))
            return seconds
        finally:
            window.detach()
            window.close()


def read_pdf(window: MainWindow, pdf: Path) -> None:
    """Import a PDF, and wait for the worker processes to read it and draw it."""
    window.start(pdf)
    desk: Any = window.desk
    expect(
        "the PDF to be imported",
        lambda: desk.session.dossier and desk.session.dossier.paper.pdf_hash,
    )
    reader = desk.papers.views.reveal("PDF")
    expect("its suggestions", lambda: reader.pdf.extraction)
    expect("its first page", lambda: reader.canvas.document and reader.canvas.document.pictures)


def expect(what: str, condition: Callable[[], object], patience: float = 60) -> None:
    deadline = time.monotonic() + patience
    QApplication.processEvents()
    while not condition():
        if time.monotonic() > deadline:
            raise ReproDeskError(f"The self-test failed while waiting for {what}")
        time.sleep(0.002)
        QApplication.processEvents()


def _relay(kind: object, context: object, message: str) -> None:
    if "propagateSizeHints" not in message:  # said of every dialog when there is no display
        print(message, file=sys.stderr)


def _main_job(window: MainWindow, path: Path) -> dict[str, float]:
    seconds = {"window_s": process_age()}
    profile.update(name="Self-test")
    window.start(path)
    expect("the paper list", lambda: window.desk and window.desk.papers.library.table.isVisible())
    seconds["library_s"] = process_age()
    desk: Any = window.desk

    desk.commands["Add a paper…"].trigger()
    dialog: Any = QApplication.activeModalWidget()
    dialog.fields["title"].setText("A paper to test with")
    dialog.confirm.click()
    desk.papers.forms.reveal("Annotate").editors["readability"].buttons["Good"].click()
    card = desk.papers.card.content
    expect("a forecast", lambda: card.isVisible() and card.kind.text() == "Chance to reproduce")
    seconds["forecast_s"] = process_age()

    desk.timer_bar.go.click()
    desk.papers.forms.reveal("Checklist").choices["MLI-1a"].buttons["met"].click()
    desk.papers.forms.reveal("Attempt").start.click()
    dialog = QApplication.activeModalWidget()
    dialog.confirm.click()
    time.sleep(0.05)
    desk.timer_bar.halt.click()
    window.detach()

    from reprodesk.workspace import opening

    desk.session.workspace.replica.forget()  # so that what follows comes from the file alone
    with opening.opened(path) as workspace:
        kinds = {record.KIND for dossier in workspace.dossiers() for record in dossier.records}
    if missing := {"paper", "rating", "checklist", "attempt", "forecast", "interval"} - kinds:
        raise ReproDeskError(
            f"The self-test failed: the file lacks the {', '.join(sorted(missing))}"
        )
    return {name: round(value, 3) for name, value in seconds.items()}
