"""Computes the card from the bundled model and the table that it was fitted to."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError
from reprodesk.common.results import Cell, Result
from reprodesk.forecast.evaluation import FOLDS
from reprodesk.forecast.features import FEATURES
from reprodesk.forecast.model import Model, bundled
from reprodesk.forecast.outcomes import STUDY_CLOSED, Outcomes, read_outcomes
from reprodesk.forecast.training import ROUNDS, SETTINGS
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.card import accuracy, behaviour
from reprodesk.study.card.stored import Card
from reprodesk.study.cohort import from_table


def build(table: pd.DataFrame) -> Card:
    if not from_table(table).is_raffs:
        raise InputError("the bundled model was fitted to Raff’s study, and this is another table")
    model, outcomes = bundled(), read_outcomes(table)
    year = accuracy.ByOneYear.of(outcomes)
    results = [
        _design(outcomes),
        accuracy.evaluation(model, year),
        accuracy.calibration(model, year),
        behaviour.predictors(model),
        behaviour.sensitivity(model, outcomes.x),
        accuracy.decision_curve(year),
        behaviour.surrogate(model, outcomes.x),
        behaviour.example(model),
        _sharing(model),
        _source(),
    ]
    numbered = [replace(r, title=f"{r.key.upper()} {r.title}") for r in results]
    return msgspec.convert(_rounded(msgspec.to_builtins(Card(model.id, numbered))), Card)


def _design(outcomes: Outcomes) -> Result:
    success, timed = outcomes.success, outcomes.timed
    groups = {
        "Attempted": np.ones(len(outcomes), bool),
        "Reproduced, with a time: events": success & timed,
        "Reproduced, with no time: weights in the baseline": success & ~timed,
        "Not reproduced: censored": ~success,
        "Fitted by the trees": timed,
    }
    level, pages = (outcomes.x[:, FEATURES.index(key)] for key in ("readability", "pages"))
    levels = QUESTIONS["readability"].values
    rows: list[list[Cell]] = [
        [
            name,
            int(members.sum()),
            float(np.median(pages[members])),
            *(int((level[members] == code).sum()) for code in range(len(levels))),
        ]
        for name, members in groups.items()
    ]
    days, years = outcomes.time[success & timed], outcomes.x[:, FEATURES.index("year")]
    rising = zip(FEATURES, SETTINGS["monotone_constraints"], strict=True)
    monotone = ", ".join(QUESTIONS[key].label.lower() for key, direction in rising if direction)
    return Result(
        key="mli-1",
        title="Experimental design",
        reading=f"Edward Raff tried to reimplement {len(outcomes)} machine-learning papers of "
        f"{years.min():.0f} to {years.max():.0f} without their authors’ code, and rated them in "
        f"hindsight; a forecast made in advance is likely to be worse than this card says. Timed "
        f"successes took a median of {np.median(days):g} calendar days, and at most "
        f"{days.max():,.0f}. Failures have no time, so we censor them at the end of "
        f"{STUDY_CLOSED - 1:.0f}, which is an assumption. The {len(FEATURES)} inputs are the "
        "rubric’s answers, with levels in order and counts divided by pages. XGBoost fits "
        f"{ROUNDS} Cox trees of depth {SETTINGS['max_depth']} at a rate of {SETTINGS['eta']}, "
        f"monotone in {monotone}. Scores come from {FOLDS} folds, stratified by timed success. "
        "The last four columns count papers by readability.",
        columns=["Group", "Papers", "Median pages", *(levels)],
        rows=rows,
    )


def _sharing(model: Model) -> Result:
    return Result(
        key="mli-9",
        title="Shared model",
        reading=f"Model {model.id} ships with ReproDesk as plain JSON, which holds the step "
        "functions, the baseline hazard and XGBoost’s own trees. It takes a study table, in which "
        "any answer may be blank.",
        columns=["To", "Use"],
        rows=[
            ("Find the file", "resources/model.json"),
            ("Load it", "model = reprodesk.load_model()"),
            ("Score a table", "model.risk(table)"),
            ("Get chances", "model.chance_by(table, [30, 365])"),
            ("Run it from a shell", "reprodesk predict TABLE"),
        ],
    )


def _source() -> Result:
    return Result(
        key="mli-10",
        title="Source code",
        reading="Every step is in ReproDesk’s source, under the MIT licence. Raff’s table has no "
        "licence, so it is not included: the Study page fetches it on request.",
        columns=["Step", "Source"],
        rows=[
            ("Fetch and check the data", "reprodesk/exchange/study_download.py"),
            ("Derive the inputs", "reprodesk/forecast/features.py"),
            ("Censor and weight", "reprodesk/forecast/outcomes.py"),
            ("Fit", "reprodesk/forecast/training.py"),
            ("Cross-validate", "reprodesk/forecast/evaluation.py"),
            ("Compute this card", "reprodesk/study/card/build.py"),
        ],
    )


def _rounded(value: Any) -> Any:
    """Three decimals, so that a rebuild on another computer changes nothing."""
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_rounded, value))
    return round(value, 3) + 0.0 if isinstance(value, float) else value
