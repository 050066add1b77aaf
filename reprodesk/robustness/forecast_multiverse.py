"""The multiverse turned on ReproDesk's own forecast: a question's effect, or a paper's chance."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.words import count
from reprodesk.forecast.features import FEATURES, answers_in, encode
from reprodesk.review.rubric import QUESTIONS, Answers, Question, question_for
from reprodesk.robustness.analysis import Analysis, quoted, sentences
from reprodesk.robustness.curve import Specification, check_size, summarise
from reprodesk.robustness.parallel import run_all
from reprodesk.robustness.recipes import (
    CENSORING,
    LINEAR,
    PENALTIES,
    STUMPS,
    TREES,
    UNTIMED,
    Recipe,
    Study,
)
from reprodesk.study import design

MODELS = {"linear": LINEAR, "stumps": STUMPS, "trees": TREES}
SEEDS = 3
_CHOICES = ("Model", "Censoring", "Untimed successes", "Penalty", "Covariates", "Seed")
_HINDSIGHT = [key for key, question in QUESTIONS.items() if question.hindsight]
_ADVANCE = [key for key in FEATURES if key not in _HINDSIGHT]
_SETS = {"readability, difficulty": _HINDSIGHT, "all but those two": _ADVANCE, "all": FEATURES}
_ENOUGH = 5  # papers with an answer, for it to be an end of the default contrast


def question_effect(
    table: pd.DataFrame,
    question: str,
    compare: Sequence[str] = (),
    models: Sequence[str] = (),
    seeds: int = SEEDS,
    progress: Progress = silent,
) -> Analysis:
    """The log hazard ratio between two answers; positive is sooner.

    By default they are the lowest and highest levels, or for a number the quartiles.
    """
    asked = question_for(question)
    if asked is None or asked.kind == "text":
        known = ", ".join(key for key, each in QUESTIONS.items() if each.kind != "text")
        raise InputError(
            f"{quoted(question)} is not a question with an effect; choose from {known}"
        )
    recipes = _recipes(["none", *_SETS], models, seeds)
    values = design.coded(table)
    if asked.key not in values:
        codes = {value: float(code) for code, value in enumerate(asked.values)}
        values[asked.key] = [codes.get(str(a.get(asked.key)), np.nan) for a in answers_in(table)]
    ends, contrast = _contrast(asked, values[asked.key].dropna(), compare)
    sets = {name: list(dict.fromkeys([asked.key, *keys])) for name, keys in _SETS.items()}
    study = Study(table, values, {"none": [asked.key], **sets}, [{asked.key: end} for end in ends])
    return summarise(
        _fit(study, recipes, progress),
        key=f"effect-{asked.key}",
        subject=f"{asked.label}, {contrast}",
        axis="Log hazard ratio (positive is sooner)",
        note=sentences("Only the linear models have a test.", _basis(study, seeds)),
    )


def paper_forecast(
    table: pd.DataFrame,
    answers: Answers,
    name: str = "this paper",
    days: float = 365,
    models: Sequence[str] = (),
    seeds: int = SEEDS,
    progress: Progress = silent,
) -> Analysis:
    """The chance that a paper with these answers is reimplemented by that day."""
    recipes = _recipes(["readability", *_SETS], models, seeds)
    values = design.coded(table)
    # Trees are flat outside the study's range, and a line must not run on past it either.
    probe = {
        key: float(np.clip(code, values[key].min(), values[key].max()))
        for key, code in zip(FEATURES, encode([answers])[0], strict=True)
        if not np.isnan(code) and values[key].notna().any()
    }
    if not probe:
        raise NotEnoughData(f"{quoted(name)} has no answer that the study has too; rate it first")
    study = Study(table, values, {"readability": ["readability"], **_SETS}, [probe], days)
    specifications = _fit(study, recipes, progress)
    own = Recipe(STUMPS, "close of study", "weighted", "light", "all", 1)
    ours = specifications[recipes.index(own)].estimate.value if own in recipes else None
    analysis = summarise(
        specifications,
        key="forecast",
        subject=f"forecast for {name}",
        axis=f"Chance of success by day {study.days:,.0f}",
        note=sentences(
            f"ReproDesk’s own recipe gives {ours:.2f}." if ours else "",
            "The recipes are not equally good: censoring failures at the mean or median "
            "tends to overstate later chances, and dropping untimed successes to understate them.",
            _basis(study, seeds),
        ),
        signed=False,
    )
    return Analysis(analysis.figures | {"days": study.days, "own_recipe": ours}, analysis.results)


def _recipes(sets: Sequence[str], models: Sequence[str], seeds: int) -> list[Recipe]:
    if seeds < 1 or not set(models) <= set(MODELS):
        raise InputError(f"choose at least one seed, and models from {', '.join(MODELS)}")
    chosen = [name for key, name in MODELS.items() if key in models or not models]
    fixed = list(product(chosen, CENSORING, UNTIMED, PENALTIES, sets))
    check_size(len(fixed) * seeds, "choose fewer seeds")
    return [Recipe(*choices, seed) for choices in fixed for seed in range(1, seeds + 1)]


def _fit(study: Study, recipes: Sequence[Recipe], progress: Progress) -> list[Specification]:
    fits = list(dict.fromkeys(recipe.fit for recipe in recipes))
    found = dict(
        zip(fits, run_all(study.estimates, fits, "Fitting recipes", progress), strict=True)
    )
    return [
        Specification(dict(zip(_CHOICES, map(str, r), strict=True)), found[r.fit][r.untimed])
        for r in recipes
    ]


def _contrast(
    question: Question, answered: pd.Series, compare: Sequence[str]
) -> tuple[Sequence[float], str]:
    """The two coded answers to set against each other, and their names."""
    if answered.nunique() < 2:
        raise NotEnoughData(f"the table has fewer than two answers to {quoted(question.label)}")
    if question.numeric:
        if compare:
            raise InputError(f"{question.label} is a number, so its quartiles are compared")
        ends = answered.quantile([0.25, 0.75]).tolist()
        if ends[0] == ends[1]:  # most papers have none
            ends = sorted([ends[0], answered[answered != ends[0]].median()])
        return ends, f"{ends[1]:.4g} against {ends[0]:.4g}{' a page' * question.per_page}"
    counts = answered.astype(int).value_counts()
    if compare:
        codes = [_level(question, level, counts.to_dict()) for level in compare]
        if len(codes) != 2 or codes[0] == codes[1]:
            raise InputError("choose two different answers to compare")
    elif question.kind == "ordered" and len(common := counts.index[counts >= _ENOUGH]) > 1:
        codes = [common.min(), common.max()]
    else:
        codes = sorted(counts.index[:2])
    low, high = (question.choices[code] for code in codes)
    return [float(code) for code in codes], f"{high} against {low}"


def _level(question: Question, level: str, counts: Mapping[int, int]) -> int:
    answer = question.parse(level)
    if answer not in question.values or question.values.index(answer) not in counts:
        raise NotEnoughData(f"no row answers {quoted(level)} to {quoted(question.label)}")
    return question.values.index(answer)


def _basis(study: Study, seeds: int) -> str:
    return sentences(
        f"It rests on {count(study.rows, 'attempt')}, {study.untimed:,} of them untimed successes.",
        "Recipes with nothing random repeat for each seed." * (seeds > 1),
    )
