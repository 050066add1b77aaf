import pytest

from reprodesk.common.errors import InputError
from reprodesk.review.appraisal import draft_message
from reprodesk.review.claim import Claim
from reprodesk.review.effort import Interval
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import Obstacle
from reprodesk.workspace import sync, undo
from reprodesk.workspace.actions import attempts, checklists, claims, obstacles, papers


@pytest.fixture
def attempt(workspace):
    return attempts.start_attempt(workspace, paper=papers.add_paper(workspace, title="P").id)


def logbook(workspace, attempt):
    return Logbook(workspace.dossier(attempt.paper), attempt)


def test_a_tolerance_changed_after_results_says_so_even_if_they_were_deleted(workspace, attempt):
    claims.save_claims(workspace, attempt=attempt, added=[Claim(claimed=90)])
    claims.set_tolerance(workspace, attempt=attempt, amount=1, unit="points")
    (claim,) = logbook(workspace, attempt).all(Claim)
    claims.save_claims(workspace, attempt=attempt, changed=[(claim, {"runs": {"1": 88}})])
    assert logbook(workspace, attempt).comparisons[0].verdict == "not_confirmed"
    claims.remove_claims(workspace, claims=[claim])
    claims.set_tolerance(workspace, attempt=attempt, amount=3, unit="points")
    first, second = logbook(workspace, attempt).tolerance_history
    assert "before results were entered, the tolerance was changed from 10% to 1 point" in first
    assert "after results had been entered, the tolerance was changed from 1 point to 3" in second


def test_importing_again_adds_runs_and_loses_none(workspace, attempt):
    def bring(*given):
        return claims.import_claims(workspace, attempt=attempt, claims=given)

    assert bring(Claim(method="UNet", claimed=9, runs={"1": 8}), Claim(method="UNet++")) == 2
    for _ in range(2):
        assert bring(Claim(method="unet", runs={"1": 7, "2": 6})) == 0
    claim = logbook(workspace, attempt).all(Claim)[0]
    assert (claim.claimed, sorted(claim.values)) == (9, [6, 7, 8])
    undo.undo(workspace)
    assert logbook(workspace, attempt).all(Claim)[0].values == [8]
    with pytest.raises(InputError, match="limit of 2,000"):
        bring(*(Claim(dataset=str(n)) for n in range(2000)))


def test_two_people_add_seeds_to_one_claim(workspace, attempt, colleague):
    claims.save_claims(workspace, attempt=attempt, added=[Claim(claimed=90)])
    sync.sync(workspace)
    other, (claim,) = colleague(workspace.path), logbook(workspace, attempt).all(Claim)
    for each, runs in ((workspace, {"1": 88}), (other, {"2": 89})):
        claims.save_claims(each, attempt=attempt, changed=[(claim, {"runs": runs})])
    for each in (other, workspace):
        sync.sync(each)
    assert logbook(workspace, attempt).all(Claim)[0].values == [88, 89]


def test_an_obstacle_costs_timed_hours_in_one_undo_step(workspace, attempt):
    entry = Obstacle(description="No GPU")
    stored = obstacles.log_entry(workspace, attempt=attempt, entry=entry, time="3h debugging")
    stored = obstacles.log_entry(workspace, attempt=attempt, entry=stored, time="1d running")
    intervals = logbook(workspace, attempt).all(Interval)
    assert stored.cost_text(intervals) == "3 h 00 min; 24 h 00 min compute"
    undo.undo(workspace)
    assert len(logbook(workspace, attempt).all(Interval)) == 1


def test_the_draft_asks_about_what_is_open_or_unmet(workspace, attempt):
    for description, state in (("The link is dead.", "open"), ("Old libraries.", "solved")):
        entry = Obstacle(kind="dead_link", description=description, state=state)
        obstacles.log_entry(workspace, attempt=attempt, entry=entry)
    mli = {"paper": attempt.paper, "checklist": checklists.available(workspace)["mli"]}
    checklists.judge(workspace, **mli, items=["MLI-1e"], verdict="not_met")
    checklists.judge(workspace, **mli, items=["MLI-10a"], verdict="met")
    checklists.note_item(workspace, **mli, item="MLI-1e", note="Sloppy")
    draft = draft_message(logbook(workspace, attempt), [mli["checklist"]], "Reviewer A")
    points = [line for line in draft.splitlines() if line.startswith("- ")]
    assert points == ["- Dead link: The link is dead.", "- It says how the model was trained."]
    assert "Sloppy" not in draft
