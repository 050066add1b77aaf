import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit

from reprodesk.common.errors import InputError
from reprodesk.common.plotting import render
from reprodesk.review.finding import Finding
from reprodesk.robustness.multiverse import multiverse
from reprodesk.workspace import sync
from reprodesk.workspace.actions.papers import add_paper

MODEL = "--outcome", "y", "--predictor", "x"


def specifications(*args, **options):
    return multiverse(*args, **options).figures["specifications"]


def test_the_penguins_give_the_published_curve(figures, shared):
    covariates = ["sex", "year", "island", "body_mass_g"]
    found = figures(
        *("multiverse", shared / "data/multiverse/penguins.csv", "--group", "species"),
        *("--outcome", "bill_depth_mm", "--predictor", "bill_length_mm"),
        *(word for name in covariates for word in ("--covariate", name)),
    )
    ours = {tuple(s["choices"].values()): s for s in found["specifications"]}
    expected = pd.read_csv(shared / "data/multiverse/penguins_expected.csv")
    assert len(ours) == len(expected) == 48
    for row in expected.itertuples():
        used = ("in" if flag else "out" for flag in (row.sex, row.year, row.island, row.body_mass))
        fit = ours[row.species.replace("absent", "ignored").replace("_", " "), *used]
        assert fit["converged"]
        assert fit["estimate"] == pytest.approx(row.estimate, abs=0.0005)
        assert -1e-4 < fit["log_likelihood"] - row.log_likelihood < 0.1
        assert (fit["p"] < 0.05) == (row.p < 0.05)
    negative = [key[0] for key, s in ours.items() if s["p"] < 0.05 and s["estimate"] < 0]
    assert negative == ["ignored"] * 8
    assert (found["significantly_negative"], found["significantly_positive"]) == (8, 31)
    assert (found["rows"], found["influence"][0]["choice"]) == (333, "species")
    assert found["slopes"]["reversed"]


def test_a_reversal_is_named_and_plotted(sites):
    analysis = multiverse(sites, "y", "x", ["age"], "site")
    assert analysis.figures["slopes"]["pooled"] < 0
    centred = sites[["x", "y"]] - sites.groupby("site")[["x", "y"]].transform("mean")
    assert analysis.figures["slopes"]["within"] == pytest.approx(
        np.polyfit(centred.x, centred.y, 1)[0]
    )
    curve, slopes, *_ = analysis.results
    assert "moves the estimate most is “site”" in curve.reading
    assert "Simpson" in slopes.reading
    assert b"Within site" in render(slopes.plot, "svg")


def test_estimates_match_statsmodels_in_the_tables_units(sites):
    x = sm.add_constant(sites[["x", "age"]])
    plain = sm.OLS(sites.y, x).fit()
    mixed = sm.MixedLM(sites.y, x, sites.site).fit(method="powell")
    found = specifications(sites, "y", "x", ["age"], "site")
    for ours, theirs in ((found[1], plain), (found[3], mixed)):
        assert ours["estimate"] == pytest.approx(theirs.params["x"], rel=1e-4)
        assert ours["se"] == pytest.approx(theirs.bse["x"], rel=1e-3)
        assert ours["log_likelihood"] == pytest.approx(theirs.llf, abs=1e-4)


def test_units_do_not_change_a_mixed_model(sites):
    usual = specifications(sites, "y", "x", [], "site")
    odd = specifications(sites.assign(x=sites.x * 1e6 + 1e9, y=sites.y / 1e4), "y", "x", [], "site")
    assert [s["estimate"] * 1e10 for s in odd] == pytest.approx(
        [s["estimate"] for s in usual], rel=1e-3
    )


def test_every_model_uses_the_same_rows(sites):
    sites.loc[:9, "age"] = np.nan
    without_age = specifications(sites, "y", "x", ["age"])[0]
    assert without_age["estimate"] == pytest.approx(np.polyfit(sites.x[10:], sites.y[10:], 1)[0])


def test_two_outcomes_make_a_logistic_model(sites):
    won = np.random.default_rng(0).random(150) < expit(sites.x - 2 * sites.site)
    sites["y"] = np.where(won, "successful", "unsuccessful")
    pooled, within = specifications(sites, "y", "x", [], "site")
    dummies = pd.get_dummies(sites.site, dtype=float)
    for ours, x in ((pooled, sm.add_constant(sites.x)), (within, dummies.assign(x=sites.x))):
        theirs = sm.Logit(won.to_numpy(float), x).fit(disp=False)
        assert (ours["estimate"], ours["p"]) == pytest.approx(
            (theirs.params["x"], theirs.pvalues["x"]), rel=1e-4
        )


def test_matched_pairs_do_not_double_the_log_odds():
    # 30 pairs favour the exposed and 10 the other, so the odds ratio is three.
    y = [1, 0] * 30 + [0, 1] * 10 + [1, 1] * 5
    table = pd.DataFrame({"y": y, "x": [1, 0] * 45, "pair": np.repeat(range(45), 2)})
    assert specifications(table, "y", "x", [], "pair")[1]["estimate"] == pytest.approx(
        np.log(3), abs=0.01
    )


def test_failed_fits_are_shown_as_failed(sites):
    table = sites.assign(twice=sites.x * 2, older=sites.age + 1)
    analysis = multiverse(table, "y", "x", ["twice", "age", "older"])
    for fit in analysis.figures["specifications"]:
        assert fit["converged"] == (fit["choices"]["twice"] == "out")
        assert (fit["estimate"] is None) == (fit["p"] is None) == (not fit["converged"])
    assert "4 fits failed, because the other terms determine" in analysis.results[0].reading
    assert analysis.results[-1].rows[-1][-1].startswith("failed: ")
    assert b"Failed" in render(analysis.results[0].plot, "svg")


@pytest.mark.parametrize("overlap", [[], [(0, 1)]], ids=["complete", "quasi-complete"])
def test_separation_is_a_failure_and_not_a_finding(overlap):
    table = pd.DataFrame([(0, 0)] * 10 + [(1, 1)] * 10 + overlap * 5, columns=["x", "y"])
    analysis = multiverse(table, "y", "x")
    assert analysis.figures["failed"] == 1
    assert "separate" in analysis.results[0].reading
    assert b"Failed" in render(analysis.results[0].plot, "svg")


def test_an_outcome_that_copies_the_predictor_fails_everywhere(sites):
    assert multiverse(sites.assign(y=sites.x), "y", "x", [], "site").figures["failed"] == 3


def test_a_predictor_that_is_constant_in_each_group_has_no_random_slope(sites):
    found = specifications(sites.assign(x=sites.site % 2), "y", "x", [], "site")
    assert [s["converged"] for s in found] == [True, True, False]


def test_column_names_stay_data(sites, saved, figures, tmp_path):
    names = {"y": "y ~ 1/0", "x": "$x_{$", "age": "=len('age')", "site": "C(site)"}
    path = saved(sites.rename(columns=names))
    found = figures(
        *("multiverse", path, "--outcome", names["y"], "--predictor", names["x"]),
        *("--covariate", names["age"], "--group", names["site"]),
    )
    plain = specifications(sites, "y", "x", ["age"], "site")
    assert [s["estimate"] for s in found["specifications"]] == pytest.approx(
        [s["estimate"] for s in plain]
    )
    curve = multiverse(pd.read_csv(path), names["y"], names["x"]).results[0]
    assert b"$x_{$" in render(curve.plot, "svg")


def test_a_continental_file_gives_the_same_result(sites, saved, figures):
    options = *MODEL, "--covariate", "ARM", "--group", "Site"
    clean = figures("multiverse", saved(sites), *options)
    sites.loc[::7, "arm"] = sites.arm.str.upper()
    other = figures("multiverse", saved(sites, sep=";", decimal=","), *options)
    assert [s["estimate"] for s in other["specifications"]] == pytest.approx(
        [s["estimate"] for s in clean["specifications"]]
    )


def test_numeric_codes_can_be_categories(sites, saved, figures):
    found = figures("multiverse", saved(sites), *MODEL, "--category", "site")["specifications"]
    theirs = sm.OLS(sites.y, pd.get_dummies(sites.site, dtype=float).assign(x=sites.x)).fit()
    assert found[1]["estimate"] == pytest.approx(theirs.params["x"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--covariate", "height"), 'data.csv has no column "height"'),
        (("--covariate", "X"), "data.csv: “x” is chosen twice"),
        (("--covariate", "typed"), 'line 5, column "typed": "4o" is not a number'),
        (("--covariate", "flat"), "“flat” has the same value"),
        (("--covariate", "empty"), "“empty” has the most blanks"),
        (("--covariate", "name"), "150 categories"),
        (("--group", "name"), "groups nothing"),
        (("--model", "logistic"), "needs two outcomes"),
    ],
)
def test_bad_choices_are_refused_by_name(sites, saved, refusal, options, cause):
    table = sites.assign(typed=sites.age.astype(str), flat=1, empty="")
    table["name"], table.loc[3, "typed"] = [f"n{row}" for row in range(150)], "4o"
    assert cause in refusal("multiverse", saved(table), *MODEL, *options)


def test_more_than_20000_specifications_are_refused(sites):
    wide = sites.assign(**{f"c{n}": sites.age**n for n in range(1, 14)})
    with pytest.raises(InputError, match=r"24,576 specifications, and the limit is 20,000"):
        multiverse(wide, "y", "x", list(wide)[-13:], "site")


def test_results_are_saved_and_attached(sites, saved, cli, workspace, tmp_path):
    paper = add_paper(workspace, title="Sites")
    add_paper(workspace, title="Sites, again")
    sync.sync(workspace)
    options = "--out", tmp_path / "out", "--attach", workspace.path, "sites"
    result = cli("multiverse", saved(sites), *MODEL, "--covariate", "age", *options)
    assert "Attached 3 results" in result.stderr
    assert len(pd.read_csv(tmp_path / "out/multiverse-specifications.csv")) == 2
    sync.sync(workspace)
    findings = {f.title: f for f in workspace.dossier(paper.id).all(Finding)}
    assert findings["Specification curve: y on x"].png.startswith(b"\x89PNG")


def test_an_unclear_paper_or_an_overwritten_table_is_refused(sites, saved, refusal, workspace):
    for title in ("Sites one", "Sites two"):
        add_paper(workspace, title=title)
    sync.sync(workspace)
    path = saved(sites, "multiverse-specifications.csv")
    before = path.read_bytes()
    assert "2 papers match" in refusal(
        "multiverse", path, *MODEL, "--attach", workspace.path, "sit"
    )
    assert "overwritten" in refusal("multiverse", path, *MODEL, "--out", path.parent)
    assert path.read_bytes() == before
