import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st

import reprodesk
from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.forecast import model as models
from reprodesk.forecast.evaluation import HORIZONS, observed, weighted_mean
from reprodesk.forecast.features import FEATURES, encode, encode_table
from reprodesk.forecast.outcomes import read_outcomes
from reprodesk.forecast.outlook import outlook
from reprodesk.forecast.training import breslow
from reprodesk.review.rubric import QUESTIONS

MODEL = reprodesk.load_model()
ratings = st.fixed_dictionaries(
    {},
    optional={
        key: st.sampled_from(q.values) if q.choices else st.integers(q.least, q.least + 60)
        for key, q in QUESTIONS.items()
        if key in FEATURES
    },
)


@pytest.fixture(scope="module")
def study(study_file):
    return pd.read_csv(study_file)


def numbers(value):
    if isinstance(value, dict):
        return numbers(list(value.values()))
    if isinstance(value, list):
        return [number for item in value for number in numbers(item)]
    return [value] if isinstance(value, int | float) else []


def test_the_bundled_model_is_what_train_builds(cli, study_file, tmp_path):
    assert cli("train", study_file, "--out", tmp_path / "model.json").exit_code == 0
    built, bundled = (json.loads(p.read_text()) for p in (tmp_path / "model.json", models.BUNDLED))
    assert built["basis"] == bundled["basis"]
    for part in ("times", "fit", "resamples", "scores"):
        # Processors differ in the last digit of exp().
        assert numbers(built[part]) == pytest.approx(numbers(bundled[part]), rel=1e-3, abs=1e-4)


def test_the_forecast_scorer_passes(shared):
    scorer = subprocess.run(
        [sys.executable, shared / "tools/score_forecast.py"], capture_output=True
    )
    assert scorer.returncode == 0, scorer.stdout


def test_live_values_are_tree_shap_after_centring(study):
    import shap

    booster = xgboost.Booster(model_file=bytearray(json.dumps(MODEL.booster).encode()))
    x = encode_table(study)
    theirs = shap.TreeExplainer(booster).shap_values(x)
    complete = ~np.isnan(x).any(axis=1)
    centred = theirs - np.nanmean(np.where(np.isnan(x), np.nan, theirs), axis=0)
    assert complete.sum() == 254
    assert MODEL.fit.contributions(x)[complete] == pytest.approx(centred[complete], abs=1e-5)
    margin = booster.inplace_predict(x, predict_type="margin")
    assert MODEL.risk(study)[complete] == pytest.approx(margin[complete], abs=1e-5)


def test_low_readability_papers_stay_unlikely(study):
    low = study[study["Paper Readability"] == "Low"]
    assert MODEL.chance_by(low, [1460]).mean() < 0.3


def test_a_blank_readability_lies_between_low_and_excellent():
    table = pd.DataFrame({"Paper Readability": ["Low", None, "Excellent"]})
    for values in (MODEL.risk(table), MODEL.chance_by(table, [365])[:, 0]):
        assert values[0] < values[1] < values[2]


def test_nothing_answered_is_the_base_rate_of_the_study():
    made = outlook(MODEL, {})
    assert made.is_base_rate
    assert made.next_question == "readability"
    assert made.chance_by(MODEL.limit) == pytest.approx(162 / 255, abs=0.03)
    assert made.chance_by(30) == pytest.approx(0.31, abs=0.04)


def test_a_success_on_day_zero_is_an_event():
    table = pd.DataFrame(
        {
            "Paper Readability": ["Excellent"] * 20 + ["Low"] * 20,
            "Time to Implement": [0] * 20 + [None] * 20,
            "Reproduced": ["Yes"] * 20 + ["No"] * 20,
        }
    )
    excellent, low = reprodesk.train(table).chance_by(table.iloc[[0, -1]], [0])[:, 0]
    assert excellent > 0.5 > 0.1 > low


def test_breslow_agrees_with_lifelines():
    from lifelines import CoxPHFitter

    random = np.random.default_rng(0)
    data = pd.DataFrame({"x": random.normal(size=60), "t": random.integers(1, 20, 60)})
    data["e"], data["w"] = random.random(60) < 0.7, random.integers(1, 4, 60)
    cox = CoxPHFitter().fit(
        data.loc[data.index.repeat(data.w), ["x", "t", "e"]].reset_index(drop=True), "t", "e"
    )
    at = np.unique(data.t[data.e])
    risk = cox.predict_log_partial_hazard(data).to_numpy()
    ours = breslow(risk, data.t.to_numpy(), data.e.to_numpy(), data.w.to_numpy(), at)
    assert ours == pytest.approx(cox.baseline_cumulative_hazard_.loc[at].to_numpy().ravel())


@given(ratings)
def test_a_blank_is_the_average_of_its_answers(answers):
    answers.pop("readability", None)
    effect, levels = MODEL.fit.effects["readability"], QUESTIONS["readability"].values
    each = MODEL.chances(encode([answers | {"readability": level} for level in levels]), [30, 365])
    assert MODEL.chances(encode([answers]), [30, 365])[0] == pytest.approx(
        effect.shares @ each, abs=2e-3
    )


@given(ratings, st.integers(0, 2000))
def test_one_paper_agrees_with_the_batch_and_conditions_on_days_passed(answers, elapsed):
    x, fresh, later = encode([answers]), outlook(MODEL, answers), outlook(MODEL, answers, elapsed)
    assert fresh.risk == pytest.approx(MODEL.fit.risk(x)[0])
    assert fresh.chances == pytest.approx(MODEL.chances(x, MODEL.times)[0])
    assert (fresh.median is None) == bool(np.isnan(MODEL.medians(x)[0]))
    assert fresh.median is None or fresh.median == MODEL.medians(x)[0]
    before, ever = fresh.chance_by(elapsed - 0.5), fresh.chance_by(5000)
    assert later.chance_by(5000) == pytest.approx((ever - before) / (1 - before))
    assert all(low <= high for low, high in zip(later.lower, later.upper, strict=True))


@given(ratings)
def test_better_readability_never_lowers_the_chance(answers):
    rows = [answers | {"readability": level} for level in QUESTIONS["readability"].values]
    assert (np.diff(MODEL.chances(encode(rows), [365])[:, 0]) >= 0).all()


def test_counts_outside_the_study_are_flagged_and_need_the_pages():
    assert outlook(MODEL, {"pages": 500, "authors": 3, "year": 2026}).outside == ["pages"]
    everything = {k: QUESTIONS[k].values[0] if QUESTIONS[k].choices else 5 for k in FEATURES}
    del everything["pages"]
    assert outlook(MODEL, everything).next_question == "pages"


def test_failures_stay_at_risk_and_open_attempts_are_censored():
    table = pd.DataFrame(
        {
            "Time to Implement": [900, None, 3, 40, None],
            "Reproduced": ["yes", "No", "No", "In progress", None],
            "Year Attempted": [2012, 2017, 2026, 2026, None],
        }
    )
    assert read_outcomes(table).time == pytest.approx([900, 1.5 * 365.25, 901, 40])


@pytest.mark.parametrize(
    ("column", "cell", "error", "words"),
    [
        ("Reproduced", "Maybe", InputError, "row 1, column 'Reproduced'"),
        ("Time to Implement", -3, InputError, "not a number of days"),
        ("Pages", 0, InputError, "row 1, column 'Pages'"),
        ("Reproduced", "No", NotEnoughData, "needs 10 successes"),
    ],
)
def test_training_names_what_is_wrong(column, cell, error, words):
    with pytest.raises(error, match=words):
        reprodesk.train(pd.DataFrame([{"Time to Implement": 1, "Reproduced": "Yes", column: cell}]))


def test_a_damaged_model_is_refused():
    content = json.loads(MODEL.to_json())
    content["fit"]["hazard"].pop()
    with pytest.raises(InputError, match="one hazard per time"):
        models.from_json(json.dumps(content))


class ReadabilityAlone:
    """The baseline in docs/forecast.md: what happened to papers of the same readability."""

    def __init__(self, table, seed):
        self.outcomes = read_outcomes(table)

    def chance_by(self, table, days):
        known, column = self.outcomes, FEATURES.index("readability")
        happened = known.success[:, None] & (known.time[:, None] <= days)
        same = encode_table(table)[:, [column]] == known.x[:, column]
        return (same * known.weights) @ happened / (same @ known.weights)[:, None]

    def risk(self, table):
        return self.chance_by(table, [30, 365]).mean(axis=1)


def test_the_documented_baseline_is_as_measured(shared, study):
    score = runpy.run_path(str(shared / "tools/score_forecast.py"))["score"]
    figures = np.mean([score(ReadabilityAlone, study, seed) for seed in range(10)], axis=0)
    page = (Path(__file__).parents[2] / "docs/forecast.md").read_text("utf-8")
    assert "look-up table | {:.3f} | {:.3f} | {:.3f} |".format(*figures) in page


@pytest.fixture
def under_way():
    """Half succeed and half are soon given up, but many have been watched only briefly."""
    random, rows = np.random.default_rng(0), 3000
    fate = random.choice(["Yes", "No"], rows)
    length = random.exponential(np.where(fate == "Yes", 50, 10))
    watched = random.uniform(0, 150, rows)
    return pd.DataFrame(
        {
            "Reproduced": np.where(length < watched, fate, "In progress"),
            "Time to Implement": np.minimum(length, watched),
        }
    )


def test_attempts_in_progress_do_not_lower_the_chances_of_a_trained_model(under_way):
    chance = reprodesk.train(under_way).chance_by(under_way[:1], [100])[0, 0]
    assert chance == pytest.approx(0.5 * (1 - np.exp(-100 / 50)), abs=0.025)


def test_attempts_in_progress_do_not_lower_the_share_that_scores_a_model(under_way):
    shares = dict(zip(HORIZONS, weighted_mean(*observed(read_outcomes(under_way))), strict=True))
    for day in (30, 90):
        assert shares[day] == pytest.approx(0.5 * (1 - np.exp(-day / 50)), abs=0.025)
    assert shares[1460] == pytest.approx(0.5 * (1 - np.exp(-150 / 50)), abs=0.05)
