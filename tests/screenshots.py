"""Retakes the manual's screenshots, from the sample and a made-up PDF."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from reprodesk.gui import workspaces
from reprodesk.gui.app import show_window
from reprodesk.gui.self_test import expect, read_pdf
from reprodesk.workspace import profile
from tests.pdf.conftest import Typesetter

IMAGES = Path(__file__).parent.parent / "docs/images"


def made_up_paper(path):
    paper = Typesetter(path)
    paper.front("Sample: Sparse Widgets for Robust Estimation")
    paper.plot(3)
    paper.caption("Figure 1: Error against sample size.")
    paper.prose(5)
    paper.caption("Table 1: Widgets by size.")
    paper.prose(5)
    paper.page()
    paper.prose(20)
    return paper.finish()


def shoot(window, name):
    until = time.monotonic() + 2
    expect(
        "the window to settle",
        lambda: time.monotonic() > until and not window.desk.session.jobs.running,
    )
    image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    image.save(str(IMAGES / f"{name}.png"))


def main(scratch):
    os.environ["REPRODESK_HOME"] = str(scratch)
    profile.update(name="Reviewer A")
    window = show_window()
    window.setGeometry(0, 0, 1366, 768)
    workspaces.open_sample(window)
    desk = window.desk
    desk.set_banner("sample")
    shoot(window, "window")

    desk.commands["Dark"].trigger()
    desk.papers.views.reveal("What if").editors["readability"].buttons["Ok"].click()
    desk.papers.forms.reveal("Attempt")
    shoot(window, "attempt")

    desk.commands["Light"].trigger()
    read_pdf(window, made_up_paper(scratch / "paper.pdf"))
    desk.set_banner("import")
    shoot(window, "suggestions")

    desk.show_page("Lab")
    shoot(window, "lab")
    window.close()
    QApplication.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
