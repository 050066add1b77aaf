import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprodesk.common.errors import InputError
from reprodesk.review.lab import Reviewer, same_people
from reprodesk.review.obstacle import Contact, Obstacle
from reprodesk.review.shortlist import ArtifactLink
from reprodesk.workspace import lab_summary, overview, planning, sync, undo
from reprodesk.workspace.actions import (
    attempts,
    dual_review,
    effort,
    papers,
    people,
    ratings,
    shortlist,
)
from reprodesk.workspace.colleague import merge_file
from reprodesk.workspace.forecasts import forecast_for


@pytest.fixture
def paper(workspace):
    return papers.add_paper(workspace, title="A paper").id


def test_a_blind_reviewer_sees_nothing_until_they_submit(cli, workspace, paper, colleague, clock):
    sync.sync(workspace)
    other, deadline = colleague(workspace.path), clock.today() + timedelta(90)
    dual_review.assign(other, papers=[paper], reviewers=[workspace.me, other.me])
    dual_review.set_rules(other, blind=False, required=["readability", "pages"])
    ratings.answer(other, paper=paper, answers={"readability": "Excellent", "pages": 8})
    dual_review.submit(other, paper=paper)
    dual_review.agree(other, paper=paper, question="difficulty", answer="Low")
    for each in (other, workspace):
        sync.sync(each)

    assert forecast_for(workspace.model, workspace.dossier(paper), deadline).outlook.is_base_rate
    (candidate,), _ = planning.shortlist(workspace, deadline)
    assert (candidate.chance.value, candidate.answers) == (None, {})
    assert [t.status for t in planning.tasks(workspace, deadline)] == ["Not started", "Submitted"]
    ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
    assert lab_summary.disputes(workspace) == ([], 1)
    assert "Excellent" not in cli("list", workspace.path, "--json").stdout
    agreement = cli("agreement", workspace.path, "--json")
    assert json.loads(agreement.stdout) == {} and "until you submit" in agreement.stderr
    with pytest.raises(InputError, match="Submit your own"):
        dual_review.agree(workspace, paper=paper, question="pages", answer=3)
    with pytest.raises(InputError, match="first: Pages"):
        dual_review.submit(workspace, paper=paper)
    with pytest.raises(InputError, match="assigned to you"):
        dual_review.submit(workspace, paper=paper, abstain=True)

    ratings.answer(workspace, paper=paper, answers={"pages": 8})
    dual_review.submit(workspace, paper=paper)
    assert undo.next_action(workspace) != "Submit"
    (dispute,), withheld = lab_summary.disputes(workspace)
    assert dispute.answers == {workspace.me: "Low", other.me: "Excellent"}
    assert dispute.shift > 0.3 and not withheld


def test_agreement_is_from_answers_before_consensus(workspace, paper, colleague):
    ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
    dual_review.set_rules(workspace, blind=True, required=[])
    dual_review.submit(workspace, paper=paper)
    sync.sync(workspace)
    other, judge = colleague(workspace.path), colleague(workspace.path, "Reviewer C")
    ratings.answer(other, paper=paper, answers={"readability": "Good"})
    dual_review.submit(other, paper=paper)
    ratings.answer(other, paper=paper, answers={"readability": "Low", "pages": 4})
    for each in (other, judge):
        sync.sync(each)
    assert judge.dossier(paper).ratings == {}
    dual_review.submit(judge, paper=paper, abstain=True)
    ratings.answer(judge, paper=paper, answers={"readability": "Low"})
    dual_review.agree(judge, paper=paper, question="readability", answer="Ok")
    assert judge.dossier(paper).answers["readability"] == "Ok"
    (rated,) = lab_summary.overlap(judge).papers
    assert rated.answers == {
        workspace.me: {"readability": "Low"},
        other.me: {"readability": "Good"},
    }


def test_two_reviewers_share_a_name_and_one_uses_two_laptops(workspace, paper, colleague):
    dual_review.assign(workspace, papers=[paper], reviewers=[workspace.me])
    ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
    sync.sync(workspace)
    laptop, namesake = (colleague(workspace.path, "Reviewer A") for _ in range(2))
    newcomer = laptop.me
    (known,) = people.namesakes(laptop)
    people.join_as(laptop, reviewer=known.id)
    ratings.answer(laptop, paper=paper, answers={"pages": 9})
    ratings.answer(namesake, paper=paper, answers={"readability": "Good"})
    for each in (laptop, namesake, laptop):
        sync.sync(each)
    assert list(people.members(laptop).values()) == ["Reviewer A", "Reviewer A (2)"]
    assert {who: r.answers for who, r in namesake.dossier(paper).ratings.items()} == {
        workspace.me: {"readability": "Low", "pages": 9},
        namesake.me: {"readability": "Good"},
    }
    laptop.become(newcomer)  # as a restored backup would open
    assert list(laptop.dossier(paper).ratings) == [newcomer] and not people.namesakes(laptop)


def test_identities_from_separate_files_count_as_one(workspace, colleague, tmp_path):
    home = colleague(tmp_path / "home.sqlite", "Reviewer A")
    for each, answers in ((workspace, {"pages": 8}), (home, {"pages": 8, "tables": 2})):
        paper = papers.add_paper(each, doi="10.1000/a").id
        ratings.answer(each, paper=paper, answers=answers)
        effort.enter_time(each, paper=paper, line="2h reading")
    sync.sync(home)
    merge_file(workspace, home.path)
    assert len(lab_summary.overlap(workspace).papers) == 1
    people.unite(workspace, one=home.me, other=workspace.me)
    assert lab_summary.overlap(workspace).papers == []
    assert lab_summary.hours(workspace)[0].rows == [["Reviewer A", 4, 0, 0]]
    assert overview.rows(workspace, overview.find(workspace)).popitem()[1].answered == 2
    ratings.answer(workspace, paper=paper, answers={"pages": 9, "tables": 3})
    assert workspace.dossier(paper).rating.answers == {"pages": 9, "tables": 3}
    assert [(m.id, m.identities) for m in lab_summary.members(workspace)] == [(workspace.me, 2)]
    people.separate(workspace, reviewer=workspace.me)
    assert len(lab_summary.hours(workspace)[0].rows) == 2


@given(st.lists(st.integers(0, 8), min_size=7, max_size=7), st.integers(0, 6))
def test_any_tangle_of_same_person_claims_resolves(targets, me):
    reviewers = [Reviewer(id=str(i), same_as=str(t)) for i, t in enumerate(targets)]
    same = same_people(reviewers, str(me))
    assert str(me) not in same and not same.keys() & set(same.values())
    for r in reviewers:
        assert int(r.same_as) > 6 or same.get(r.id, r.id) == same.get(r.same_as, r.same_as)


def test_overdue_blocked_and_likely_done(workspace, paper, clock):
    today = clock.today()
    deadline = today + timedelta(60)
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    dual_review.assign(
        workspace, papers=[paper], reviewers=[workspace.me], due=today - timedelta(3)
    )
    (fresh,), _ = planning.shortlist(workspace, deadline)
    card = forecast_for(workspace.model, workspace.dossier(paper), today).outlook
    assert fresh.chance.value == pytest.approx(card.chance_by(60))
    attempt = attempts.start_attempt(workspace, paper=paper, started=today - timedelta(40))
    with workspace.edit("Add") as edit:
        edit.add(Obstacle(paper=paper, attempt=attempt.id))
        edit.add(Obstacle(paper=paper, attempt=attempt.id, state="solved"))
        edit.add(Contact(paper=paper, attempt=attempt.id, day=today))
    rating, running = planning.tasks(workspace, deadline)
    assert (rating.status, rating.overdue) == ("Begun", 3)
    assert running.blocked == "1 open obstacle, waiting on authors"
    card = forecast_for(workspace.model, workspace.dossier(paper), today).outlook
    assert running.chance.value == pytest.approx(card.chance_by(100))
    attempts.change_attempt(workspace, attempt=attempt, kind="rerun")
    assert planning.tasks(workspace, deadline)[1].chance == (None, "No model")


def test_hours_keep_compute_apart_and_members_show_their_last_change(
    workspace, paper, colleague, clock
):
    for line in ("2h reading", "90m debugging", "10h running"):
        effort.enter_time(workspace, paper=paper, line=line)
    sync.sync(workspace)
    other, first = colleague(workspace.path), clock.now()
    clock.advance(days=2)
    effort.enter_time(other, paper=paper, line="1h reading")
    people.add_member(other, name="Reviewer C")
    person, by_paper, activity, _ = (result.rows for result in lab_summary.hours(other))
    assert person == [["Reviewer A", 3.5, 10, 0], ["Reviewer B", 1, 0, 0]]
    assert by_paper == [["A paper", 4.5, 10, 0]] and activity[0] == ["Reading", 3, 0, 0]
    assert [m.last_change for m in lab_summary.members(other)] == [first, clock.now(), None]


def test_a_verdict_on_a_link_goes_with_its_address(workspace, paper):
    def link():
        return ArtifactLink.of(workspace.dossier(paper), "code")

    shortlist.set_link(workspace, paper=paper, artifact="code", url="example.org/a")
    shortlist.mark_links(workspace, found=[(link(), "dead")])
    assert (link().url, link().status) == ("https://example.org/a", "dead")
    shortlist.set_link(workspace, paper=paper, artifact="code", url="example.org/b")
    assert link().status is None


def test_a_decided_paper_stays_on_a_shortlist_that_is_cut_short(workspace, clock, monkeypatch):
    monkeypatch.setattr(planning, "MOST", 2)
    ids = [papers.add_paper(workspace, title=f"Paper {n}").id for n in range(6)]
    shortlist.decide(workspace, papers=ids[:1], choice="reserve")
    ratings.answer(workspace, paper=ids[1], answers={"readability": "Good"})
    candidates, matching = planning.shortlist(workspace, clock.today() + timedelta(30))
    assert ([c.paper for c in candidates], matching) == ([ids[1], ids[0], ids[5]], 6)
