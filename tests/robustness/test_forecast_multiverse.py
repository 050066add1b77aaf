import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter

import reprodesk
from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.forecast.features import FEATURES, answers_in
from reprodesk.review.finding import Finding
from reprodesk.robustness.fits.cox import fit_cox
from reprodesk.robustness.forecast_multiverse import paper_forecast, question_effect
from reprodesk.robustness.recipes import STUMPS, TREES, Recipe, Study
from reprodesk.study import design
from reprodesk.workspace import sync
from reprodesk.workspace.actions import papers, ratings

QUICK = {"models": ["linear"], "seeds": 1}


@pytest.fixture
def study():
    """Readable papers succeed sooner; one success in four has no time."""
    random = np.random.default_rng(0)
    level = random.integers(4, size=160)
    days = random.exponential(900 / 3**level).round()
    return pd.DataFrame(
        {
            "Paper Readability": np.take(["Low", "Ok", "Good", "Excellent"], level),
            "Algo Difficulty": random.choice(["Low", "Medium", "High"], 160),
            "Pages": random.integers(6, 20, 160),
            "Time to Implement": np.where((days < 400) & (random.random(160) > 0.25), days, np.nan),
            "Reproduced": np.where(days < 400, "Yes", "No"),
        }
    )


@pytest.mark.parametrize("tied", [False, True])
def test_the_cox_fit_is_lifelines(tied):
    random = np.random.default_rng(0)
    x, weights = random.normal(size=(80, 3)) * [1, 10, 0.1], random.uniform(1, 2, 80)
    time, success = random.exponential(5 * np.exp(-x[:, 0])), random.random(80) < 0.7
    time = time.round() if tied else time
    frame = pd.DataFrame(x).assign(time=time, success=success, weight=weights)
    theirs = CoxPHFitter(penalizer=0.01).fit(
        frame, "time", "success", weights_col="weight", robust=True
    )
    ours = fit_cox(x, time, success, weights, 0.01)
    assert ours.coefficients == pytest.approx(theirs.params_.to_numpy(), rel=1e-3)
    assert ours.curvature == pytest.approx(theirs.variance_matrix_.to_numpy(), rel=1e-3)
    if not tied:  # lifelines' residuals make no allowance for ties
        errors = np.sqrt(ours.sandwich.diagonal())
        assert errors == pytest.approx(theirs.standard_errors_.to_numpy(), rel=1e-3)


def test_the_published_recipe_gives_the_published_effect(study_file, shared):
    table = pd.read_csv(study_file)
    values, time, success = design.coded(table), *design.censor(table, "mean")
    probes = [{"readability": 0}, {"readability": 3}]
    ours = Study(table, values, {"all": design.LINEAR}, probes).estimates(
        Recipe("linear Cox", "mean", "dropped", "light", "all", 0)
    )
    published = pd.read_csv(shared / "data/study/published_table3.csv", index_col=0).iloc[:, 0]
    gap = published["Paper Readability=Excellent"] - published["Paper Readability=Low"]
    assert (np.isfinite(time) & success).sum() == 90
    assert ours["dropped"].value == pytest.approx(gap, abs=0.02)


def test_our_own_recipe_gives_the_forecast_that_the_product_shows(study_file):
    table = pd.read_csv(study_file)
    values = design.coded(table)
    study = Study(table, values, {"all": FEATURES}, [values.iloc[3][list(FEATURES)].to_dict()], 365)
    found = study.estimates(Recipe(STUMPS, "close of study", "weighted", "light", "all", 1).fit)
    shown = reprodesk.train(table).chance_by(table[3:4], [365])[0, 0]
    assert found["weighted"].value == pytest.approx(shown, abs=1e-4)
    assert found["dropped"].value < found["weighted"].value


def test_an_answer_that_never_succeeded_is_not_made_certain(study_file):
    found = question_effect(pd.read_csv(study_file), "Compute Needed", **QUICK).figures
    light = [s for s in found["specifications"] if s["choices"]["Penalty"] == "light"]
    assert all(s["p"] > 0.05 for s in light)


def test_an_effect_is_varied_over_every_choice(study):
    found = question_effect(study, "readability", models=["linear"], seeds=2).figures
    assert found["significantly_positive"] == len(found["specifications"]) == 216
    shifts = {row["choice"]: row["shift"] for row in found["influence"]}
    assert set(shifts) == {"Censoring", "Untimed successes", "Penalty", "Covariates", "Seed"}
    assert min(shifts.values()) > 0
    backwards = question_effect(study, "readability", ["excellent", "low"], **QUICK).figures
    assert backwards["specifications"][0]["estimate"] == pytest.approx(
        -found["specifications"][0]["estimate"]
    )


def test_the_seed_moves_only_what_is_random(study):
    ready = Study(study, design.coded(study), {"all": FEATURES}, [{"readability": 2}], 90)

    def chances(model):
        recipes = [Recipe(model, "median", "dropped", "light", "all", seed) for seed in (1, 2)]
        return {ready.estimates(recipe)["dropped"].value for recipe in recipes}

    assert (len(chances(STUMPS)), len(chances(TREES))) == (1, 2)


def test_a_blank_is_averaged_and_a_count_is_not_extrapolated(study):
    def chance(**answers):
        return paper_forecast(study, answers, **QUICK).figures["specifications"][-1]["estimate"]

    assert chance(readability="Low") < chance(difficulty="Medium") < chance(readability="Excellent")
    assert chance(pages=900) == chance(pages=max(a["pages"] for a in answers_in(study)))
    with pytest.raises(NotEnoughData, match="rate it first"):
        chance()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"question": "venue"}, "not a question with an effect"),
        ({"question": "proofs"}, "fewer than two answers"),
        ({"question": "pages", "compare": ["6", "9"]}, "quartiles"),
        ({"question": "readability", "compare": ["Ok", "ok"]}, "two different answers"),
        ({"question": "readability", "seeds": 100}, "the limit is 20,000"),
    ],
)
def test_what_cannot_be_varied_is_refused(study, asked, cause):
    with pytest.raises(InputError, match=cause):
        question_effect(study, **asked)


def test_a_papers_forecast_attaches_only_to_it_and_stays_blind(study, saved, cli, workspace):
    paper = papers.add_paper(workspace, title="First")
    papers.add_paper(workspace, title="Second")
    ratings.answer(workspace, paper=paper.id, answers={"readability": "Good"})
    sync.sync(workspace)
    command = "forecast-multiverse", saved(study), "--model", "linear", "--seeds", 1
    command += "--paper", workspace.path, "First", "--attach", workspace.path
    assert "only to that paper" in cli(*command, "Second").stderr
    assert "Specification curve: forecast for First" in cli(*command, "First").stdout
    sync.sync(workspace)
    assert [f.from_answers for f in workspace.dossier(paper.id).all(Finding)] == [True] * 3
