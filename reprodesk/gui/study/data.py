"""Getting Raff's file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from reprodesk.gui.session import Session
from reprodesk.gui.tables import FILTER
from reprodesk.gui.widgets import dialogs


def get_study_data(parent: QWidget, session: Session, then: Callable[[Path], object]) -> None:
    from reprodesk.exchange import study_download

    def download() -> None:
        session.jobs.in_thread("Downloading the study data", study_download.download, then)

    def choose(paths: list[Path]) -> None:
        session.jobs.in_thread("", lambda _: study_download.choose(paths[0]), then)

    dialogs.ask(
        parent,
        "Get Raff’s study data?",
        f"His table of 255 papers, {study_download.NAME}, has no licence, so ReproDesk cannot "
        "include it. Downloading fetches that one file from GitHub and checks its SHA-256. Nothing "
        "about your papers is sent. Please cite Raff (2021) if you use it.",
        {
            "Download": download,
            "Choose the file…": lambda: dialogs.pick_files(parent, "Raff’s file", FILTER, choose),
        },
    )
