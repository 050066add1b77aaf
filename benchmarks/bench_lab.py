"""The Lab page, agreement, copies, merging on request and the search for duplicates."""

import random
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.harness import Timing, command, longest_stall, open_window, seconds, wait_until
from reprodesk.common.worker import Worker
from reprodesk.review.effort import Interval
from reprodesk.review.lab import Assignment, Reviewer
from reprodesk.review.paper import Paper
from reprodesk.review.rating import Rating
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.agreement.ratings import Ratings
from reprodesk.workspace import colleague, copies, duplicates, lab_summary, opening, sync
from reprodesk.workspace.workspace import Workspace

TABS = ("Shortlist", "Work", "Hours", "Consensus", "Conflicts", "Duplicates", "Members")
ASKED = {key: q for key, q in QUESTIONS.items() if q.kind not in ("text", "year")}
RESAMPLES = 30
once = partial(seconds, repeat=1)


def titles(number: int) -> list[str]:
    """Words are as unevenly common as in prose, and one title in 200 is a near copy."""
    chance = random.Random(number)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    made = [" ".join(chance.choices(words, cum_weights=weights, k=9)) for _ in range(number)]
    return [f"{made[i - 1]}s" if i % 200 == 1 else title for i, title in enumerate(made)]


def lab(path: Path, size: int, *, rated: bool) -> Workspace:
    workspace, chance = opening.create(path), random.Random(0)

    def answers(keys: list[str]) -> dict[str, str | int]:
        return {key: chance.choice(ASKED[key].values or range(1, 30)) for key in keys}

    with workspace.edit("Fill") as edit:
        people = [edit.add(Reviewer(name=f"Reviewer {letter}")).id for letter in "BC"]
        for title in titles(size):
            paper = edit.add(Paper(title=title)).id
            truth = answers(list(ASKED)) if rated else {}
            for person in people if rated else ():
                about = {"paper": paper, "reviewer": person}
                given = truth | answers(chance.sample(list(ASKED), 3))
                edit.add(Rating(id=Rating.blank(paper, person).id, answers=given, **about))
                edit.add(Assignment(due=workspace.clock.today() + timedelta(7), **about))
                start = workspace.clock.now()
                edit.add(Interval(activity="reading", start=start, seconds=600, **about))
    sync.sync(workspace)
    return workspace


def plain_bootstrap(ratings: Ratings) -> float:
    """Seconds for alpha's interval as one would script it, with far fewer resamples than ours."""
    from nltk.metrics.agreement import AnnotationTask

    start = time.perf_counter()
    for key in ASKED:
        for _ in range(RESAMPLES):
            sample = enumerate(random.choices(ratings.papers, k=len(ratings.papers)))
            AnnotationTask(
                [(w, i, a[key]) for i, p in sample for w, a in p.answers.items()]
            ).alpha()
    return time.perf_counter() - start


def in_window(path: Path, size: str, tabs: tuple[str, ...], budget: float) -> Iterator[Timing]:
    with open_window(path) as desk:
        times = {}

        def show(title: str) -> None:
            view = desk.show_page("Lab").tabs.reveal(title)
            wait_until(lambda: view.current)

        def tour() -> None:
            times.update({title: once(partial(show, title)) for title in tabs})

        stall = longest_stall(tour)
    slowest = max(times, key=times.__getitem__)
    yield Timing(
        f"Slowest Lab tab ({slowest}), {size}, window", times[slowest], budget, "budget", 1
    )
    yield Timing(f"Longest stall over the Lab tabs, {size}", stall, 0.05, "budget", 1)


def run(scratch: Path) -> Iterator[Timing]:
    for size in (100, 1000):
        path, copy = scratch / f"rated {size}.sqlite", scratch / f"copy {size}.sqlite"
        papers = f"{size:,} papers rated twice"
        with closing(lab(path, size, rated=True)) as workspace:
            ratings = lab_summary.overlap(workspace)
            # Apart, as in the window, whose pauses would grow with these libraries' objects.
            worker, given = Worker(), {"ratings": ratings, "model": workspace.model}
            ours = seconds(
                partial(worker.call, "reprodesk.study.agreement.analysis:results", given)
            )
            baseline = worker.call(f"{__name__}:plain_bootstrap", {"ratings": ratings})
            worker.stop()
            against = f"nltk, {RESAMPLES} resamples"
            yield Timing(
                f"Agreement with intervals, {papers}, Python", ours, baseline, against, 0.5
            )
            person = next(iter(ratings.papers[0].answers))
            for name, write in (
                ("Anonymous copy", partial(copies.write_anonymous, workspace, copy)),
                ("Blind packet", partial(copies.write_packet, workspace, copy, person)),
                ("Whole copy", partial(copies.write_whole, workspace, copy)),
            ):
                yield Timing(f"{name}, {papers}, Python", once(write), size / 500, "budget", 1)
        with closing(opening.create(empty := scratch / f"empty {size}.sqlite")) as target:
            ours = once(partial(colleague.preview, target, copy))
            yield Timing(f"Merge preview, {papers}, Python", ours, size / 1000, "budget", 1)
        ours = once(partial(command, "merge", empty, copy, "--json"))
        yield Timing(f"`reprodesk merge`, {papers}", ours, 1 + size / 500, "budget", 1)
        ours = once(partial(command, "agreement", path, "--json"))
        yield Timing(f"`reprodesk agreement`, {papers}", ours, 2 + size / 1000, "budget", 1)
        yield from in_window(path, papers, TABS, 0.2 + size / 2000)

    for size in (10_000, 100_000):
        with closing(lab(path := scratch / f"{size}.sqlite", size, rated=False)) as workspace:
            ours = once(partial(duplicates.suggestions, workspace))
            assert len(duplicates.suggestions(workspace)) == size // 200
        yield Timing(f"Similar titles among {size:,}, Python", ours, size / 50_000, "budget", 1)
        yield from in_window(path, f"{size:,} papers", TABS, 0.2 + size / 50_000)
