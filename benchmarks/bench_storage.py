"""A large library: opening, searching, sorting, merging and publishing."""

import os
import random
from contextlib import closing

from benchmarks.harness import Timing, longest_stall, open_window, seconds, wait_until
from reprodesk.review.paper import Paper
from reprodesk.workspace import merge, opening, overview, shared_file, sync
from reprodesk.workspace.actions import ratings

WORDS = ["deep", "sparse", "kernel", "graph", "learning", "bayesian", "online", "neural", "robust"]


def add_papers(workspace, size, seed):
    dice = random.Random(seed)
    with workspace.edit("Import") as edit:
        for number in range(size):
            edit.add(
                Paper(
                    title=" ".join([*dice.choices(WORDS, k=7), str(dice.random())]),
                    authors=tuple(f"Author {dice.randrange(9999)}" for _ in range(3)),
                    year=dice.randrange(1990, 2027),
                    venue="Proceedings of a conference on learning",
                    doi=f"10.1000/{seed}.{number}",
                )
            )


def colleagues_file(workspace, path):
    """The whole library, with 500 changes that we lack."""
    with closing(opening.create(path)) as other:
        add_papers(other, 500, os.urandom(4).hex())
        sync.sync(other)
    with shared_file.read(workspace.path) as ours, shared_file.read(path) as theirs:
        shared_file.write(path, "colleague", [*ours.changes(), *theirs.changes()])
    return path


def merge_file(workspace, path):
    with shared_file.read(path) as other:
        merge.attach(workspace, other)
        assert merge.merge(workspace, other, own=True).gained >= 500


def library(scratch, size):
    path, name = scratch / f"{size}.sqlite", f"{size:,} papers"
    with closing(opening.create(path)) as workspace:
        add_papers(workspace, size, 0)
        yield Timing(
            f"Publish {name} (Python)", seconds(lambda: sync.sync(workspace), 1), 1, "trial"
        )
        theirs = [
            colleagues_file(workspace, scratch / f"theirs{size}-{n}.sqlite") for n in range(2)
        ]
        merging = seconds(lambda: merge_file(workspace, theirs[0]), 1)
        yield Timing(f"Merge 500 changes into {name} (Python)", merging, 1, "budget", 1)
        sync.sync(workspace)

    with open_window(path) as desk:
        window = desk.window()
        window.detach()

        def reopen():
            window.start(path)
            wait_until(lambda: window.desk.session.dossier)

        yield Timing(f"Open {name} (window)", seconds(reopen, 1), 1, "budget", 1)
        session, shelf, listings = window.desk.session, window.desk.papers.library, []
        shelf.listed.connect(lambda: listings.append(1))
        wait_until(lambda: not session.jobs.running)

        def listing(change):
            listings.clear()
            change()
            wait_until(lambda: listings)

        header = shelf.table.horizontalHeader()
        changes = [
            lambda text=text: shelf.search.setText(text) for text in ("g", "graph rob", "0.123", "")
        ]
        changes += [
            lambda n=n: header.setSortIndicator(n, header.sortIndicatorOrder()) for n in range(5)
        ]
        changes += [lambda text=text: shelf.search.setText(text) for text in ("learning", "")]
        slowest = max(seconds(lambda change=change: listing(change), 1) for change in changes)
        yield Timing(f"Slowest search or sort, {name} (window)", slowest, 0.1, "budget", 1)

        def busy():
            job = session.jobs.in_thread(
                "",
                lambda _: (merge_file(session.workspace, theirs[1]), sync.sync(session.workspace)),
            )
            pages = 1
            while job in session.jobs.running:
                pages += 1
                session.do(ratings.answer, paper=session.dossier.id, answers={"pages": pages})
                wait_until(lambda: job not in session.jobs.running, 0.2)

        stall = longest_stall(busy)
        yield Timing(
            f"Longest stall, rating while merging and publishing {name}", stall, 0.05, "budget", 1
        )
        assert len(overview.find(session.workspace)) == size + 1000


def run(scratch):
    for size in (10_000, 100_000):
        yield from library(scratch, size)
