import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from reprodesk.common.errors import InputError
from reprodesk.common.plotting import render
from reprodesk.exchange.predictions import check_predictions, preview
from reprodesk.study.metrics import results as check
from reprodesk.study.metrics.measures import Costs


@pytest.mark.parametrize("seed", range(5))
def test_two_classes_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    scores = random.random(300).round(1 + seed)  # with ties, and scores on the bins' edges
    truth = random.random(300) < scores**2
    measures, calibration = check.check_scores(truth, scores)
    called = scores >= 0.5
    assert dict(measures.rows) == pytest.approx(
        {
            "Accuracy": sk.accuracy_score(truth, called),
            "Precision": sk.precision_score(truth, called),
            "Recall": sk.recall_score(truth, called),
            "F1": sk.f1_score(truth, called),
            "AUC": sk.roc_auc_score(truth, scores),
            "Brier score": sk.brier_score_loss(truth, scores),
        },
        rel=1e-12,
    )
    *_, cases, means, shares = zip(*calibration.rows, strict=True)
    np.testing.assert_allclose((shares, means), calibration_curve(truth, scores, n_bins=10))
    assert sum(cases) == 300


def test_classes_and_regression_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    truth, called = random.integers(0, 4, 200), random.integers(1, 6, 200)
    macro = sk.precision_recall_fscore_support(truth, called, average="macro", zero_division=0)
    ours = [value for _, value in check.check_classes(truth, called)[0].rows]
    assert ours == pytest.approx([sk.accuracy_score(truth, called), *macro[:3]])
    y = random.normal(size=200)
    guess = y + random.normal(size=200)
    (result,) = check.check_values(y, guess)
    assert dict(result.rows) == pytest.approx(
        {
            "MAE": sk.mean_absolute_error(y, guess),
            "MSE": sk.mean_squared_error(y, guess),
            "RMSE": sk.root_mean_squared_error(y, guess),
            "Correlation": (sk.r2_score(y, np.polyval(np.polyfit(guess, y, 1), guess))) ** 0.5,
        }
    )
    assert render(result.plot, dpi=40).startswith(b"\x89PNG")


def test_the_decision_curve_of_the_manuals_worked_example():
    truth, scores = np.array([1, 0, 1, 0, 0], bool), np.array([0.9, 0.7, 0.4, 0.3, 0.1])
    costs = Costs(true_positive=2, false_positive=1, true_negative=0, false_negative=10)
    results = check.check_scores(truth, scores, costs=costs)
    decision = results[-1]
    # Totals: 2+10, 2+1+10, 2+1+2, 2+1+2+1 and 2+1+2+1+1; with nobody acted on, 10+10.
    assert decision.plot.data["costs"] == pytest.approx([12 / 5, 13 / 5, 5 / 5, 6 / 5, 7 / 5])
    assert decision.rows == [
        ["Best threshold", 0.4, 3, 1.0],
        ["Act on none", None, 0, 4.0],
        ["Act on all", 0.1, 5, 1.4],
        ["From the costs alone", 1 / 9, 4, 1.2],
    ]
    assert all(render(result.plot, dpi=40).startswith(b"\x89PNG") for result in results)


def test_what_has_no_value_is_blank_and_not_zero():
    truth = np.array([True, False, False])
    assert dict(check.check_scores(truth, np.array([0.3, 0.2, 0.1]))[0].rows)["Precision"] is None
    measures, calibration = check.check_scores(truth, np.array([3.0, -2, 1]))
    assert measures.rows == [("AUC", 1.0)]
    assert "needs probabilities" in calibration.reading and not calibration.plot
    with pytest.raises(InputError, match="false positive must cost more"):
        Costs(false_positive=0)


def test_from_a_table_as_people_save_it(tmp_path):
    path = tmp_path / "p.csv"
    path.write_text("Test set\n\nLabel;Score\nYes;90,5%\nno;60%\nYES;70%\nNo;10%\n;50%\n")
    assert preview(path)["task"] == "scores"
    measures = check_predictions(path, truth="label", predicted="score")[0]
    assert (dict(measures.rows)["Accuracy"], dict(measures.rows)["AUC"]) == (0.75, 1)
    assert "without 1 row with a blank" in measures.reading
    path.write_text("Label,Score\nsick,0.9\nwell,0.2\n")
    with pytest.raises(InputError, match=r"p\.csv.*which of its labels is the positive"):
        check_predictions(path, truth="Label", predicted="Score")
    (measures, _) = check_predictions(path, truth="Label", predicted="Score", positive="Sick")
    assert dict(measures.rows)["AUC"] == 1
