"""The calibrated recipe: boosted Cox stumps and a weighted Breslow baseline."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import xgboost

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.threads import in_threads, ticker
from reprodesk.common.words import count
from reprodesk.forecast.features import FEATURES
from reprodesk.forecast.model import Effect, Fit, Model
from reprodesk.forecast.outcomes import Outcomes, read_outcomes

MIN_SUCCESSES = 10
_DIRECTION = {"readability": 1, "difficulty": -1, "hyperparameters": 1}
# The rate and the rounds are boosting's customary defaults, not tuned on any score.
ROUNDS = 100
SETTINGS: Mapping[str, Any] = {
    "objective": "survival:cox",
    "max_depth": 1,
    "eta": 0.1,
    "monotone_constraints": tuple(_DIRECTION.get(key, 0) for key in FEATURES),
    "tree_method": "exact",
    "base_score": 1.0,  # a hazard ratio of one, so that the margin is the sum of the trees
    "nthread": 1,
}


def train(table: pd.DataFrame, *, seed: int = 0) -> Model:
    return fit_model(read_outcomes(table), seed=seed)


def fit_model(
    outcomes: Outcomes, *, seed: int = 0, resamples: int = 0, progress: Progress = silent
) -> Model:
    """Fit the recipe, and again to `resamples` bootstrap samples for its uncertainty."""
    events = outcomes.time[outcomes.success & outcomes.timed]
    if len(events) < MIN_SUCCESSES:
        raise NotEnoughData(
            f"A model needs {MIN_SUCCESSES} successes with a time, and there "
            f"{'is' if len(events) == 1 else 'are'} {len(events)}"
        )
    times = np.unique(events)
    booster, fit = _fit(outcomes, times, seed)
    random = np.random.default_rng(seed)
    draws = [random.integers(len(outcomes), size=len(outcomes)) for _ in range(resamples)]
    tick = ticker(progress, resamples, "Measuring the model's uncertainty")

    def refit(rows: np.ndarray) -> Fit:
        tick()
        return _compact(_fit(outcomes.take(rows), times, seed)[1])

    fits = list(in_threads(refit, draws)) if draws else []
    basis = f"Rests on {count(len(outcomes), 'attempt')}, {len(events)} of them timed successes."
    return Model(basis=basis, times=times.tolist(), fit=fit, resamples=fits, booster=booster)


def cox_matrix(x: np.ndarray, time: np.ndarray, success: np.ndarray) -> xgboost.DMatrix:
    """XGBoost reads the label's sign as the event flag, so a time of zero must be shifted."""
    return xgboost.DMatrix(x, np.where(success, 1, -1) * (time + 0.5), nthread=1)


def breslow(
    risk: np.ndarray, time: np.ndarray, success: np.ndarray, weights: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """The cumulative baseline hazard at the sorted times `at`, which hold every event time."""
    order = np.argsort(time)
    remaining = np.append(np.cumsum((weights * np.exp(risk))[order][::-1])[::-1], np.inf)
    at_risk = remaining[np.searchsorted(time[order], at)]
    events = np.bincount(np.searchsorted(at, time[success]), weights[success], len(at))
    return np.cumsum(events / at_risk)


def _fit(outcomes: Outcomes, times: np.ndarray, seed: int) -> tuple[dict[str, Any], Fit]:
    timed = outcomes.take(outcomes.timed)
    # Left missing, a blank would be learnt as an answer of its own, which forecasts never use.
    typical = pd.DataFrame(timed.x).median().fillna(0).to_numpy(np.float32)
    matrix = cox_matrix(np.where(np.isnan(timed.x), typical, timed.x), timed.time, timed.success)
    booster = json.loads(xgboost.train({**SETTINGS, "seed": seed}, matrix, ROUNDS).save_raw("json"))
    fit = _add_up(booster, outcomes.x)
    weights = outcomes.weights[outcomes.timed]
    hazard = breslow(fit.risk(timed.x), timed.time, timed.success, weights, times)
    return booster, replace(fit, hazard=hazard.tolist())


def _add_up(booster: dict[str, Any], x: np.ndarray) -> Fit:
    """Sum the stumps into a step function per question, centred on the rows of `x`."""
    base = 0.0
    rises: dict[int, dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for tree in booster["learner"]["gradient_booster"]["model"]["trees"]:
        nodes = tree["split_conditions"]  # a split's threshold, or a leaf's value
        left, right = tree["left_children"][0], tree["right_children"][0]
        base += nodes[max(left, 0)]
        if left >= 0:
            rises[tree["split_indices"][0]][float(np.float32(nodes[0]))] += (
                nodes[right] - nodes[left]
            )

    effects = {}
    for column, key in enumerate(FEATURES):
        answered = x[~np.isnan(x[:, column]), column]
        if len(answered):
            thresholds = sorted(rises[column])
            values = np.cumsum([0.0, *(rises[column][at] for at in thresholds)])
            steps = np.searchsorted(np.array(thresholds, np.float32), answered, side="right")
            shares = np.bincount(steps, minlength=len(values)) / len(answered)
            mean = float(values @ shares)
            base += mean
            span = float(answered.min()), float(answered.max())
            effects[key] = Effect(thresholds, (values - mean).tolist(), shares.tolist(), *span)
    return Fit(base, effects, [])


def _compact(fit: Fit) -> Fit:
    """A bootstrap fit only draws a band, so a few digits will do."""

    def short(values: list[float]) -> list[float]:
        return [float(f"{value:.5g}") for value in values]

    effects = {
        key: Effect(effect.thresholds, short(effect.values), short(effect.shares))
        for key, effect in fit.effects.items()
        if effect.thresholds
    }
    return Fit(fit.base, effects, short(fit.hazard))
