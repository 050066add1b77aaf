"""Import and export from end to end, through each interface."""

import random
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.bench_readers import paper
from benchmarks.harness import Timing, command, longest_stall, open_window, seconds, wait_until
from reprodesk.exchange.exporting.run import export
from reprodesk.exchange.importing.run import import_all
from reprodesk.exchange.references.writing import write_ris
from reprodesk.exchange.tables.writing import write_csv
from reprodesk.review.rubric import QUESTIONS, Question
from reprodesk.workspace import opening, overview

BUDGET_PER_RECORD = 15 / 100_000
once = partial(seconds, repeat=1)


def write_study(path: Path, size: int) -> None:
    """A study table with every question answered."""
    chance = random.Random(0)

    def answer(question: Question) -> str | int:
        if question.numeric:
            return question.least + chance.randrange(40)
        return chance.choice(question.values or ("Kernels", "Search"))

    columns = ["Title", *(question.column for question in QUESTIONS.values())]
    write_csv(
        path, columns, ([f"Paper {n}", *map(answer, QUESTIONS.values())] for n in range(size))
    )


def run(scratch: Path) -> Iterator[Timing]:
    took = {}
    for size in (10_000, 100_000):
        library, workspace = scratch / f"{size}.ris", scratch / f"{size}.sqlite"
        write_ris(library, map(paper, range(size)))
        took[size] = once(partial(command, "import", workspace, library))
        work, budget = f"Import {size:,} RIS records, command line", size * BUDGET_PER_RECORD
        yield Timing(work, took[size], budget, "budget", 1 if size == 100_000 else None)
    yield Timing(work, took[100_000], 10 * took[10_000], "ten times 10,000", 1.25)
    again = once(partial(command, "import", workspace, library))
    yield Timing("Import those 100,000 again, command line", again, took[100_000], "first time", 1)
    yield from _listing(workspace)
    written = once(partial(command, "export", workspace, "--out", scratch / "out.bib"))
    yield Timing("Export 100,000 papers as BibTeX, command line", written, budget, "budget", 1)

    for size in (1000, 10_000):
        write_study(table := scratch / f"{size}.csv", size)
        budget = size * BUDGET_PER_RECORD
        with closing(opening.create(scratch / f"study {size}.sqlite")) as opened:
            ours = once(partial(import_all, opened, [table]))
            yield Timing(f"Import {size:,} fully rated rows, Python", ours, budget, "budget")
            for what in ("papers", "study"):
                ours = once(partial(export, opened, scratch / "out.csv", what))
                yield Timing(
                    f"Export {size:,} rated rows as {what}, Python", ours, budget, "budget"
                )

    for size in (1000, 10_000):
        write_ris(library, map(paper, range(size)))
        yield from _dropped(scratch / f"window {size}.sqlite", library, size)


def _listing(workspace: Path) -> Iterator[Timing]:
    def open_list() -> None:
        with closing(opening.load(workspace)) as opened:
            overview.find(opened)

    yield Timing("Open the imported 100,000, Python", seconds(open_list), 1, "budget", 1)
    with closing(opening.load(workspace)) as opened:
        ours = seconds(partial(overview.find, opened, "deep 99"))
        yield Timing("Filter them, Python", ours, 0.1, "budget", 1)
        ours = seconds(partial(overview.find, opened, order="title"))
        yield Timing("Sort them by title, Python", ours, 0.1, "budget", 1)


def _dropped(workspace: Path, library: Path, size: int) -> Iterator[Timing]:
    from PySide6.QtCore import QMimeData, QUrl

    with open_window(workspace) as desk:
        dropped, stalls = QMimeData(), []
        dropped.setUrls([QUrl.fromLocalFile(str(library))])

        def drop() -> None:
            desk.receive(dropped)
            wait_until(lambda: "import" in desk.banners)

        ours = once(lambda: stalls.append(longest_stall(drop)))
    work = f"Drop {size:,} RIS records, window"
    yield Timing(work, ours, size * BUDGET_PER_RECORD, "budget")
    yield Timing(f"{work}: longest stall", stalls[0], 0.05, "budget", 1)
