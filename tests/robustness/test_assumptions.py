import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from reprodesk.common.plotting import render
from reprodesk.robustness.assumptions import check_assumptions
from reprodesk.robustness.error_rates import false_positives
from reprodesk.robustness.fits.dependence import NAIVE, Autocorrelation, Clustering

MODEL = "--outcome", "y", "--predictor", "x"
ONE_SERIES = Autocorrelation(np.zeros(100, int))


def by_method(section):
    return {row["method"]: row for row in section["estimates"]}


def series(rho):
    random = np.random.default_rng(0)
    days = pd.date_range("2020-01-01", periods=100)
    x, y = (ONE_SERIES.noise(rho, random) for _ in range(2))
    return pd.DataFrame({"day": days, "x": x, "y": y}).round({"x": 4, "y": 4})


def test_clustering_inflates_the_naive_rate_and_each_correction_lowers_it():
    rates = false_positives(Clustering(np.repeat(range(20), 10)), 0.5, runs=120)
    assert rates.pop(NAIVE) > 0.18
    assert len(rates) == 3
    assert max(rates.values()) < 0.11


def test_autocorrelation_inflates_the_naive_rate_and_newey_west_only_partly_mends_it():
    calm, strong = (false_positives(ONE_SERIES, rho, runs=200) for rho in (0, 0.9))
    assert max(calm.values()) < 0.1
    assert strong[NAIVE] > 0.4 > strong["Newey-West errors"] > 0.15 > strong["AR(1) GLS"]


def test_no_correction_holds_for_a_trend_under_strong_autocorrelation():
    trend = np.column_stack([np.ones(100), np.linspace(-1, 1, 100)])
    assert min(false_positives(ONE_SERIES, 0.95, trend, runs=150).values()) > 0.15


def test_clustered_estimates_match_statsmodels(sites):
    analysis = check_assumptions(sites, "y", "x", ["age"], "site")
    found, x = by_method(analysis.figures["clustering"]), sites[["x", "age"]]
    robust = sm.OLS(sites.y, sm.add_constant(x)).fit(
        cov_type="cluster", cov_kwds={"groups": sites.site}, use_t=True
    )
    fixed = sm.OLS(sites.y, x.join(pd.get_dummies(sites.site, dtype=float))).fit()
    for name, fit in (("Cluster-robust errors", robust), ("Fixed effects", fixed)):
        assert [found[name][key] for key in ("estimate", "low", "high")] == pytest.approx(
            [fit.params["x"], *fit.conf_int().loc["x"]]
        )
    p = fixed.compare_f_test(sm.OLS(sites.y, sm.add_constant(x)).fit())[1]
    assert analysis.figures["clustering"]["p"] == pytest.approx(p, rel=1e-6, abs=0)
    reading = analysis.results[0].reading
    assert "are clustered" in reading
    assert "only 6 groups, all of these are unreliable" in reading
    assert "naive result is significantly negative, but it is significantly positive" in reading
    assert not analysis.figures["clustering"]["reliable"]


def test_the_check_recovers_an_intraclass_correlation():
    clustering, random = Clustering(np.repeat(range(400), 8)), np.random.default_rng(0)
    found, none = (
        clustering.check(clustering.noise(c, random), np.ones((3200, 1))) for c in (0.3, 0)
    )
    assert found.correlation == pytest.approx(0.3, abs=0.05)
    assert none.p > 0.05


def test_serial_estimates_match_statsmodels():
    table = series(0.5)
    section = check_assumptions(table, "y", "x", order="day").figures["autocorrelation"]
    found, x = by_method(section), sm.add_constant(table.x)
    settings = {"maxlags": 4, "use_correction": True}
    newey_west = sm.OLS(table.y, x).fit(cov_type="HAC", cov_kwds=settings, use_t=True)
    lags = np.abs(np.subtract.outer(range(100), range(100)))
    gls = sm.GLS(table.y, x, section["correlation"] ** lags).fit()
    assert found["Newey-West errors"]["p"] == pytest.approx(newey_west.pvalues["x"])
    assert (found["AR(1) GLS"]["estimate"], found["AR(1) GLS"]["se"]) == pytest.approx(
        (gls.params["x"], gls.bse["x"]), abs=0.005
    )
    assert section["reliable"]


def test_rows_are_put_in_order_of_their_dates(saved, figures):
    table = series(0.9)
    in_order = figures("assumptions", saved(table), *MODEL)["autocorrelation"]
    shuffled = saved(table.sample(frac=1, random_state=0), date_format="%d/%m/%Y")
    by_day = figures("assumptions", shuffled, *MODEL, "--order", "day")["autocorrelation"]
    assert by_day["correlation"] == pytest.approx(in_order["correlation"])
    assert not by_day["reliable"]


def test_one_series_does_not_run_into_the_next():
    errors = np.array([1.0, 1, -1, -1, 1, 1])
    check = Autocorrelation(np.repeat(range(3), 2)).check(errors, np.ones((6, 1)))
    assert check.correlation == pytest.approx(1)


def test_a_panel_gets_both_checks_and_their_simulations(sites):
    table = sites.assign(visit=np.tile(range(25), 6), x=sites.site % 2)
    analysis = check_assumptions(table, "y", "x", [], "site", "visit", simulations=20)
    rates = analysis.figures["clustering"]["false_positive_rates"]
    assert rates[NAIVE] > 0.4
    assert rates["Fixed effects"] is None
    assert len(analysis.results) == 4
    assert b"failed" in render(analysis.results[1].plot, "svg")


def test_a_predictor_that_is_one_of_two_groups_has_no_robust_error(sites):
    table = sites.assign(x=sites.site // 3, site=sites.site // 3)
    found = by_method(check_assumptions(table, "y", "x", [], "site").figures["clustering"])
    assert found["Cluster-robust errors"]["p"] is None


def test_a_time_that_repeats_is_refused(sites, saved, refusal):
    message = refusal("assumptions", saved(sites), *MODEL, "--order", "site")
    assert "data.csv: “site” gives no order, since a value repeats" in message
