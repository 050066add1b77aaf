"""Every suggestion from the labelled papers, against pdfplumber's plain text of the same files."""

import logging
import time

import pdfplumber

from benchmarks.harness import PAPERS, Timing


def run(scratch):
    from reprodesk.pdf.extract import extract

    papers, spent = sorted(PAPERS.glob("*.pdf")), {extract: 0, plumb: 0}
    # Processor time, paper by paper in turn, so that other load weighs on both alike.
    for paper in papers:
        for read in spent:
            start = time.process_time()
            read(paper)
            spent[read] += time.process_time() - start
    work = f"All suggestions from {len(papers)} PDFs, on one core"
    yield Timing(work, *spent.values(), "pdfplumber’s text", 0.1)


def plumb(path):
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    with pdfplumber.open(path) as document:
        for page in document.pages:
            page.extract_text()
            page.close()
