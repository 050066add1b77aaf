import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from reprodesk.common.errors import InputError
from reprodesk.review.claim import Claim, Tolerance
from reprodesk.review.comparison import Comparison, compare, parse_tolerance
from reprodesk.review.outcome import suggest
from reprodesk.review.student import critical


def judged(claimed, *runs, within="10%", **fields):
    claim = Claim(claimed=claimed, runs={str(n): run for n, run in enumerate(runs)}, **fields)
    return Comparison(claim, parse_tolerance(within))


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 9, 30, 199])
def test_students_t_agrees_with_scipy(degrees):
    assert critical(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=1e-9)


@pytest.mark.parametrize(
    ("comparison", "gap", "verdict"),
    [
        (judged(90, 81), 9, "confirmed"),
        (judged(90, 80.9), 9.1, "not_confirmed"),
        (judged(50, 99), -49, "confirmed"),
        (judged(0.5, 0.6, better="lower"), 0.1, "not_confirmed"),
        (judged(0.8, 0.7, within="0.1 points"), 0.1, "confirmed"),
        (judged(-200, -215), 15, "confirmed"),
        (judged(0, 0.1, better="lower"), 0.1, "not_confirmed"),
        (judged(90, 70, reduced=True), 20, "inconclusive"),
        (judged(90, 89, reduced=True), 1, "confirmed"),
        (judged(700, 300, kind="speed_up"), 400, "confirmed"),
        (judged(700, 7, kind="speed_up"), 693, "not_confirmed"),
        (judged(10, 1, kind="speed_up"), 9, "not_confirmed"),
        (judged(2, 1.1, kind="speed_up"), 0.9, "not_confirmed"),
        (judged(50, 70, baseline=True), -20, "not_confirmed"),
        (judged(90, 70, decided="confirmed"), 20, "confirmed"),
        (judged(90), None, "not_attempted"),
        (judged(None, 34), None, None),
        (judged(None, kind="qualitative"), None, "not_attempted"),
        (judged(None, kind="qualitative", decided="confirmed"), None, "confirmed"),
    ],
)
def test_gaps_and_verdicts(comparison, gap, verdict):
    assert (comparison.gap, comparison.verdict) == (gap, verdict)


def test_mean_and_sd_over_ten_runs_against_one_run_and_then_five():
    paper = {"spread": 0.5, "n": 10, "within": "1 point"}
    one, five = judged(90, 89.4, **paper), judged(90, 89.4, 89.9, 89.6, 90.1, 89.7, **paper)
    assert (one.verdict, five.verdict) == ("inconclusive", "confirmed")
    for shown in ("tolerance of 1 point", "90.0 ± 0.5 (n = 10)"):
        assert shown in str(one) and shown in str(five)
    assert "(1 run)" in str(one) and "89.7 ± 0.3 (n = 5)" in str(five)
    assert judged(90, 88, 89).ours_text == "88.5 ± 0.7 (n = 2)"
    assert judged(90, 85, **paper).verdict == "not_confirmed"


def test_intervals_agree_with_scipy():
    runs = [89.4, 88.1, 89.6, 90.1, 87.7]
    ours = judged(90, *runs, spread=0.5, n=10)
    assert ours.interval == pytest.approx(stats.ttest_1samp(runs, 0).confidence_interval())
    a, b = 0.5**2 / 10, stats.sem(runs) ** 2
    degrees = math.floor((a + b) ** 2 / (a**2 / 9 + b**2 / 4))
    assert ours.gap_interval == pytest.approx(stats.t.interval(0.95, degrees, 1.02, (a + b) ** 0.5))


def test_warnings():
    assert judged(90, 88, 89, 89.5).warnings == [
        "The claim is better than every one of our 3 runs."
    ]
    assert judged(90, 88, 91).warnings == judged(90, 88).warnings == []
    for slip in (judged(89, 0.89), judged(0.89, 89), judged(89, 88, 0.89, 90)):
        assert slip.verdict == "inconclusive"
        assert "fraction" in slip.warnings[0]
    assert judged(0.51, 1.37, better="lower").warnings == []


values = st.floats(-1e100, 1e100)


@given(values, st.lists(values, min_size=1, max_size=4), st.none() | st.floats(0, 1e100))
def test_turning_the_metric_over_changes_nothing(claimed, runs, spread):
    up = judged(claimed, *runs, spread=spread, n=5)
    down = judged(-claimed, *(-run for run in runs), spread=spread, n=5, better="lower")
    assert up.gap == down.gap
    assert str(up).partition(":")[0] == str(down).partition(":")[0] or up.warnings != down.warnings


def test_a_metrics_own_tolerance_outranks_a_later_general_one():
    history = [Tolerance(metric="loss", amount=50), Tolerance(amount=1, unit="points")]
    loss, accuracy = compare([Claim(metric="Loss"), Claim(metric="Accuracy")], history)
    assert (str(loss.tolerance), str(accuracy.tolerance)) == ("50%", "1 point")
    with pytest.raises(InputError, match="not a tolerance"):
        parse_tolerance("-3")


@pytest.mark.parametrize(
    ("confirmed", "failed", "open_", "untried", "outcome"),
    [
        (3, 1, 0, 0, "reproduced"),
        (3, 1, 0, 9, "reproduced"),
        (2, 1, 0, 0, "partly_reproduced"),
        (0, 2, 0, 0, "not_confirmed"),
        (2, 1, 1, 0, None),
        (0, 0, 0, 3, None),
    ],
)
def test_three_quarters_of_the_attempted_claims(confirmed, failed, open_, untried, outcome):
    claims = [judged(9, 9)] * confirmed + [judged(9, 5)] * failed + [judged(9)] * untried
    made = suggest([*claims, *[judged(9, 5, reduced=True)] * open_, judged(None, 1)])
    assert (made.outcome, made.not_attempted) == (outcome, untried)


def test_close_numbers_do_not_make_up_for_lost_rankings():
    def tasks(lost):
        return [
            each
            for n in range(10)
            for each in (
                judged(90, 89, dataset=str(n), setting="large"),
                judged(88, 89.5 if n < lost else 88, dataset=str(n), method="SVM", baseline=True),
            )
        ]

    assert suggest(tasks(1)).outcome == "reproduced"
    made = suggest(tasks(2))
    assert (made.outcome, made.confirmed) == ("partly_reproduced", 10)
    assert "8 of 10 rankings" in made.reason
