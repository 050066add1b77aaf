"""SHAP values of the boosted model: the paper's Figures 2 and 3."""

from dataclasses import dataclass

import numpy as np
import shap

from reprodesk.common.results import Plot, Result
from reprodesk.forecast.wording import ASSOCIATIONS
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.cohort import Sample
from reprodesk.study.survival import boosted
from reprodesk.study.survival.curves import label

_MOST_DOTS = 500  # more would hide each other
_MOST_INTERACTING = 200  # rows whose interactions are averaged; each is slow


@dataclass(frozen=True)
class Explained:
    keys: list[str]
    x: np.ndarray
    values: np.ndarray
    explainer: shap.TreeExplainer


def explain(sample: Sample, settings: boosted.Settings, seed: int) -> Explained:
    keys, x = boosted.inputs(sample)
    booster = boosted.fit(x, sample, settings, seed)
    booster.set_param({"nthread": 0})  # rows are explained apart, so every core can help
    explainer = shap.TreeExplainer(booster)
    x = x[np.sort(np.random.default_rng(seed).permutation(len(x))[:_MOST_DOTS])]
    return Explained(keys, x, explainer.shap_values(x), explainer)


def beeswarm(explained: Explained, key: str, title: str, lead: str) -> Result:
    importance = np.abs(explained.values).mean(axis=0)
    if not importance.any():
        reading = "The boosted model found nothing to split on, so it has nothing to explain."
        return Result(key=key, title=title, reading=reading)
    order = np.argsort(-importance, kind="stable")
    names = [label(explained.keys[column]) for column in order]
    data = {
        "names": names,
        "values": explained.values.T[order].tolist(),
        "answers": explained.x.T[order].tolist(),
    }
    return Result(
        key=key,
        title=title,
        reading=f"{lead} Each dot is an attempt, and to the right means sooner. Upward triangles "
        "are the higher answers: a larger number, Yes, or a later level of the rubric. "
        f"{ASSOCIATIONS}",
        columns=["Question", "Mean absolute SHAP value"],
        rows=list(zip(names, importance[order].tolist(), strict=True)),
        plot=Plot(
            "reprodesk.study.survival.shap_plots:beeswarm",
            dict(data),
            (8.5, 1.2 + 0.16 * len(names)),
        ),
    )


def dependence(explained: Explained) -> list[Result]:
    """Each numeric question, coloured by the question that it interacts with most."""
    keys, x = explained.keys, explained.x
    if not explained.values.any():
        return []
    some = x[:: -(-len(x) // _MOST_INTERACTING)]
    strength = np.abs(explained.explainer.shap_interaction_values(some)).mean(axis=0)
    np.fill_diagonal(strength, 0)
    results = []
    for per_page, name in ((True, "counts"), (False, "years and length")):
        panels, rows = [], []
        for column, key in enumerate(keys):
            if QUESTIONS[key].numeric and QUESTIONS[key].per_page == per_page:
                other = int(strength[column].argmax())
                partner = label(keys[other]) if strength[column, other] > 1e-6 else ""
                panels.append(
                    {
                        "name": label(key),
                        "x": x[:, column].tolist(),
                        "y": explained.values[:, column].tolist(),
                        "partner": partner,
                        "colour": x[:, other].tolist(),
                    }
                )
                rows.append((label(key), partner or "None", float(strength[column, other])))
        if panels:
            results.append(
                Result(
                    key=f"dependence-{name.split()[0]}",
                    title=f"Dependence on {name}",
                    reading="The paper’s Figure 2. Each dot is an attempt, and higher means "
                    "sooner. Colour and shape show the answer that interacts most with this one: "
                    "upward triangles are its higher values.",
                    columns=["Question", "Strongest interaction", "Mean absolute interaction"],
                    rows=rows,
                    plot=Plot(
                        "reprodesk.study.survival.shap_plots:dependence",
                        {"panels": panels},
                        (10, 4.4),
                    ),
                )
            )
    return results
