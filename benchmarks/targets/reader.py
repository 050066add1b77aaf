"""The reader in the real window, on books of 50 and 500 pages bound from real papers."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2

from benchmarks.harness import PAPERS, STALL, Timing, seconds
from benchmarks.window import open_window, settle, timed, wait_until
from reprodesk.exchange.pdfs import store_pdf
from reprodesk.workspace.actions import papers

FRAME = 1 / 60
FRAMES, PIXELS_A_FRAME = 300, 60  # five seconds at about five pages a second


def run(scratch: Path) -> Iterator[Timing]:
    with open_window(scratch / "lab.sqlite") as desk:
        for pages in (50, 500):
            book = _bind(scratch / f"{pages}.pdf", pages)
            yield from _measure(desk, book, f"{pages} pages")


def _bind(path: Path, pages: int) -> Path:
    with pypdfium2.PdfDocument.new() as book:
        for source in cycle(sorted(PAPERS.glob("*.pdf"))):
            if len(book) == pages:
                break
            with pypdfium2.PdfDocument(source) as paper:
                book.import_pages(paper, list(range(min(len(paper), pages - len(book)))))
        book.save(path)
    return path


def _measure(desk: Any, book: Path, size: str) -> Iterator[Timing]:
    workspace, reader = desk.session.workspace, desk.papers.views.reveal("PDF")
    canvas = reader.canvas
    pdf_path, pdf_hash = store_pdf(workspace, book)

    def drawn() -> bool:
        document = canvas.document
        ours = document and document.source.pdf_hash == pdf_hash
        return bool(ours) and all(page in document.pictures for page in canvas.visible)

    def show() -> None:
        paper = papers.add_paper(workspace, title=size, pdf_path=pdf_path, pdf_hash=pdf_hash)
        desk.show_paper(paper.id)
        wait_until(drawn)

    yield Timing(f"Open to the first page drawn, {size}", seconds(show), 1)
    _, reading = timed(partial(settle, desk))

    frames: list[float] = []
    blank: list[bool] = []

    def scroll() -> None:
        bar = canvas.verticalScrollBar()
        for _ in range(FRAMES):
            start = time.perf_counter()
            bar.setValue(bar.value() + PIXELS_A_FRAME)
            canvas.viewport().repaint()
            frames.append(time.perf_counter() - start)
            blank.append(not drawn())
            wait_until(lambda start=start: time.perf_counter() - start > FRAME)

    _, scrolling = timed(scroll)
    slow = statistics.quantiles(frames, n=100)[-1]
    yield Timing(f"Scrolling, 99th percentile frame, {size}", slow, FRAME, "60 a second")
    yield Timing(f"Stall while reading or scrolling, {size}", max(reading, scrolling), STALL)
    undrawn = 100 * statistics.mean(blank)
    yield Timing(f"Scrolling, frames with an undrawn page, {size}", undrawn, 5, unit="%")

    total = len(canvas.document.sizes)
    places = iter(range(total - 1, 0, -total // 10))

    def jump() -> None:
        canvas.go_to(next(places))
        wait_until(drawn)

    yield Timing(f"Jump to a far page, until drawn, {size}", seconds(jump, 9), 0.1)

    def search() -> None:
        reader.search.look_for("training set")
        wait_until(lambda: not canvas.document.searching)

    with pdfplumber.open(book) as plumber:
        sample = plumber.pages[:: total // 25]
        theirs = seconds(lambda: [page.search("training set") for page in sample])
    against = "pdfplumber, scaled up from 25 pages"
    yield Timing(f"Search, {size}", seconds(search), theirs * total / len(sample), against, 0.5)
