from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reprodesk.common.errors import Cancelled, InputError
from reprodesk.review.checklist import bundled_checklists
from reprodesk.review.effort import Interval
from reprodesk.review.paper import Link, Paper
from reprodesk.workspace import overview, sync, undo
from reprodesk.workspace.actions import attempts, checklists, effort, papers, ratings
from reprodesk.workspace.forecasts import forecast_for
from reprodesk.workspace.history import history
from reprodesk.workspace.views import read_views

AWKWARD = '=1+1 <b>$x$</b> 100% "quoted" ‘β’'


@pytest.fixture
def paper(workspace):
    return papers.add_paper(workspace, title="First").id


def titles(workspace, search="", **options):
    numbers = overview.find(workspace, search, **options)
    rows = overview.rows(workspace, numbers)
    return [rows[number].title for number in numbers]


def test_search_sort_tag_trash_and_restore(workspace):
    ids = [
        papers.add_paper(workspace, title=title, year=year, authors=["Erdős"] * (year > 2005)).id
        for title, year in (("beta", 2010), (AWKWARD, 2001), ("Alpha", 2005))
    ]
    papers.tag_papers(workspace, papers=ids[1:], tag="ml")
    papers.tag_papers(workspace, papers=ids[:1], tag="ml systems")
    assert titles(workspace, order="title") == [AWKWARD, "Alpha", "beta"]
    assert titles(workspace, order="year", descending=True) == ["beta", "Alpha", AWKWARD]
    assert titles(workspace, "ERDOS bet") == ["beta"]
    assert titles(workspace, "%") == titles(workspace, '"quoted" Β') == [AWKWARD]
    assert titles(workspace, tag="ml") == [AWKWARD, "Alpha"]
    papers.trash_papers(workspace, papers=ids[:2])
    assert (titles(workspace), titles(workspace, trashed=True)) == (["Alpha"], ["beta", AWKWARD])
    assert overview.tags(workspace) == ["ml"]
    papers.restore_papers(workspace, papers=ids[:1])
    assert titles(workspace) == ["beta", "Alpha"]


def test_unanswered_differs_from_no_and_a_wrong_answer_is_refused(workspace, paper):
    ratings.answer(workspace, paper=paper, answers={"public_data": "No", "tables": 0})
    ratings.answer(workspace, paper=paper, answers={"public_data": None})
    with pytest.raises(InputError, match="readability"):
        ratings.answer(workspace, paper=paper, answers={"pages": 3, "readability": "Superb"})
    assert workspace.dossier(paper).answers == {"tables": 0}


def test_a_suggestion_never_replaces_an_answer(workspace, paper):
    ratings.answer(workspace, paper=paper, answers={"pages": 9})
    ratings.answer(workspace, paper=paper, answers={"pages": 12, "tables": 2}, suggested=True)
    rating = workspace.dossier(paper).rating
    assert (rating.answers, rating.suggested) == ({"pages": 9, "tables": 2}, {"tables": True})


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(["pages", "authors"]), st.none() | st.integers(1, 3))))
def test_undo_and_redo_walk_through_every_state(workspace, steps):
    paper = papers.add_paper(workspace, title="Walked").id
    states = [{}]
    for key, value in steps:
        ratings.answer(workspace, paper=paper, answers={key: value})
        if workspace.dossier(paper).answers != states[-1]:
            states.append(workspace.dossier(paper).answers)
    for state in states[::-1]:
        assert workspace.dossier(paper).answers == state
        undo.undo(workspace)
    assert workspace.dossier(paper) is None
    for state in states:
        undo.undo(workspace, redo=True)
        assert workspace.dossier(paper).answers == state
    assert undo.next_action(workspace, redo=True) is None


def test_undo_leaves_a_colleagues_work(workspace, paper, colleague):
    papers.edit_paper(workspace, paper=workspace.dossier(paper).paper, title="Mine", venue="Here")
    sync.sync(workspace)
    other = colleague(workspace.path)
    papers.edit_paper(other, paper=other.dossier(paper).paper, title="Theirs")
    ratings.answer(other, paper=paper, answers={"readability": "Ok"})
    sync.sync(other)
    sync.sync(workspace)
    undo.undo(workspace)
    shown = workspace.dossier(paper).paper
    assert (shown.title, shown.venue) == ("Theirs", "")
    undo.undo(workspace)
    assert titles(workspace) == ["Theirs"]
    assert workspace.dossier(paper).answers == {"readability": "Ok"}


def test_an_action_is_one_notice_and_a_cancelled_one_leaves_nothing(workspace):
    notices = []
    workspace.listeners.append(notices.append)

    def cancel_late(done, total, what):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled), workspace.edit("Import", progress=cancel_late) as edit:
        for number in range(2500):
            edit.add(Paper(title=str(number)))
    assert (titles(workspace), notices) == ([], [])
    with workspace.edit("Import") as edit:
        added = {edit.add(Paper(title=title)).id for title in "ab"}
    assert [notice.papers - {""} for notice in notices] == [added]


def test_the_forecast_and_rating_are_frozen_and_hindsight_is_kept_apart(workspace, paper, clock):
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    before = forecast_for(workspace.model, workspace.dossier(paper), clock.today()).outlook
    attempt = attempts.start_attempt(workspace, paper=paper)
    clock.advance(days=200)
    later = forecast_for(workspace.model, workspace.dossier(paper), clock.today()).outlook
    assert later.elapsed == 200
    assert later.chance_by(365) < before.chance_by(365)

    ratings.answer(workspace, paper=paper, answers={"readability": "Ok"})
    with pytest.raises(InputError, match="reason"):
        attempts.change_attempt(workspace, attempt=attempt, state="stopped")
    attempts.change_attempt(
        workspace,
        attempt=attempt,
        state="stopped",
        reason="No data",
        hindsight={"readability": "Low"},
    )
    dossier = workspace.dossier(paper)
    frozen = dossier.frozen(attempt)
    levels = frozen.answers, dossier.rating.answers, dossier.rating.hindsight
    assert [answers["readability"] for answers in levels] == ["Good", "Ok", "Low"]
    assert frozen.chance_by(365) == pytest.approx(before.chance_by(365), abs=1e-4)
    assert dossier.attempt.days(clock.today() + timedelta(50)) == 200


def test_a_rerun_gets_no_forecast(workspace, paper, clock):
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    attempt = attempts.start_attempt(workspace, paper=paper, kind="rerun")
    dossier = workspace.dossier(paper)
    assert not forecast_for(workspace.model, dossier, clock.today()).applies
    assert (dossier.frozen(attempt).curve, dossier.frozen(attempt).answers) == ((), dossier.answers)
    assert overview.rows(workspace, overview.find(workspace))[1].chance is None


def test_duplicates_group_by_identifier_until_told_apart(workspace):
    first = papers.add_paper(workspace, title="Preprint", arxiv="arXiv:1909.06674v1").id
    second = papers.add_paper(workspace, title="Proceedings", doi="10.1000/x").id
    ratings.answer(workspace, paper=second, answers={"pages": 8})
    papers.edit_paper(workspace, paper=workspace.dossier(second).paper, arxiv="1909.06674v2")
    ratings.answer(workspace, paper=first, answers={"pages": 9, "tables": 1})
    dossier = workspace.dossier(second)
    assert titles(workspace) == ["Preprint"]
    assert (dossier.paper.doi, dossier.answers) == ("10.1000/x", {"pages": 9, "tables": 1})
    with workspace.edit("Unlink") as edit:
        edit.update(Link.between(first, second), same=False)
    assert titles(workspace) == ["Preprint", "Proceedings"]


def test_the_history_and_the_views_hold_everything(workspace, paper):
    mli = bundled_checklists()["mli"]
    ratings.answer(workspace, paper=paper, answers={"pages": 9})
    ratings.note_answer(workspace, paper=paper, question="tables", note=AWKWARD)
    checklists.judge(workspace, paper=paper, checklist=mli, items=["MLI-4a"], verdict="partly")
    effort.enter_time(workspace, paper=paper, line="2h running")
    attempts.start_attempt(workspace, paper=paper, started=workspace.clock.today() - timedelta(1))
    dossier = workspace.dossier(paper)
    entries = history(workspace, dossier)
    assert [entry.action for entry in entries][-2:] == ["Answer Pages", "Add paper"]
    assert {entry.author for entry in entries} == {"Reviewer A"}

    views = read_views(workspace, [dossier])
    rows = {name: [dict(zip(c, row, strict=True)) for row in r] for name, (c, r) in views.items()}
    answers = [(row["question"], row["answer"], row["note"]) for row in rows["answers"]]
    assert answers == [("pages", 9, None), ("tables", None, AWKWARD)]
    assert rows["checklist_answers"][0].items() >= {("checklist", "mli"), ("verdict", "partly")}
    assert rows["intervals"][0].items() >= {("hands_on", 0), ("attempt", dossier.attempt.id)}
    assert rows["attempts"][0]["members"] == "Reviewer A"
    effort.remove_interval(workspace, interval=dossier.all(Interval)[0])
    assert not workspace.dossier(paper).all(Interval)
