"""Whether a lab's new model has skill, and beats the one in use, on attempts that neither saw."""

from dataclasses import dataclass

import numpy as np

from reprodesk.common.progress import Progress
from reprodesk.common.results import Cell, Result
from reprodesk.common.words import count
from reprodesk.forecast.evaluation import known_by, weighted_mean
from reprodesk.forecast.model import Model
from reprodesk.forecast.outcomes import Outcomes
from reprodesk.forecast.training import MIN_SUCCESSES, fit_model
from reprodesk.study.attempts import Attempts
from reprodesk.study.cohort import Sample
from reprodesk.study.survival import scoring
from reprodesk.study.survival.boosted import score_plot

FOLDS = 5
SHUFFLES = 3  # of the folds, since noise can pass for skill in one
NEEDED_FRESH = MIN_SUCCESSES  # successes that the model in use has not seen


@dataclass(frozen=True)
class Verdict:
    result: Result
    scores: dict[str, float]  # for `Model.scores`
    skilled: bool
    recommended: bool


@dataclass(frozen=True)
class _Scored:
    name: str
    attempts: int
    ranking: scoring.Score
    brier: float | None  # None for a forecast with no chances in this unit

    def closer_than(self, other: "_Scored") -> bool:
        return self.brier is not None and other.brier is not None and self.brier < other.brier

    @property
    def row(self) -> list[Cell]:
        return [self.name, self.attempts, *vars(self.ranking).values(), self.brier]


class _Trial:
    """One shuffle of the folds, with the new model's held-out forecasts. Pooled rows only train."""

    def __init__(
        self, sample: Sample, pooled: Outcomes | None, seed: int, progress: Progress
    ) -> None:
        cohort, outcomes = sample.cohort, sample.outcomes
        horizons = np.quantile(cohort.success_times, [0.25, 0.5, 0.75, 0.9])
        self.sample, self.horizons = sample, horizons.tolist()
        self.fold = scoring.folds(sample, FOLDS, seed)
        self.happened, self.weights = known_by(cohort.time, cohort.state, horizons)
        self.risk, (self.chance, rate) = np.zeros(len(sample)), np.zeros((2, *self.happened.shape))
        for held in range(FOLDS):
            progress(held, FOLDS, "Scoring on held-out attempts")
            unseen = self.fold == held
            model = fit_model(pool(outcomes.take(~unseen), pooled), seed=seed)
            self.risk[unseen] = model.fit.risk(outcomes.x[unseen])
            self.chance[unseen] = model.chances(outcomes.x[unseen], self.horizons)
            rate[unseen] = weighted_mean(self.happened[~unseen], self.weights[~unseen])
        self.ours = self.score("New model", self.risk, self.chance)
        self.base = self.score("Base rate", np.zeros(len(sample)), rate)

    @property
    def shows_skill(self) -> bool:
        return self.ours.ranking.beats_chance and self.ours.closer_than(self.base)

    def score(
        self,
        name: str,
        risk: np.ndarray,
        chance: np.ndarray | None = None,
        rows: np.ndarray | None = None,
    ) -> _Scored:
        rows = np.ones(len(risk), bool) if rows is None else rows
        ranking = scoring.ranking_score(self.sample.take(rows), risk[rows], self.fold[rows])
        brier = None
        if chance is not None:
            errors = (self.happened - chance)[rows] ** 2
            brier = float(np.average(errors, weights=self.weights[rows]))
        return _Scored(name, int(rows.sum()), ranking, brier)


def judge(
    sample: Sample,
    attempts: Attempts,
    current: Model,
    fresh: np.ndarray,
    pooled: Outcomes | None,
    seed: int,
    progress: Progress,
) -> Verdict:
    """`fresh` marks the rows that `current` was not trained on."""
    trial = _Trial(sample, pooled, seed, progress)
    skilled = trial.shows_skill and all(
        _Trial(sample, pooled, seed + n, progress).shows_skill for n in range(1, SHUFFLES)
    )
    better, reason, compared = _against(current, trial, attempts, fresh)
    score = trial.ours.ranking
    finding = f"It has skill on held-out attempts, with a concordance of {score}, {reason}"
    if not skilled:
        finding = (
            f"It shows no skill on held-out attempts. Its concordance is {score}; skill needs even "
            "the wider 99% interval above 0.5, and chances that beat the base rate, in each of "
            f"{SHUFFLES} shuffles of the folds."
        )
    simple = trial.score("Readability alone", scoring.readability_alone(sample))
    ranked = [trial.ours, *compared, simple]
    result = Result(
        key="verdict",
        title="Recommended" if skilled and better else "Not recommended",
        reading=f"{finding} A higher concordance and a lower Brier score are better.",
        columns=["Forecast", "Attempts", "Concordance", "95% from", "95% to", "Brier score"],
        rows=[each.row for each in (*ranked, trial.base)],
        plot=score_plot({each.name: each.ranking for each in ranked}),
    )
    scores = {
        "concordance": score.value,
        "concordance_low": score.low,
        "concordance_high": score.high,
        "readability_concordance": simple.ranking.value,
    }
    return Verdict(result, scores, skilled, skilled and better)


def pool(outcomes: Outcomes, others: Outcomes | None) -> Outcomes:
    if others is None:
        return outcomes
    pairs = zip(vars(outcomes).values(), vars(others).values(), strict=True)
    return Outcomes(*map(np.concatenate, pairs))


def _against(
    current: Model, trial: _Trial, attempts: Attempts, fresh: np.ndarray
) -> tuple[bool, str, list[_Scored]]:
    """Whether the new model is the better one, the clause that says why, and the scores."""
    if current.attempt_kind != attempts.kind:
        return True, "and the model in use does not apply to this kind of attempt.", []
    if (missing := NEEDED_FRESH - (trial.sample.success & fresh).sum()) > 0:
        more = count(missing, "more success", "more successes")
        why = f"but the model in use was trained on these attempts: comparing needs {more}."
        return False, why, []
    x, part = trial.sample.outcomes.x, "" if fresh.all() else ", on the newer attempts"
    # Ranks have no unit, but a chance by some day says nothing of a number of hours.
    chance = current.chances(x, trial.horizons) if current.unit == attempts.unit else None
    ours = trial.score(f"New model{part}", trial.risk, trial.chance, fresh)
    theirs = trial.score(f"Model in use{part}", current.fit.risk(x), chance, fresh)
    if chance is None:
        better = ours.ranking.value >= theirs.ranking.value
        why = "and it ranks them at least as well as" if better else "but it ranks them worse than"
        why += f" the model in use, whose chances are in {current.unit} and cannot be compared."
    else:
        better = ours.closer_than(theirs)
        why = "and its chances are closer" if better else "but its chances are no closer"
        why += " to what happened than those of the model in use."
    return better, why, [ours, theirs] if part else [theirs]
