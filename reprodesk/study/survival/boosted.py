"""The paper's boosted Cox model, its tuning, and its score beside simpler models."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from typing import Any

import numpy as np
import xgboost

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.threads import in_threads, ticker
from reprodesk.forecast.evaluation import concordance
from reprodesk.forecast.training import cox_matrix
from reprodesk.study.cohort import Sample
from reprodesk.study.design import LINEAR
from reprodesk.study.survival import cox, scoring
from reprodesk.study.survival.published import published

Settings = Mapping[str, Any]

#: What the paper's own search arrived at.
PAPERS_SETTINGS: Settings = {
    "rounds": 120,
    "eta": 0.021268,
    "max_depth": 8,
    "subsample": 0.2021,
    "colsample_bytree": 0.37,
    "colsample_bylevel": 0.70855,
    "lambda": 1.498,
}
_INNER_FOLDS = 3


def inputs(sample: Sample) -> tuple[list[str], np.ndarray]:
    """The questions that vary. A blank takes the median, or trees would learn it as an answer."""
    keys = [key for key in LINEAR if sample.values[key].nunique() > 1]
    values = sample.values[keys]
    return keys, values.fillna(values.median()).to_numpy(np.float32)


def fit(x: np.ndarray, sample: Sample, settings: Settings, seed: int) -> xgboost.Booster:
    fixed = {"objective": "survival:cox", "tree_method": "exact", "nthread": 1, "seed": seed}
    free = {name: value for name, value in settings.items() if name != "rounds"}
    matrix = cox_matrix(x, sample.time, sample.success)
    return xgboost.train(fixed | free | {"base_score": 1.0}, matrix, settings["rounds"])


def tune(
    x: np.ndarray, sample: Sample, trials: int, seed: int, tick: Callable[[], None]
) -> Settings:
    """The settings that rank best in folds of `sample` alone.

    The paper's settings are no starting point: they were chosen with every row in view.
    """
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    fold = scoring.folds(sample, _INNER_FOLDS, seed)

    def objective(trial: optuna.Trial) -> float:
        tick()
        settings = {
            "rounds": trial.suggest_int("rounds", 20, 150, log=True),
            "eta": trial.suggest_float("eta", 0.01, 0.3, log=True),
            "max_depth": trial.suggest_int("max_depth", 1, 8),
            "subsample": trial.suggest_float("subsample", 0.2, 1),
            "colsample_bytree": trial.suggest_float("colsample_bytree", 0.2, 1),
            "lambda": trial.suggest_float("lambda", 0.1, 30, log=True),
        }
        risk = _held_out(x, sample, fold, seed, repeat(settings), map)
        return float(np.nan_to_num(concordance(sample.outcomes, risk, fold), nan=0.5))

    search = optuna.create_study(
        direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed)
    )
    search.optimize(objective, n_trials=trials)
    return search.best_params


def compare(
    sample: Sample, *, trials: int = 0, seed: int = 0, progress: Progress = silent
) -> tuple[Result, Settings]:
    """Cross-validated concordance, and the settings for a fit to all rows."""
    terms, (_, x) = cox.choose_terms(sample).kept, inputs(sample)
    number = 10 if sample.success.sum() >= 50 else 5
    fold = scoring.folds(sample, number, seed)
    tick = ticker(progress, (number + 1) * max(trials, 1), "Tuning" if trials else "Scoring")

    def choose(seen: np.ndarray) -> Settings:
        if trials:
            return tune(x[seen], sample.take(seen), trials, seed, tick)
        tick()
        return PAPERS_SETTINGS

    # The last choice is made on all rows.
    seen = [*(fold != held for held in np.unique(fold)), np.ones(len(fold), bool)]
    *by_fold, settings = in_threads(choose, seen)
    name = "Boosted Cox, tuned in each fold" if trials else "Boosted Cox, the paper’s settings"
    risks = {
        "boosted": (name, _held_out(x, sample, fold, seed, by_fold, in_threads)),
        "linear": ("Linear Cox", _linear_held_out(sample, terms, fold)),
        "readability": ("Readability alone", scoring.readability_alone(sample)),
    }
    scores = {
        key: (name, scoring.ranking_score(sample, risk, fold))
        for key, (name, risk) in risks.items()
        if risk is not None
    }
    columns = ["Model", "Concordance", "95% from", "95% to"]
    rows: list[list[Cell]] = [[name, s.value, s.low, s.high] for name, s in scores.values()]
    reading = (
        f"How often each model puts two unseen attempts in the right order, over {number} folds "
        "that keep each paper whole. 0.5 is chance, and a gap well inside the intervals is noise."
    )
    if trials:
        chosen = ", ".join(f"{name} {value:.3g}" for name, value in settings.items())
        reading += (
            f" Optuna ran {trials} trials inside each fold, so no row chose the settings that "
            f"scored it. On all rows it chose: {chosen}."
        )
    if sample.cohort.is_raffs:
        columns.append("Published")
        for key, row in zip(scores, rows, strict=True):
            row.append(published("concordance").get(key))
        reading += " The published boosted figure was tuned on the folds that scored it."
        reading += "" if trials else " Its settings saw these rows too; tune for a nested figure."
    plot = score_plot(dict(scores.values()))
    result = Result(
        key="concordance",
        title="Models compared",
        reading=reading,
        columns=columns,
        rows=rows,
        plot=plot,
    )
    return result, settings


def score_plot(scores: Mapping[str, scoring.Score]) -> Plot:
    series = {
        "name": "",
        "middle": [s.value for s in scores.values()],
        "below": [s.value - s.low for s in scores.values()],
        "above": [s.high - s.value for s in scores.values()],
    }
    label = "Concordance on held-out attempts (0.5 is chance)"
    data = {"names": list(scores), "series": [series], "label": label, "mark": 0.5}
    return Plot("reprodesk.study.plots:forest", data, (7, 2.4))


def _held_out(
    x: np.ndarray,
    sample: Sample,
    fold: np.ndarray,
    seed: int,
    by_fold: Iterable[Settings],
    each: Callable[..., Iterable[None]],
) -> np.ndarray:
    """`each` is `map` or `in_threads`."""
    risk = np.zeros(len(sample))

    def score(task: tuple[int, Settings]) -> None:
        unseen = fold == task[0]
        booster = fit(x[~unseen], sample.take(~unseen), task[1], seed)
        risk[unseen] = booster.inplace_predict(x[unseen], predict_type="margin")

    list(each(score, zip(np.unique(fold), by_fold, strict=False)))
    return risk


def _linear_held_out(sample: Sample, terms: list[str], fold: np.ndarray) -> np.ndarray | None:
    risk, x = np.zeros(len(sample)), sample.terms[terms]
    for unseen in (fold == held for held in np.unique(fold)):
        seen = x[~unseen].loc[:, lambda frame: frame.std() > 1e-9]
        if not seen.empty:
            frame = seen.assign(time=sample.time[~unseen], success=sample.success[~unseen])
            try:
                risk[unseen] = x[unseen][seen.columns] @ cox.fit_frame(frame).params_
            except NotEnoughData:
                return None
    return risk
