"""A library of 100,000 papers: taking it in, opening, searching, sorting and merging."""

from contextlib import closing
from functools import partial

from benchmarks import inputs
from benchmarks.features.exchange import ImportRatings, ImportRis
from benchmarks.features.lab import show_tab
from benchmarks.harness import STALL, Timing, python, seconds
from benchmarks.window import open_window, pause, settle, timed, wait_until
from reprodesk.workspace import merge, opening, overview, shared_file, sync
from reprodesk.workspace.actions import ratings

SIZE = 100_000
TABS = ("Shortlist", "Work", "Hours", "Consensus", "Conflicts", "Duplicates")


def run(scratch):
    for kind in (ImportRis, ImportRatings):
        (feature := kind(scratch, SIZE)).prepare()
        ours = seconds(partial(python, "reprodesk", *feature.command()))
        yield Timing(feature.WORK.format(f"{SIZE:,}"), ours, 15)

    inputs.library(path := scratch / "library.sqlite", SIZE)
    with closing(opening.load(path)) as workspace:
        theirs = [_colleagues_file(workspace, scratch / f"{n}.sqlite", n) for n in (1, 2)]
        merging = seconds(partial(_merge, workspace, theirs[0]))
        yield Timing(f"Merge 500 changes into {SIZE:,} papers", merging, 1)
        sync.sync(workspace)

    with open_window(path) as desk:
        window = desk.window()
        window.detach()
        ours = seconds(
            lambda: (window.start(path), wait_until(lambda: window.desk.session.dossier))
        )
        yield Timing("Open them in the window", ours, 1)
        settle(desk := window.desk)
        yield Timing("The slowest search or sort of them", _slowest_listing(desk), 0.1)
        _, stall = timed(partial(_rate_while_syncing, desk.session, theirs[1]))
        yield Timing("Stall while rating, merging and saving them", stall, STALL)
        assert len(overview.find(desk.session.workspace)) == SIZE + 1000
        _, stall = timed(lambda: [show_tab(desk, title)() for title in TABS])
        yield Timing("Stall over their Lab tabs", stall, STALL)


def _colleagues_file(workspace, path, seed):
    """The whole library, with 500 changes that we lack."""
    with opening.opened(path, may_create=True) as other:
        inputs.add_papers(other, 500, seed)
    with shared_file.read(workspace.path) as ours, shared_file.read(path) as theirs:
        shared_file.write(path, "colleague", [*ours.changes(), *theirs.changes()])
    return path


def _merge(workspace, path):
    with shared_file.read(path) as other:
        merge.attach(workspace, other)
        assert merge.merge(workspace, other, own=True).gained >= 500


def _slowest_listing(desk):
    shelf, listings = desk.papers.library, []
    shelf.listed.connect(lambda: listings.append(1))
    header = shelf.table.horizontalHeader()

    def listing(change):
        listings.clear()
        change()
        wait_until(lambda: listings)

    searches = [partial(shelf.search.setText, text) for text in ("g", "ab cd", "müller", "")]
    sorts = [partial(header.setSortIndicator, n, header.sortIndicatorOrder()) for n in range(5)]
    return max(seconds(partial(listing, change)) for change in (*searches, *sorts, *searches))


def _rate_while_syncing(session, theirs):
    workspace, pages = session.workspace, 0
    job = session.jobs.in_thread("", lambda _: (_merge(workspace, theirs), sync.sync(workspace)))
    while job in session.jobs.running:
        pages += 1
        session.do(ratings.answer, paper=session.dossier.id, answers={"pages": pages})
        pause(0.2)
