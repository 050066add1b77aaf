"""Made-up papers, ratings and workspaces of any size."""

import random
from contextlib import closing
from datetime import timedelta
from itertools import accumulate

from benchmarks.harness import STUDY


def references(number, seed=0):
    """Words are as unevenly common as in prose, and one title in 200 is a near copy."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    chance.seed(seed)

    def prose(length):
        return " ".join(chance.choices(words, cum_weights=weights, k=length))

    abstracts, title = [f"{prose(90)} and 5% more" for _ in range(500)], ""
    for at in range(number):
        title = f"{title}s" if at % 200 == 1 else prose(9)
        authors = "Müller, A.", *(f"{chance.choice(words).title()}, B." for _ in range(2))
        yield {
            "title": title,
            "authors": authors,
            "year": chance.randrange(1990, 2027),
            "venue": "Proceedings of a conference on learning",
            "doi": "" if at % 200 < 2 else f"10.1000/{seed}.{at}",
            "abstract": chance.choice(abstracts),
        }


def ratings(seed=0):
    """Endless answers to every question."""
    from reprodesk.review.rubric import QUESTIONS

    chance = random.Random(seed)
    while True:
        yield {
            key: q.least + 1 + chance.randrange(30)
            if q.numeric
            else chance.choice(q.values or ("Kernels", "Search"))
            for key, q in QUESTIONS.items()
        }


def add_papers(workspace, number, seed=0):
    from reprodesk.review.paper import Paper

    with workspace.edit("Import") as edit:
        for fields in references(number, seed):
            edit.add(Paper(**fields | {"abstract": ""}))


def library(path, size):
    """Papers and nothing else."""
    from reprodesk.workspace.opening import opened

    if not path.exists():
        with opened(path, may_create=True) as workspace:
            add_papers(workspace, size)
        _flatten(path)


def lab(path, size):
    """Papers that we and a colleague have each been assigned, rated, timed and checklisted."""
    from reprodesk.review.checklist import VERDICTS, ChecklistAnswers, bundled_checklists
    from reprodesk.review.effort import Interval
    from reprodesk.review.lab import Assignment, Reviewer
    from reprodesk.review.paper import Paper
    from reprodesk.review.rating import Rating
    from reprodesk.workspace.opening import opened

    if path.exists():
        return
    chance, answers = random.Random(0), ratings()
    items = [item.key for item in bundled_checklists()["mli"].items]
    with opened(path, may_create=True) as workspace, workspace.edit("Fill") as edit:
        people = workspace.me, edit.add(Reviewer(name="Reviewer B")).id
        today, now = workspace.clock.today(), workspace.clock.now()
        for fields in references(size):
            paper, truth = edit.add(Paper(**fields)).id, next(answers)
            for person in people:
                about = {"paper": paper, "reviewer": person}
                given = truth | dict(chance.sample(list(next(answers).items()), 3))
                edit.update(Rating.blank(paper, person), answers=given, submitted=True)
                edit.add(Assignment(due=today + timedelta(7), **about))
                edit.add(Interval(activity="reading", start=now, seconds=600, **about))
            verdicts = {item: chance.choice(list(VERDICTS)) for item in items}
            edit.update(ChecklistAnswers.blank(paper, workspace.me, "mli"), verdicts=verdicts)
    _flatten(path)


def attempts(path, size):
    """Simulated attempts, each begun with a forecast."""
    from reprodesk.forecast.outlook import freeze
    from reprodesk.review.attempt import FrozenForecast
    from reprodesk.workspace.opening import opened
    from tests.study.simulated import fill, simulate

    if path.exists():
        return
    with opened(path, may_create=True) as workspace:
        fill(workspace, simulate(size, watched=200))
        with workspace.edit("Freeze") as edit:
            for dossier in list(workspace.dossiers()):
                [rating] = dossier.all(FrozenForecast)
                made = freeze(workspace.model, rating)
                edit.update(rating, model=made.model, curve=made.curve, median=made.median)


def study(path, size):
    """Raff's rows, repeated to this size with other counts of references."""
    import numpy as np
    import pandas as pd

    table = pd.read_csv(STUDY, keep_default_na=False)
    rows = table.iloc[np.arange(size) % len(table)].copy()
    rows["Num References"] += np.random.default_rng(1).integers(0, 40, size) * (size > len(table))
    rows.to_csv(path, index=False)


def plain(path):
    """The baselines' database: a workspace's documented views, as ordinary tables."""
    return path.with_suffix(".db")


def _flatten(path):
    import sqlite3

    with closing(sqlite3.connect(plain(path))) as db:
        db.execute("ATTACH ? AS workspace", [str(path)])
        for view in ("papers", "reviewers", "answers", "checklist_answers", "intervals"):
            db.execute(f"CREATE TABLE {view} AS SELECT * FROM workspace.{view}")
