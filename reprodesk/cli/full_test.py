"""The rest of `self-test --full`: every library that an installer could have left out."""

import csv
import random
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk.common.errors import ReproDeskError
from reprodesk.review.rubric import QUESTIONS

if TYPE_CHECKING:
    from reprodesk.gui.window import MainWindow

_COMMANDS = (
    "extract paper.pdf",
    "import lab.sqlite paper.pdf library.bib study.csv",
    "export lab.sqlite --out papers.xlsx",
    "import two.sqlite papers.xlsx",
    "predict study.csv",
    "agreement lab.sqlite",
    "study study.csv --tune --trials 2 --out study",
    "import one.sqlite paper.pdf",
    *(f"report one.sqlite --out report.{kind}" for kind in ("pdf", "html", "docx")),
    "multiverse study.csv --outcome Pages --predictor Year --group Type",
    "text-model study.csv --id DOI --label Reproduced --text Title",
)


def write_inputs(folder: Path) -> None:
    """A made-up paper, reference and study."""
    from reportlab.pdfgen.canvas import Canvas

    pdf = Canvas(str(folder / "paper.pdf"))
    pdf.setFontSize(20)
    pdf.drawString(72, 760, "A paper made for the self-test")
    pdf.setFontSize(10)
    for line in range(45):
        pdf.drawString(
            72, 720 - 13 * line, "We show that the method works on all of the data. " * 2
        )
    pdf.save()
    (folder / "library.bib").write_text('@article{a, title = {Na\\"ive baselines}, year = 2020}')
    write_study(folder / "study.csv")


def write_study(path: Path, papers: int = 80) -> None:
    dice, rows = random.Random(0), []
    for number in range(papers):
        row: dict[str, object] = {
            q.column: dice.choice(q.values) if q.choices else dice.randint(1, 12)
            for q in QUESTIONS.values()
            if q.kind != "text"
        }
        level = QUESTIONS["readability"].values.index(str(row["Paper Readability"]))
        success = dice.random() < 0.3 + 0.2 * level
        words = dice.choices(["sparse", "deep", "kernel", "online", "graph", "robust"], k=8)
        rows.append(
            row
            | {
                "Title": f"Made-up paper {number} on {' '.join(words)} learning",
                "DOI": f"10.5555/{number - (number % 8 == 1)}",  # some papers are rated twice
                "Reviewer": f"Reviewer {'AB'[number % 2]}",
                "Year": dice.randint(2000, 2012),
                "Year Attempted": dice.randint(2012, 2017),
                "Reproduced": "Yes" if success else "No",
                "Time to Implement": dice.randint(0, 400 // (level + 1)) if success else "",
            }
        )
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def run(window: "MainWindow", folder: Path) -> None:
    from reprodesk.gui.self_test import read_pdf

    write_inputs(folder)
    read_pdf(window, folder / "paper.pdf")
    program = [sys.executable] + ([] if getattr(sys, "frozen", False) else ["-m", "reprodesk"])
    for command in _COMMANDS:
        done = subprocess.run([*program, *command.split()], cwd=folder, capture_output=True)
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip()
            raise ReproDeskError(f"The self-test failed at `{command}`: {cause}")
