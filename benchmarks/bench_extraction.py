"""Every suggestion from the labelled papers, against pdfplumber's plain text of the same files."""

import logging
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import pdfplumber
import pypdfium2

from benchmarks.harness import SHARED, Timing, command, seconds
from reprodesk.pdf.batch import extract_all
from reprodesk.pdf.extract import extract

AGAINST = "pdfplumber's plain text, one core"


def run(scratch: Path) -> Iterator[Timing]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    papers = sorted((SHARED / "data/papers").glob("*.pdf"))
    # Processor time, paper by paper in turn, so that other load weighs on both alike.
    ours, theirs = {}, {}
    for paper in papers:
        start = time.process_time()
        extract(paper)
        ours[paper] = time.process_time() - start
        _plumb(paper)
        theirs[paper] = time.process_time() - start - ours[paper]
    baseline, count = sum(theirs.values()), len(papers)
    yield Timing(f"{count} papers, Python, one core", sum(ours.values()), baseline, AGAINST, 0.1)

    usual = sorted(papers, key=theirs.__getitem__)[count // 2]
    dropped = seconds(lambda: list(extract_all([usual])))
    yield Timing(
        "1 paper, a fresh worker as the window starts one", dropped, theirs[usual], AGAINST
    )
    line = seconds(lambda: command("extract", *papers, "--json"), repeat=1)
    yield Timing(f"{count} papers, command line", line, baseline, AGAINST, 0.1)

    folder = scratch / "papers"
    folder.mkdir()
    for copy in range(10):
        for paper in papers:
            shutil.copyfile(paper, folder / f"{copy}-{paper.name}")
    line = seconds(lambda: command("extract", folder, "--json"), repeat=1)
    yield Timing(f"{10 * count} papers, command line", line, 10 * baseline, f"10 x {AGAINST}", 0.1)

    with pypdfium2.PdfDocument.new() as book:
        for paper in papers:
            with pypdfium2.PdfDocument(paper) as part:
                book.import_pages(part)
        book.save(scratch / "book.pdf")
        work = f"The same {len(book)} pages as one file, Python"
    yield Timing(work, seconds(lambda: extract(scratch / "book.pdf"), 1), baseline, AGAINST, 0.1)


def _plumb(path: Path) -> None:
    with pdfplumber.open(path) as document:
        for page in document.pages:
            page.extract_text()
            page.close()
