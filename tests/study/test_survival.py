from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lifelines import AalenJohansenFitter
from lifelines.statistics import logrank_test

from reprodesk.common.errors import Cancelled
from reprodesk.forecast.evaluation import known_by
from reprodesk.study import analysis, design
from reprodesk.study.cohort import from_attempts, from_table
from reprodesk.study.survival import boosted, cox, curves, explanations, incidence, scoring
from tests.study.simulated import simulate

ATTEMPTS = st.lists(
    st.tuples(st.integers(0, 9), st.sampled_from(["success", "failure", "open"])), min_size=1
)


@pytest.fixture(scope="module")
def sample():
    return from_attempts(simulate(120, watched=200)).sample()


def test_incidence_and_its_band_match_lifelines_where_no_times_tie():
    random = np.random.default_rng(0)
    time, code = random.random(60), random.integers(3, size=60)
    ours = incidence.cumulative_incidence(time, np.array(["open", "success", "failure"])[code])
    theirs = AalenJohansenFitter().fit(time, code, event_of_interest=1)
    assert ours.shares == pytest.approx(theirs.cumulative_density_.iloc[:, 0].tolist())
    band = np.sort(theirs.confidence_interval_.to_numpy()[-30:-1], axis=1)
    assert np.c_[ours.lower, ours.upper][-30:-1] == pytest.approx(band, abs=1e-6)


@given(ATTEMPTS)
def test_weighting_and_the_incidence_agree(rows):
    time, state = np.array([t for t, _ in rows], float), np.array([s for _, s in rows])
    curve = incidence.cumulative_incidence(time, state)
    happened, weights = known_by(time, state, np.array([time.max()]))
    assert (happened * weights).mean() == pytest.approx(curve.shares[-1])
    assert np.all(np.array(curve.lower) - 1e-6 <= curve.shares)
    assert np.all(np.array(curve.upper) + 1e-6 >= curve.shares)


@given(ATTEMPTS)
def test_only_failures_are_moved_and_never_earlier(rows):
    time, state = np.array([t for t, _ in rows], float), np.array([s for _, s in rows])
    kept = design.censored_times(time, state, "at_risk")
    assert np.all(kept >= time)
    assert np.all((kept == time) | (state == "failure"))


def test_failures_kept_at_risk_give_the_true_chance_despite_open_attempts():
    cohort = from_attempts(simulate(1500, effects={}, watched=70))
    kept = cohort.sample("at_risk")
    curve = incidence.kaplan_meier(kept.time, kept.success)
    assert curve.by(45) == pytest.approx(0.6 * (1 - np.exp(-45 / 20)), abs=0.03)
    assert curve.by(45) == pytest.approx(
        incidence.cumulative_incidence(cohort.time, cohort.state).by(45), abs=0.01
    )


def test_the_order_of_rows_changes_nothing(study_file):
    table = pd.read_csv(study_file)
    one, other = from_table(table), from_table(table.sample(frac=1, random_state=0))
    assert other.is_raffs
    assert one.values.equals(other.values)
    assert not from_table(table.iloc[1:]).is_raffs


@pytest.mark.parametrize(("rule", "day"), [("mean", 218.8), ("median", 53.5)])
def test_the_papers_censoring(study_file, rule, day):
    time, success = design.censor(pd.read_csv(study_file), rule)
    assert time[~success] == pytest.approx(day, abs=0.05)
    assert np.isnan(time).sum() == 72


def test_curves_count_those_at_risk_and_test_them(sample):
    result = curves.by_answer(sample, "code_available")
    yes = sample.values.code_available.to_numpy() == 1
    test = logrank_test(
        sample.time[yes], sample.time[~yes], sample.success[yes], sample.success[~yes]
    )
    assert f"p = {test.p_value:.2g}" in result.reading
    tick = result.plot.data["ticks"][1]
    assert result.rows[1][:2] == ["Yes", yes.sum()]
    assert result.rows[1][4] == (sample.time[yes] >= tick).sum()


def test_every_answer_can_group_the_curves(study_file):
    results = analysis.curves_by(from_table(pd.read_csv(study_file)), ["venue", "tables", "year"])
    assert [sum(row[1] for row in result.rows) for result in results] == [183] * 3
    assert results[-1].rows[-1][0] == "All others"


def test_the_linear_model_recovers_a_known_effect_despite_competing_outcomes():
    attempts = simulate(1000, effects={"code_available": 1.0}, watched=70)
    found = cox.fit(from_attempts(attempts).sample(), ["Author Code Available"]).estimates.iloc[0]
    assert found.se < 0.1
    assert found.coef == pytest.approx(1.0, abs=2 * found.se)


def test_repeating_each_paper_does_not_shrink_the_errors():
    once = simulate(80, watched=200)
    errors = []
    for attempts in (once, replace(once, rows=once.rows * 3)):
        model = cox.fit(from_attempts(attempts).sample(), ["Author Code Available", "Pages"])
        assert np.sqrt(np.diag(model.covariance)) == pytest.approx(model.estimates.se.tolist())
        errors.append(model.estimates.se.tolist())
    assert errors[1] == pytest.approx(errors[0], rel=0.1)


def test_a_papers_attempts_share_a_fold():
    attempts = simulate(60)
    rows = [replace(row, paper=str(number % 20)) for number, row in enumerate(attempts.rows)]
    sample = from_attempts(replace(attempts, rows=rows)).sample()
    fold = scoring.folds(sample, 5)
    assert len(set(zip(sample.paper, fold, strict=True))) == 20
    assert set(fold[sample.success]) == set(range(5))


def test_tuning_never_sees_the_rows_that_score_it(sample, monkeypatch):
    tuned_on, tune = [], boosted.tune

    def watched(x, seen, *rest):
        tuned_on.append(set(seen.rows))
        return tune(x, seen, *rest)

    monkeypatch.setattr(boosted, "tune", watched)
    steps, small = [], sample.take(np.arange(0, 120, 2))
    result, settings = boosted.compare(small, trials=2, progress=lambda *step: steps.append(step))
    held_out = [set(small.rows) - rows for rows in tuned_on[:-1]]
    assert sorted(row for rows in held_out for row in rows) == sorted(small.rows)
    assert steps == [(done, 12, "Tuning") for done in range(12)]
    assert settings != boosted.PAPERS_SETTINGS
    assert "Optuna ran 2 trials" in result.reading


def test_tuning_can_be_cancelled(sample):
    def cancel(*step):
        raise Cancelled

    with pytest.raises(Cancelled):
        boosted.compare(sample, trials=1000, progress=cancel)


def test_shap_values_add_up_to_the_score(sample):
    made = explanations.explain(sample, boosted.PAPERS_SETTINGS, 0)
    booster = boosted.fit(made.x, sample, boosted.PAPERS_SETTINGS, 0)
    margin = booster.inplace_predict(made.x, predict_type="margin")
    assert made.values.sum(axis=1) + made.explainer.expected_value == pytest.approx(
        margin, abs=1e-4
    )


def test_a_doi_is_one_paper_however_it_is_written():
    dois = ["10.1000/1.23", "https://doi.org/10.1000/1.23", "10.1000/12.3"]
    cohort = from_table(
        pd.DataFrame({"DOI": dois, "Reproduced": "Yes", "Time to Implement": [1, 2, 3]})
    )
    assert cohort.paper.tolist() == [0, 0, 1]
