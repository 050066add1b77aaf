"""Cross-validation of the whole recipe, beside a look-up table of readability alone."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from lifelines.utils import concordance_index
from sklearn.model_selection import StratifiedKFold

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.threads import in_threads
from reprodesk.common.words import count
from reprodesk.forecast.features import FEATURES
from reprodesk.forecast.model import Model
from reprodesk.forecast.outcomes import Outcomes, read_outcomes, still_observed
from reprodesk.forecast.training import MIN_SUCCESSES, fit_model

HORIZONS = (7, 30, 90, 180, 365, 730, 1460)
FOLDS, REPEATS, RESAMPLES = 10, 5, 60


@dataclass(frozen=True)
class HeldOut:
    """Each attempt's forecast by a model that never saw it."""

    risk: np.ndarray
    chance: np.ndarray  # rows by HORIZONS
    in_range: np.ndarray  # whether its time fell in the 10-90% range; meaningful for successes
    fold: np.ndarray


def build(table: pd.DataFrame, *, seed: int = 0, progress: Progress = silent) -> Model:
    """What `reprodesk train` saves: the fit, its uncertainty and its cross-validated scores."""
    outcomes = read_outcomes(table)
    model = fit_model(outcomes, seed=seed, resamples=RESAMPLES, progress=progress)
    years = outcomes.x[:, FEATURES.index("year")]
    latest = "" if np.isnan(years).all() else f" of papers up to {np.nanmax(years):.0f}"
    basis = f"Rests on {count(len(outcomes), 'reimplementation')}{latest}."
    try:
        scores = evaluate(outcomes, seed=seed, progress=progress)
    except NotEnoughData:
        scores = {}
    return replace(model, basis=basis, scores=scores)


def evaluate(outcomes: Outcomes, *, seed: int = 0, progress: Progress = silent) -> dict[str, float]:
    """Means over repeats. Nothing is tuned, so these folds are also the nested figure."""
    runs = []
    for repeat in range(REPEATS):
        progress(repeat, REPEATS, "Cross-validating")
        ours = held_out(outcomes, seed + repeat)
        simple = _readability_alone(outcomes, ours.fold)
        runs.append(
            score(outcomes, ours)
            | {f"readability_{k}": v for k, v in score(outcomes, simple).items()}
        )
    scores = pd.DataFrame(runs).mean().drop("readability_coverage").to_dict()
    random = np.random.default_rng(seed)
    draws = (random.integers(len(outcomes), size=len(outcomes)) for _ in range(200))
    spread = np.nanstd(
        [concordance(outcomes.take(d), ours.risk[d], np.zeros(len(d))) for d in draws]
    )
    scores |= {
        "concordance_low": scores["concordance"] - 1.96 * spread,
        "concordance_high": min(scores["concordance"] + 1.96 * spread, 1),
    }
    return {name: round(float(value), 4) for name, value in scores.items()}


def held_out(outcomes: Outcomes, seed: int = 0) -> HeldOut:
    strata = (outcomes.success & outcomes.timed).astype(int)
    if strata.sum() < 2 * MIN_SUCCESSES or len(strata) - strata.sum() < FOLDS:
        raise NotEnoughData(
            f"Cross-validation needs {2 * MIN_SUCCESSES} timed successes and {FOLDS} other attempts"
        )
    rows = len(outcomes)
    result = HeldOut(
        np.zeros(rows), np.zeros((rows, len(HORIZONS))), np.zeros(rows), np.zeros(rows)
    )
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    fitted, unseens = zip(*folds.split(strata, strata), strict=True)
    models = in_threads(lambda seen: fit_model(outcomes.take(seen), seed=seed), fitted)
    for fold, (model, unseen) in enumerate(zip(models, unseens, strict=True)):
        x = outcomes.x[unseen]
        curves = model.chances(x, model.times)
        ends = [
            np.take(model.times, (curves >= q * curves[:, -1:]).argmax(axis=1)) for q in (0.1, 0.9)
        ]
        result.risk[unseen] = model.fit.risk(x)
        result.chance[unseen] = model.chances(x, HORIZONS)
        result.in_range[unseen] = (ends[0] <= outcomes.time[unseen]) & (
            outcomes.time[unseen] <= ends[1]
        )
        result.fold[unseen] = fold
    return result


def score(outcomes: Outcomes, forecast: HeldOut) -> dict[str, float]:
    """Concordance within folds; Brier score and mean bias per readability level over HORIZONS."""
    happened, weights = observed(outcomes)
    error = happened - forecast.chance
    level = outcomes.readability
    groups = [level == value for value in np.unique(level[weights.any(axis=1)])]
    bias = [weighted_mean(error[rows], weights[rows]) for rows in groups]
    timed_successes = outcomes.success & outcomes.timed
    return {
        "concordance": concordance(outcomes, forecast.risk, forecast.fold),
        "brier": float(weighted_mean(error**2, weights).mean()),
        "calibration_error": float(np.abs(bias).mean()),
        "coverage": float(forecast.in_range[timed_successes].mean()),
    }


def observed(outcomes: Outcomes) -> tuple[np.ndarray, np.ndarray]:
    """Rows by HORIZONS: whether it had succeeded by then, and the weight of that fact."""
    time, timed = outcomes.time, outcomes.timed
    weights = np.repeat(outcomes.weights[:, None], len(HORIZONS), axis=1)
    if not outcomes.ended.all():
        # A failure's time is how long it would have been watched, so it leaves as open ones do.
        state = np.where(outcomes.success, "success", "open")[timed]
        weights[timed] *= known_by(time[timed], state, np.minimum(HORIZONS, time[timed].max()))[1]
    return outcomes.success[:, None] & (time[:, None] <= HORIZONS), weights


def known_by(time: np.ndarray, state: np.ndarray, horizons: np.ndarray) -> tuple[np.ndarray, ...]:
    """Rows by horizons: whether it had succeeded, and the weight of that fact.

    An attempt still in progress at an earlier time has no weight, and those that were watched for
    longer stand in for it.
    """
    at, watched = still_observed(time, state == "open")
    until = np.minimum(time[:, None], horizons)
    chance = np.append(1, watched)[np.searchsorted(at, until)]
    known = (state != "open")[:, None] | (time[:, None] >= horizons)
    happened = (state == "success")[:, None] & (time[:, None] <= horizons)
    return happened, known / np.maximum(chance, 1e-12)


def concordance(outcomes: Outcomes, risk: np.ndarray, fold: np.ndarray) -> float:
    """Harrell's, averaged over folds, whose scores are not on one scale. Higher risk is sooner."""
    values = []
    for rows in (outcomes.timed & (fold == value) for value in np.unique(fold)):
        try:
            values.append(
                concordance_index(outcomes.time[rows], -risk[rows], outcomes.success[rows])
            )
        except ZeroDivisionError:  # no pair in the fold can be ordered
            continue
    return float(np.mean(values)) if values else np.nan


def _readability_alone(outcomes: Outcomes, fold: np.ndarray) -> HeldOut:
    happened, weights = observed(outcomes)
    level = outcomes.readability
    chance = np.zeros(happened.shape)
    for held in np.unique(fold):
        for value in np.unique(level):
            seen = (fold != held) & (level == value)
            chance[(fold == held) & (level == value)] = weighted_mean(happened[seen], weights[seen])
    return HeldOut(chance.mean(axis=1), chance, np.zeros(len(fold)), fold)


def weighted_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of each column; zero where nothing has weight."""
    return (values * weights).sum(axis=0) / np.maximum(weights.sum(axis=0), 1e-12)
