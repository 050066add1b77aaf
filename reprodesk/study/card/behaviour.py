"""The card's answers on what the model does: MLI-4, MLI-5, MLI-7 and MLI-8."""

from collections.abc import Iterator

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.forecast import wording
from reprodesk.forecast.features import FEATURES
from reprodesk.forecast.model import Model
from reprodesk.forecast.outlook import outlook
from reprodesk.review.rubric import QUESTIONS, Answers
from reprodesk.study.card.accuracy import DAY
from reprodesk.study.survival.curves import label

_BARS = "reprodesk.study.plots:bars"
_PANELS = 8
EXAMPLE: Answers = {
    "readability": "Good",
    "difficulty": "Medium",
    "hyperparameters": "Yes",
    "pseudo_code": "Step-Code",
    "rigor": "Empirical",
    "compute_needed": "GPU",
    "pages": 10,
    "references": 35,
    "tables": 4,
}


def predictors(model: Model) -> Result:
    rows = [
        (
            label(key),
            effect.importance,
            float(np.mean([key in fit.effects for fit in model.resamples])),
        )
        for key, effect in model.ranking.items()
    ]
    names, values, _ = map(list, zip(*rows, strict=True))
    data = {"names": names, "values": values, "label": "Mean absolute SHAP value"}
    return Result(
        key="mli-4",
        title="Top predictors",
        reading=f"The model uses {len(rows)} of its {len(FEATURES)} inputs, and {names[0].lower()} "
        f"carries {values[0] / sum(values):.0%} of their total weight. The last column is the "
        f"share of {len(model.resamples)} bootstrap refits that use the input. "
        + wording.ASSOCIATIONS,
        columns=["Input", "Mean absolute SHAP value", "Used in refits"],
        rows=rows,
        plot=Plot(_BARS, dict(data), (6.5, 3.6)),
    )


def sensitivity(model: Model, x: np.ndarray) -> Result:
    panels, rows = [], []
    for key, effect in list(model.ranking.items())[:_PANELS]:
        question, column = QUESTIONS[key], FEATURES.index(key)
        grid = np.arange(len(question.choices), dtype=float)
        if question.numeric:
            grid = np.array([effect.least, *effect.thresholds, effect.most])
        chances = []
        for value in grid:
            varied = x.copy()
            varied[:, column] = value
            chances.append(float(model.chances(varied, [DAY]).mean()))
        shown = grid.tolist() if question.numeric else list(map(str, question.choices))
        panels.append({"name": label(key), "x": shown, "y": chances})
        rows.append((label(key), min(chances), max(chances), float(np.abs(np.diff(chances)).max())))
    jump = max(
        (row for row, p in zip(rows, panels, strict=True) if _numeric(p)), key=lambda r: r[3]
    )
    data = {"panels": panels, "label": "Mean chance within a year"}
    return Result(
        key="mli-5",
        title="Global sensitivity",
        reading=f"Each of the top {len(rows)} inputs is set to every value in turn, for all "
        "papers, with the other answers left alone. Trees respond in steps, and stay level outside "
        f"the range that they have seen. Among the numbers, the largest single step is "
        f"{jump[3] * 100:.0f} percentage points on average, in {jump[0].lower()}, so one miscount "
        "can move a forecast by about that much.",
        columns=["Input", "Lowest chance", "Highest chance", "Largest step"],
        rows=rows,
        plot=Plot("reprodesk.study.plots:responses", dict(data), (10, 4.2)),
    )


def surrogate(model: Model, x: np.ndarray) -> Result:
    chance = model.chances(x, [DAY])[:, 0]
    filled = np.where(np.isnan(x), np.nanmedian(x, axis=0), x)
    tree = DecisionTreeRegressor(max_leaf_nodes=6, min_samples_leaf=10, random_state=0)
    tree.fit(filled, chance)
    error = np.abs(tree.predict(filled) - chance).mean()
    return Result(
        key="mli-7",
        title="Global explanation",
        reading=f"A small decision tree fitted to the model’s chances of success within a year. It "
        f"explains {tree.score(filled, chance):.0%} of their variance over the study’s papers, and "
        f"differs from them by {error * 100:.1f} percentage points on average. The model itself is "
        "a sum of one step function per input; the Overall tab of any paper shows each in full.",
        columns=["If", "Papers", "Chance within a year"],
        rows=list(_rules(tree, 0, {})),
    )


def example(model: Model) -> Result:
    made = outlook(model, EXAMPLE)
    ranked = wording.ranked(made, EXAMPLE)
    names, values = map(list, zip(*ranked, strict=True))
    data = {"names": names, "values": values, "label": "SHAP value (later ← → sooner)"}
    return Result(
        key="mli-8",
        title="Local explanation",
        reading=f"Every forecast comes with its exact SHAP values. For a made-up paper of "
        f"{EXAMPLE['pages']} pages, these answers move the score from the study’s mean of "
        f"{made.base:.2f} to {made.risk:.2f}, which is a chance of {made.chance_by(DAY):.0%} "
        "within a year. A blank adds nothing to the score.",
        columns=["Answer", "SHAP value"],
        rows=ranked,
        plot=Plot(_BARS, dict(data), (6.5, 2.8)),
    )


def _numeric(panel: dict) -> bool:
    return not isinstance(panel["x"][0], str)


def _rules(
    tree: DecisionTreeRegressor, node: int, bounds: dict[str, tuple[float, float]]
) -> Iterator[list[Cell]]:
    nodes = tree.tree_
    if nodes.children_left[node] < 0:
        rule = "; ".join(_condition(key, *ends) for key, ends in bounds.items())
        yield [rule, int(nodes.n_node_samples[node]), float(nodes.value[node, 0, 0])]
        return
    key, cut = FEATURES[nodes.feature[node]], nodes.threshold[node]
    low, high = bounds.get(key, (-np.inf, np.inf))
    yield from _rules(tree, nodes.children_left[node], bounds | {key: (low, cut)})
    yield from _rules(tree, nodes.children_right[node], bounds | {key: (cut, high)})


def _condition(key: str, low: float, high: float) -> str:
    if choices := QUESTIONS[key].choices:
        levels = [str(level) for code, level in enumerate(choices) if low < code <= high]
        return f"{label(key)}: {' or '.join(levels)}"
    ends = (
        f"{word} {end:.3g}" for word, end in (("over", low), ("up to", high)) if np.isfinite(end)
    )
    return f"{label(key)}: {', '.join(ends)}"
