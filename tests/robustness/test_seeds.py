import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind
from statsmodels.stats.multitest import multipletests

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.plotting import render
from reprodesk.robustness.seeds import compare_seeds

RUNS = {"old": [0.90, 0.92, 0.89, 0.915], "new": [0.91, 0.93, 0.92, 0.90, 0.94]}
LONG = pd.DataFrame(
    [(name, seed, score) for name, scores in RUNS.items() for seed, score in enumerate(scores)],
    columns=["method", "seed", "score"],
)
COLUMNS = "--method", "method", "--score", "score", "--seed", "seed"


def test_the_difference_is_welchs_and_picking_could_reverse_it():
    analysis = compare_seeds(RUNS)
    (pair,) = analysis.figures["differences"]
    welch = ttest_ind(RUNS["new"], RUNS["old"], equal_var=False)
    assert (pair["better"], pair["worse"]) == ("new", "old")
    assert (pair["low"], pair["high"], pair["p"]) == pytest.approx(
        (*welch.confidence_interval(), welch.pvalue)
    )
    assert (pair["least_picked"], pair["most_picked"]) == pytest.approx((-0.02, 0.05))
    assert pair["reversals"] == pytest.approx(4 / 20)
    assert "which seeds could explain" in analysis.results[0].reading
    assert b"One run" in render(analysis.results[0].plot, "svg")


@given(st.lists(st.lists(st.integers(0, 100), min_size=2, max_size=8), min_size=2, max_size=4))
def test_an_error_rate_gives_the_same_gaps_as_its_accuracy(runs):
    accuracy = compare_seeds({str(n): scores for n, scores in enumerate(runs)})
    error = compare_seeds({str(n): [-s for s in scores] for n, scores in enumerate(runs)}, False)
    assert accuracy.figures["differences"] == error.figures["differences"]
    for pair in accuracy.figures["differences"]:
        assert pair["least_picked"] <= pair["difference"] <= pair["most_picked"]


def test_several_pairs_get_holms_correction():
    more = {"slow": [0.8, 0.85, 0.83], "same": [0.9, 0.91, 0.92]}
    pairs = compare_seeds(RUNS | more).figures["differences"]
    expected = multipletests([pair["p"] for pair in pairs], method="holm")[1]
    assert [pair["p_adjusted"] for pair in pairs] == pytest.approx(expected)


def test_one_run_has_no_interval():
    (pair,) = compare_seeds({"claimed": [0.95], "ours": RUNS["new"]}).figures["differences"]
    assert (pair["difference"], pair["low"], pair["p"]) == (pytest.approx(0.03), None, None)
    with pytest.raises(NotEnoughData, match="two runs"):
        compare_seeds({"claimed": [0.95], "ours": [0.9]})


def test_identical_runs_give_no_test():
    (pair,) = compare_seeds({"a": [0.1] * 3, "b": [0.7] * 3}).figures["differences"]
    assert pair["p"] is None


def test_long_and_wide_tables_agree(saved, figures):
    long = figures("seeds", saved(LONG), *COLUMNS, "--lower-is-better")
    wide = saved(LONG.pivot(index="seed", columns="method", values="score"))
    wide = figures("seeds", wide, "--score", "old", "--score", "new", "--lower-is-better")
    assert long["differences"] == wide["differences"]
    assert long["differences"][0]["better"] == "old"


def test_a_run_listed_twice_or_without_a_method_is_refused(saved, refusal):
    twice = saved(pd.concat([LONG, LONG[:1].assign(method="OLD")]))
    assert "line 11: seed '0' repeats the run on line 2" in refusal("seeds", twice, *COLUMNS)
    nameless = saved(LONG.replace("new", ""))
    assert "line 6: this score has no method" in refusal("seeds", nameless, *COLUMNS)


def test_large_scores_are_written_out_in_the_reading():
    reading = compare_seeds({"a": [5000, 5200], "b": [3700, 3814]}).results[0].reading
    assert "by 1,343" in reading and "e+0" not in reading
