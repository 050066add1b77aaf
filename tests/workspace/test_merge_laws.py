"""Merging is commutative, associative and idempotent, whatever the clocks say."""

import random
import sqlite3
from contextlib import closing

import pytest

from reprodesk.common.chunks import chunks
from reprodesk.review.paper import Link
from reprodesk.workspace import log, schema, shared_file, undo
from reprodesk.workspace.actions import effort, papers, ratings


def derived(*logs):
    """The tables that follow from taking in these logs, one after another."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        shared_file.lay_out(db, "any", schema.DERIVED + schema.LOG_INDEXES)
        for changes in logs:
            log.append(db, changes)
        return tables(db), list(log.read(db))


def tables(db):
    return [
        sorted(db.execute(f"SELECT * FROM {name}"), key=str) for name in ("records", "paper_keys")
    ]


def act(dice, workspace):
    known = [id for (id,) in workspace.db.execute("SELECT id FROM paper_keys ORDER BY born, id")]
    doi = dice.choice(["", "", "10.1000/a", "10.1000/b"])
    if len(known) < 2 or dice.random() < 0.15:
        papers.add_paper(workspace, title="Paper", doi=doi)
        return
    paper, other = dice.sample(known, 2)
    shown = workspace.dossier(paper).paper

    def link():
        with workspace.edit("Link") as edit:
            edit.update(Link.between(paper, other), same=dice.random() < 0.5)

    steps = [
        lambda: papers.edit_paper(workspace, paper=shown, title=str(dice.random()), doi=doi),
        lambda: ratings.answer(
            workspace, paper=paper, answers={"pages": dice.choice([None, 1, 2])}
        ),
        lambda: effort.enter_time(workspace, paper=paper, line="1h data"),
        lambda: undo.undo(workspace, redo=dice.random() < 0.3),
        lambda: papers.trash_papers(workspace, papers=[paper]),
        lambda: papers.restore_papers(workspace, papers=[paper]),
        link,
        lambda: papers.purge_papers(workspace, papers=[paper]),
    ]
    dice.choices(steps, [5, 4, 2, 3, 1, 1, 2, 0.3])[0]()


@pytest.mark.parametrize("seed", range(12))
def test_random_histories_merge_alike(tmp_path, colleague, clock, seed):
    dice, people = random.Random(seed), []
    for years in (-3, 0, 3):
        skewed = type(clock)()
        skewed.advance(days=365 * years)
        people.append(colleague(tmp_path / f"{years}.sqlite", clock=skewed))
    people[2].become(people[1].me)  # one person, two laptops
    for _ in range(70):
        one, other = dice.sample(people, 2)
        act(dice, one)
        if dice.random() < 0.25:
            with one.transaction():
                one.append(list(log.read(other.db)), own=False)

    a, b, c = logs = [list(log.read(person.db)) for person in people]
    whole, everything = derived(a, b, c)
    assert derived(c, b, a)[0] == derived(b, a, c)[0] == whole
    assert derived(derived(a, b)[1], c)[0] == derived(a, derived(b, c)[1])[0] == whole
    assert derived(everything, everything, a)[0] == whole
    shuffled = dice.sample(a + b + c, len(a + b + c))
    assert derived(*chunks(shuffled, 3))[0] == whole
    for person in people:
        for changes in logs:
            with person.transaction():
                person.append(changes, own=False)
        assert tables(person.db) == whole


def test_replacing_beats_the_clock_and_concurrent_values_both_survive(tmp_path, colleague):
    one, other = colleague(tmp_path / "one.sqlite"), colleague(tmp_path / "other.sqlite")
    paper = papers.add_paper(one, title="Original")
    with other.transaction():
        other.append(list(log.read(one.db)), own=False)
    for person, title in ((one, "Mine"), (other, "Theirs")):
        papers.edit_paper(person, paper=paper, title=title)
    (records, _), _ = derived(list(log.read(one.db)), list(log.read(other.db)))
    conflicts = next(row[-1] for row in records if row[0] == paper.id)
    assert ("Mine" in conflicts, "Theirs" in conflicts, "Original" in conflicts) == (
        True,
        True,
        False,
    )
