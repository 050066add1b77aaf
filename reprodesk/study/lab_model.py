"""Training a lab's own model, and judging it on attempts that it has not seen."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count
from reprodesk.forecast import wording
from reprodesk.forecast.evaluation import RESAMPLES
from reprodesk.forecast.model import Model
from reprodesk.forecast.outcomes import Outcomes
from reprodesk.forecast.training import MIN_SUCCESSES, fit_model
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study import incidence, scoring
from reprodesk.study.attempts import Attempts, Candidate
from reprodesk.study.boosted import score_plot
from reprodesk.study.cohort import Sample, from_attempts

FOLDS = 5
SHUFFLES = 3  # of the folds, since noise can pass for skill in one
#: Rated papers with a success. Each fold must still hold enough to fit, and a few to score.
NEEDED, NEEDED_POOLED = 2 * MIN_SUCCESSES, MIN_SUCCESSES
NEEDED_FRESH = MIN_SUCCESSES  # successes that the model in use has not seen


@dataclass(frozen=True)
class Forecasts:
    """Of each of the lab's attempts, by a model that did not see it."""

    name: str
    risk: np.ndarray
    chance: np.ndarray | None = None  # rows by horizons; None if it has no chances in this unit


@dataclass(frozen=True)
class Trial:
    """The attempts on which forecasts are scored."""

    sample: Sample
    fold: np.ndarray
    happened: np.ndarray
    weights: np.ndarray

    def ranking(self, forecasts: Forecasts, rows: np.ndarray) -> scoring.Score:
        return scoring.ranking_score(self.sample.take(rows), forecasts.risk[rows], self.fold[rows])

    def brier(self, forecasts: Forecasts, rows: np.ndarray) -> float | None:
        if forecasts.chance is None:
            return None
        errors = (self.happened - forecasts.chance)[rows] ** 2
        return float(np.average(errors, weights=self.weights[rows]))

    def shows_skill(self, ours: Forecasts, base: Forecasts) -> bool:
        every = np.ones(len(self.fold), bool)
        closer = _lower(self.brier(ours, every), self.brier(base, every))
        return closer and self.ranking(ours, every).beats_chance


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
        verdict, scores, recommended = _judge(
            sample, attempts, current, fresh, pooled, seed, progress
        )
    except NotEnoughData as error:
        return Candidate([Result(key="verdict", title="No model", reading=str(error)), *observed])

    basis = f"Rests on {count(len(cohort), 'attempt')} by this lab"
    basis += "." if pooled is None else f", pooled with Raff’s {len(pooled)}."
    if late := sum(row.late for row in rated.rows):
        basis += f" {late:,} were entered after they had ended, so expect less accuracy in advance."
    outcomes = _with(sample.outcomes, pooled)
    model = replace(
        fit_model(outcomes, seed=seed, resamples=RESAMPLES, progress=progress),
        unit=attempts.unit,
        attempt_kind=attempts.kind,
        basis=basis,
        scores=scores,
        booster={},  # every copy of the workspace would carry it, and no forecast reads it
    )
    verdict = replace(verdict, reading=f"{verdict.reading} {basis}")
    ended = tuple(row.id for row in rated.rows if row.fate != "open")
    return Candidate([verdict, _effects(model), *observed], model, recommended, ended)


def _judge(
    sample: Sample,
    attempts: Attempts,
    current: Model,
    fresh: np.ndarray,
    pooled: Outcomes | None,
    seed: int,
    progress: Progress,
) -> tuple[Result, dict[str, float], bool]:
    cohort, x = sample.cohort, sample.outcomes.x
    horizons = np.quantile(cohort.success_times, [0.25, 0.5, 0.75, 0.9])
    fold = scoring.folds(sample, FOLDS, seed)
    trial = Trial(sample, fold, *scoring.known_by(cohort.time, cohort.state, horizons))
    ours, base = _held_out(trial, horizons, pooled, seed, progress)
    simple = Forecasts("Readability alone", scoring.readability_alone(sample))
    every = np.ones(len(sample), bool)
    entries = [(ours, every), (simple, every), (base, every)]
    score = trial.ranking(ours, every)
    others = (
        replace(trial, fold=scoring.folds(sample, FOLDS, seed + n)) for n in range(1, SHUFFLES)
    )
    skilled = trial.shows_skill(ours, base) and all(
        other.shows_skill(*_held_out(other, horizons, pooled, seed, progress)) for other in others
    )

    applies, new_successes = current.attempt_kind == attempts.kind, (cohort.success & fresh).sum()
    better, reason = True, "and the model in use does not apply to this kind of attempt."
    if applies and new_successes < NEEDED_FRESH:
        more = count(NEEDED_FRESH - new_successes, "more success", "more successes")
        better = False
        reason = f"but the model in use was trained on these attempts: comparing needs {more}."
    elif applies:
        # Ranks have no unit, but a chance by some day says nothing of a number of hours.
        chance = current.chances(x, horizons.tolist()) if current.unit == attempts.unit else None
        theirs = Forecasts("Model in use", current.fit.risk(x), chance)
        if not fresh.all():
            entries.append((replace(ours, name="New model, on the newer attempts"), fresh))
            theirs = replace(theirs, name="Model in use, on the newer attempts")
        entries.insert(1 if fresh.all() else len(entries), (theirs, fresh))
        if chance is None:
            better = trial.ranking(ours, fresh).value >= trial.ranking(theirs, fresh).value
            reason = (
                "and it ranks them at least as well as"
                if better
                else "but it ranks them worse than"
            )
            reason += (
                f" the model in use, whose chances are in {current.unit} and cannot be compared."
            )
        else:
            better = _lower(trial.brier(ours, fresh), trial.brier(theirs, fresh))
            reason = "and its chances are closer" if better else "but its chances are no closer"
            reason += " to what happened than those of the model in use."

    recommended = skilled and better
    finding = f"It has skill on held-out attempts, with a concordance of {score}, {reason}"
    if not skilled:
        finding = (
            f"It shows no skill on held-out attempts. Its concordance is {score}; skill needs even "
            "the wider 99% interval above 0.5, and chances that beat the base rate, in each of "
            f"{SHUFFLES} shuffles of the folds."
        )
    rankings = {f.name: trial.ranking(f, rows) for f, rows in entries}
    table: list[list[Cell]] = [
        [f.name, int(rows.sum()), *vars(rankings[f.name]).values(), trial.brier(f, rows)]
        for f, rows in entries
    ]
    title = "Recommended" if recommended else "Not recommended"
    result = Result(
        key="verdict",
        title=title,
        reading=f"{finding} A higher concordance and a lower Brier score are better.",
        columns=["Forecast", "Attempts", "Concordance", "95% from", "95% to", "Brier score"],
        rows=table,
        plot=score_plot({name: each for name, each in rankings.items() if name != base.name}),
    )
    scores = {
        "concordance": score.value,
        "concordance_low": score.low,
        "concordance_high": score.high,
        "readability_concordance": rankings[simple.name].value,
    }
    return result, scores, bool(recommended)


def _held_out(
    trial: Trial, horizons: np.ndarray, pooled: Outcomes | None, seed: int, progress: Progress
) -> tuple[Forecasts, Forecasts]:
    """The new model's forecasts, and the base rate's. Pooled rows are never held out."""
    outcomes = trial.sample.outcomes
    risk, (chance, rate) = np.zeros(len(outcomes)), np.zeros((2, *trial.happened.shape))
    for held in range(FOLDS):
        progress(held, FOLDS, "Scoring on held-out attempts")
        unseen = trial.fold == held
        model = fit_model(_with(outcomes.take(~unseen), pooled), seed=seed)
        risk[unseen] = model.fit.risk(outcomes.x[unseen])
        chance[unseen] = model.chances(outcomes.x[unseen], horizons.tolist())
        weights = trial.weights[~unseen]
        rate[unseen] = (trial.happened[~unseen] * weights).sum(0) / np.maximum(
            weights.sum(0), 1e-12
        )
    return Forecasts("New model", risk, chance), Forecasts("Base rate", np.zeros(len(risk)), rate)


def _with(outcomes: Outcomes, pooled: Outcomes | None) -> Outcomes:
    if pooled is None:
        return outcomes
    pairs = zip(vars(outcomes).values(), vars(pooled).values(), strict=True)
    return Outcomes(*map(np.concatenate, pairs))


def _lower(one: float | None, other: float | None) -> bool:
    return one is not None and other is not None and one < other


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
