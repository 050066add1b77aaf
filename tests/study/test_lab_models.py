from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from reprodesk.common.errors import InputError
from reprodesk.forecast.features import encode
from reprodesk.forecast.model import bundled, from_json
from reprodesk.forecast.outcomes import read_outcomes
from reprodesk.review.lab import LabModel
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.study import lab_model
from reprodesk.study.attempts import SAW_CODE
from reprodesk.study.track_record import track_record
from reprodesk.workspace import sync
from reprodesk.workspace.actions import attempts, effort, models, papers, ratings
from reprodesk.workspace.attempt_data import gather
from tests.study.simulated import EFFECTS, simulate


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(lab_model, "RESAMPLES", 1)


def begin(workspace, readability="Good", **options):
    paper = papers.add_paper(workspace, title="=1+1").id
    ratings.answer(workspace, paper=paper, answers={"readability": readability})
    return attempts.start_attempt(workspace, paper=paper, **options)


def gathered(workspace, unit="days", kind="reimplementation"):
    return gather(workspace, kind, unit, workspace.clock.today())


def test_known_effects_and_chances_are_recovered():
    candidate = lab_model.train(simulate(600, watched=120, unit="hours"), bundled())
    model = candidate.model
    assert (candidate.recommended, model.unit) == (True, "hours")
    assert set(list(model.ranking)[:2]) == set(EFFECTS)
    for key, steps in (("code_available", 1), ("compute_needed", 3)):
        ends = model.ranking[key].at(np.array([0, steps], np.float32))
        # Boosting shrinks an effect towards zero, on purpose.
        assert 0.6 < (ends[1] - ends[0]) / (EFFECTS[key] * steps) < 1.1
    easy = encode([{"code_available": "Yes", "compute_needed": "GPU"}])
    truth = 1 - (1 - 0.6 * (1 - np.exp(-40 / 20))) ** np.exp(0.7)
    assert model.chances(easy, [40])[0, 0] == pytest.approx(truth, abs=0.08)
    # The bundled model's days are never scored against hours.
    assert next(row for row in candidate.results[0].rows if row[0] == "Model in use")[-1] is None


@pytest.mark.parametrize("seed", range(6))
def test_noise_has_no_skill(seed):
    candidate = lab_model.train(simulate(80, seed, effects={}, watched=200), bundled())
    assert not candidate.recommended
    assert "no skill" in candidate.verdict


def test_too_few_outcomes_show_the_incidence_alone():
    few = simulate(15)
    candidate = lab_model.train(few, bundled())
    missing = 20 - sum(row.fate == "success" for row in few.rows)
    assert candidate.model is None
    assert candidate.verdict.startswith(f"{missing} more successes needed")
    assert [result.key for result in candidate.results if result.plot] == ["incidence"]


def test_the_model_in_use_is_scored_only_on_attempts_new_to_it():
    old = simulate(200)
    first = lab_model.train(old, bundled())
    again = lab_model.train(old, first.model, seen=first.seen)
    assert not again.recommended
    assert "comparing needs 10 more successes" in again.verdict
    more = replace(old, rows=old.rows + simulate(60, seed=1).rows)
    table = lab_model.train(more, first.model, seen=first.seen).results[0].rows
    assert [row[1] for row in table if "newer" in row[0]] == [60, 60]


def test_only_reimplementations_in_days_pool_with_raff(study_file):
    raffs, ours = read_outcomes(pd.read_csv(study_file)), simulate(30)
    candidate = lab_model.train(ours, bundled(), pooled=raffs)
    assert "pooled with Raff’s 255" in candidate.model.basis
    assert {row[1] for row in candidate.results[0].rows} == {30}
    for other in (replace(ours, unit="hours"), replace(ours, kind="rerun")):
        with pytest.raises(InputError, match="pools only"):
            lab_model.train(other, bundled(), pooled=raffs)


def test_a_colleague_gets_the_model_and_it_can_be_switched_back(workspace, colleague):
    candidate = lab_model.train(simulate(60), bundled())
    stored = models.adopt_model(workspace, candidate=candidate)
    sync.sync(workspace)
    other = colleague(workspace.path)
    assert other.model.id == from_json(stored.content).id == candidate.model.id
    assert models.seen_by_current(other) == candidate.seen
    models.use_model(workspace, model="")
    assert (workspace.model.id, models.seen_by_current(workspace)) == (bundled().id, ())


def test_a_broken_model_cannot_be_chosen(workspace):
    with workspace.edit("Add") as edit:
        broken = edit.add(LabModel(name="Broken", content="{}"))
    with pytest.raises(InputError, match="“Broken” is not a ReproDesk model"):
        models.use_model(workspace, model=broken.id)


def test_only_frozen_answers_and_hands_on_time_count(workspace, clock):
    attempt = begin(workspace)
    begin(workspace)
    begin(workspace, kind="rerun")
    clock.advance(days=9)
    for line in ("3h implementing yesterday", "2d running yesterday"):
        effort.enter_time(workspace, paper=attempt.paper, line=line)
    ratings.answer(workspace, paper=attempt.paper, answers={"readability": "Ok"})
    hindsight = {"readability": "Low"}
    attempts.change_attempt(workspace, attempt=attempt, state="reproduced", hindsight=hindsight)
    clock.advance(days=5)
    days, hours = gathered(workspace), gathered(workspace, "hours")
    assert [(row.fate, row.time) for row in days.rows] == [("success", 9), ("open", 14)]
    assert days.rows[0].answers == {"readability": "Good"}
    assert [(row.time, row.forecast) for row in hours.rows] == [(3, None)]
    assert hours.notes == {"Left out: no hands-on time logged": 1}


@pytest.mark.parametrize(
    ("day", "expected"),
    [(0, []), (4, [("failure", 4)]), (10, [("failure", 10)]), (11, [("success", 10)])],
)
def test_seeing_the_code_ends_an_independent_attempt(workspace, clock, day, expected):
    attempt = begin(workspace)
    clock.advance(days=20)
    ended, seen = (attempt.started + timedelta(days) for days in (10, day))
    attempts.change_attempt(
        workspace, attempt=attempt, state="reproduced", ended=ended, code_seen=seen
    )
    found = gathered(workspace)
    assert [(row.fate, row.time) for row in found.rows] == expected
    assert (SAW_CODE in found.notes) == (0 < day <= 10)


def test_blind_review_hides_a_colleagues_frozen_answers(workspace, colleague):
    begin(workspace)
    with workspace.edit("Blind") as edit:
        edit.update(workspace.lab, blind=True)
    sync.sync(workspace)
    found = gathered(colleague(workspace.path))
    assert [(row.answers, row.forecast) for row in found.rows] == [({}, None)]
    assert track_record(found) == []


def test_imported_outcomes_are_studied_but_never_trained_on(workspace):
    paper = papers.add_paper(workspace, title="Imported").id
    ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
    with workspace.edit("Import") as edit:
        for reviewer in "ab":
            edit.add(PastAttempt(paper=paper, reviewer=reviewer, state="reproduced", days=7))
    found = gathered(workspace)
    assert [(row.time, row.answers) for row in found.rows] == [(7, {"readability": "Low"})]
    assert lab_model.train(found, bundled()).verdict.startswith("20 more")


def test_the_track_record_has_no_plot_until_there_is_something_to_draw(workspace, clock):
    begin(workspace)
    assert [result.key for result in track_record(gathered(workspace))] == ["forecasts"]
    clock.advance(days=7)
    assert track_record(gathered(workspace))[0].plot


def test_the_track_record_scores_only_forecasts_made_in_advance(workspace, clock):
    good, low = begin(workspace, "Excellent"), begin(workspace, "Low")
    clock.advance(days=20)
    attempts.change_attempt(workspace, attempt=good, state="reproduced")
    attempts.change_attempt(workspace, attempt=low, state="stopped", reason="No data")
    late = begin(workspace, started=good.started)
    attempts.change_attempt(workspace, attempt=late, state="reproduced", ended=late.started)
    overall, listing = track_record(gathered(workspace))
    chances = bundled().chances(encode([{"readability": v} for v in ("Excellent", "Low")]), [30])
    assert overall.rows[-1] == pytest.approx((30, chances.mean(), 0.5), abs=1e-3)
    assert "1 of 1 success fell in the forecast range" in overall.reading
    assert listing.rows[2][:2] == ["=1+1", "Reproduced (entered afterwards)"]
    assert [row[-1] for row in listing.rows] == [True, None, None]
