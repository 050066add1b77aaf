import json

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from reprodesk.forecast.model import bundled
from reprodesk.forecast.outlook import headline_chances
from reprodesk.study.agreement.analysis import analyse
from reprodesk.study.agreement.forecast import shifts
from reprodesk.study.agreement.ratings import RatedPaper, Ratings
from reprodesk.study.agreement.statistics import alpha, kappa

# Krippendorff's worked example: four observers, twelve units, and gaps.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [[int(v) for v in unit if v != "."] for unit in zip(*OBSERVERS, strict=True)]
JOINT = np.array([[0.25, 0.08, 0.02], [0.05, 0.2, 0.08], [0.01, 0.06, 0.25]])


def draw(random, n):
    return [divmod(cell, 3) for cell in random.choice(9, n, p=JOINT.ravel()).tolist()]


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_gives_the_published_example(level, published):
    found = alpha(UNITS, level)
    assert found.value == pytest.approx(published, abs=5e-4)
    assert found.low < found.value < found.high <= 1


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
def test_alphas_interval_is_as_wide_as_its_spread_over_samples(level):
    random = np.random.default_rng(0)
    found = [alpha(draw(random, 100), level) for _ in range(150)]
    values = [estimate.value for estimate in found]
    assert 0.9 <= np.mean([e.low <= np.mean(values) <= e.high for e in found]) < 1
    assert np.mean([e.high - e.low for e in found]) == pytest.approx(3.92 * np.std(values), rel=0.2)


@pytest.mark.parametrize(("levels", "weights"), [((), None), ((0, 1, 2), "linear")])
def test_kappa_matches_scikit_learn_and_its_interval_covers(levels, weights):
    random = np.random.default_rng(0)
    pairs = draw(random, 60)
    expected = cohen_kappa_score(*zip(*pairs, strict=True), weights=weights)
    assert kappa(pairs, levels).value == pytest.approx(expected)
    found = [kappa(draw(random, 100), levels) for _ in range(200)]
    centre = np.mean([estimate.value for estimate in found])
    assert 0.9 <= np.mean([e.low <= centre <= e.high for e in found]) < 1


def test_no_figure_is_given_that_the_data_cannot_support():
    assert alpha([["No", "No"]] * 9, "nominal") == kappa([("No", "No")] * 9) == (None, None, None)
    perfect = [("No", "No"), ("Yes", "Yes")] * 5
    assert alpha(perfect, "nominal") == kappa(perfect) == (1, None, None)
    assert kappa([("No", "Yes")]) == (0, None, None)
    assert analyse(Ratings([]), bundled()).results == []


def test_only_disagreement_moves_the_forecast():
    low, good = {"readability": "Low", "difficulty": "High"}, {"readability": "Good"}
    differ, blank = shifts(bundled(), [{"a": low, "b": good}, {"a": low, "b": {"pages": 9}}])
    chances = headline_chances(bundled(), [low, low | good])
    assert differ.size == pytest.approx(chances[1] - chances[0])
    assert differ.by_question == {"readability": pytest.approx(differ.size)} and blank.size == 0


def test_three_reviewers_get_a_kappa_for_each_pair():
    rows = ["YYY", "NNN", "YYN", "NNY", "YY", "NN"]
    word = {"Y": "Yes", "N": "No"}
    papers = [
        RatedPaper("", {who: {"toy_problem": word[a]} for who, a in zip("abc", row, strict=False)})
        for row in rows
    ]
    (found,) = analyse(Ratings(papers), bundled()).questions
    assert [(pair.n, pair.kappa.value) for pair in found.pairs] == [(6, 1), (4, 0), (4, 0)]
    assert found.kappa == (pytest.approx(6 / 14), None, None)
    assert found.percent == pytest.approx(100 * (4 + 2 / 3) / 6)


def test_the_command_on_overlapping_ratings_from_a_study_table(cli, tmp_path):
    levels = dict(zip("1234", ("Low", "Ok", "Good", "Excellent"), strict=True))
    lines = ["Title,Reviewer,Paper Readability,Pages,Primary Topic,Has Appendix"]
    for who, answers in zip("ABCD", OBSERVERS, strict=True):
        for unit, a in enumerate(answers):
            if a != ".":
                topic = f"Topic {a}" if who == "A" else f"topic  {a}"
                appendix = "Yes" if who == "A" else ""
                lines.append(
                    f"Paper {unit},Reviewer {who},{levels.get(a, '')},{a},{topic},{appendix}"
                )
    (tmp_path / "ratings.csv").write_text("\n".join(lines))
    path = tmp_path / "lab.sqlite"
    assert cli("import", path, tmp_path / "ratings.csv").exit_code == 0
    found = json.loads(cli("agreement", path, "--json", "--out", tmp_path / "out").stdout)
    assert {column: row["n"] for column, row in found.items()} == {
        "Paper Readability": 10,
        "Pages": 11,
        "Primary Topic": 11,
    }
    assert found["Pages"]["alpha"] == pytest.approx(0.849, abs=5e-4)
    assert found["Primary Topic"]["alpha"] == pytest.approx(0.743, abs=5e-4)
    ordinal = alpha([[v for v in unit if v < 5] for unit in UNITS], "ordinal").value
    assert found["Paper Readability"]["alpha"] == pytest.approx(ordinal)
    assert len(list((tmp_path / "out").glob("*.csv"))) == 3
    assert "moves it by" in cli("agreement", path).stdout
