"""Training a lab's own model."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Plot, Result
from reprodesk.common.words import count
from reprodesk.forecast import wording
from reprodesk.forecast.evaluation import RESAMPLES
from reprodesk.forecast.model import Model
from reprodesk.forecast.outcomes import Outcomes
from reprodesk.forecast.training import MIN_SUCCESSES, fit_model
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.attempts import Attempts, Candidate
from reprodesk.study.cohort import from_attempts
from reprodesk.study.survival import incidence
from reprodesk.study.verdict import judge, pool

#: Rated papers with a success. Each fold must still hold enough to fit, and a few to score.
NEEDED, NEEDED_POOLED = 2 * MIN_SUCCESSES, MIN_SUCCESSES


def train(
    attempts: Attempts,
    current: Model,
    *,
    seen: Collection[str] = (),
    pooled: Outcomes | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Candidate:
    """`seen` are the attempts that `current` was trained on, and `pooled` is Raff's study."""
    if pooled is not None and (attempts.kind, attempts.unit) != ("reimplementation", "days"):
        raise InputError("Raff’s study pools only with reimplementations in calendar days")
    rated = replace(
        attempts, rows=[row for row in attempts.rows if row.answers and not row.imported]
    )
    needed = NEEDED if pooled is None else NEEDED_POOLED
    have = len({row.paper for row in rated.rows if row.fate == "success"})
    observed = _observed(attempts)
    if have < needed:
        why = (
            f"{count(needed - have, 'more success', 'more successes')} needed. A model needs "
            f"{needed} papers that were rated before the attempt began and then reproduced, and "
            f"this workspace has {have}."
        )
        return Candidate([Result(key="verdict", title="Too few outcomes", reading=why), *observed])
    cohort = from_attempts(rated)
    sample = cohort.sample("at_risk")
    fresh = np.isin([rated.rows[row].id for row in cohort.position], list(seen), invert=True)
    try:
        verdict = judge(sample, attempts, current, fresh, pooled, seed, progress)
    except NotEnoughData as error:
        return Candidate([Result(key="verdict", title="No model", reading=str(error)), *observed])

    basis = f"Rests on {count(len(cohort), 'attempt')} by this lab"
    basis += "." if pooled is None else f", pooled with Raff’s {len(pooled)}."
    if late := sum(row.late for row in rated.rows):
        basis += (
            f" It includes {late:,} entered after the fact, so expect less accuracy in advance."
        )
    outcomes = pool(sample.outcomes, pooled)
    model = replace(
        fit_model(outcomes, seed=seed, resamples=RESAMPLES, progress=progress),
        unit=attempts.unit,
        attempt_kind=attempts.kind,
        basis=basis if verdict.skilled else f"{basis} It showed no skill on held-out attempts.",
        scores=verdict.scores,
        booster={},  # every copy of the workspace would carry it, and no forecast reads it
    )
    case = replace(verdict.result, reading=f"{verdict.result.reading} {basis}")
    ended = tuple(row.id for row in rated.rows if row.fate != "open")
    return Candidate([case, _effects(model), *observed], model, verdict.recommended, ended)


def _observed(attempts: Attempts) -> list[Result]:
    try:
        cohort = from_attempts(attempts)
    except NotEnoughData:
        return []
    return [incidence.observed(cohort), incidence.flow(cohort)]


def _effects(model: Model) -> Result:
    ranking = model.ranking
    if not ranking:
        reading = "No answer moves its score, so it gives every paper the base rate."
        return Result(key="effects", title="What it learnt", reading=reading)
    data = {
        "names": [QUESTIONS[key].label for key in ranking],
        "values": [effect.importance for effect in ranking.values()],
        "label": "Mean absolute SHAP value",
    }
    return Result(
        key="effects",
        title="What it learnt",
        reading="What each answer adds to the log hazard; positive is sooner. Small effects are "
        f"often noise, and all are if the model shows no skill. {wording.ASSOCIATIONS}",
        columns=["Question", "Answer", "Effect"],
        rows=[
            (QUESTIONS[key].label, *step)
            for key, effect in ranking.items()
            for step in wording.steps(key, effect)
        ],
        plot=Plot("reprodesk.study.plots:bars", dict(data), (7, 1 + 0.18 * len(ranking))),
    )
