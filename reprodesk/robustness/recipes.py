"""The choices behind a forecast, and the fit that each combination of them gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from reprodesk.common.errors import NotEnoughData
from reprodesk.forecast.features import FEATURES
from reprodesk.forecast.outcomes import Outcomes
from reprodesk.forecast.training import MIN_SUCCESSES, ROUNDS, SETTINGS, breslow, cox_matrix
from reprodesk.review.rubric import QUESTIONS
from reprodesk.robustness.fits.cox import fit_cox
from reprodesk.robustness.fits.estimate import Estimate, FitFailed, attempt
from reprodesk.study.design import PENALTY, TERMS, Censoring, censor, terms_of

CENSORING: dict[str, Censoring] = {
    "mean": "mean",
    "median": "median",
    "close of study": "study_close",
}
DROPPED, WEIGHTED, IMPUTED = UNTIMED = "dropped", "weighted", "imputed"
#: The ridge of a linear model on lifelines' scale, and XGBoost's lambda.
PENALTIES = {"light": (PENALTY, 1), "medium": (0.01, 10), "heavy": (0.1, 100)}
LINEAR, STUMPS, TREES = "linear Cox", "boosted stumps", "boosted trees"
_BOOSTERS: dict[str, dict[str, Any]] = {STUMPS: {}, TREES: {"max_depth": 3, "subsample": 0.8}}
_MONOTONE = dict(zip(FEATURES, SETTINGS["monotone_constraints"], strict=True))


class Recipe(NamedTuple):
    model: str
    censoring: str
    untimed: str
    penalty: str
    covariates: str
    seed: int

    @property
    def fit(self) -> "Recipe":
        """The simplest recipe that makes the same fit, so that each is made once."""
        boosted = self.model != LINEAR
        random = self.model == TREES or self.untimed == IMPUTED
        # XGBoost's weights do not act as repeated rows, so they enter only its baseline.
        untimed = DROPPED if boosted and self.untimed == WEIGHTED else self.untimed
        return self._replace(untimed=untimed, seed=self.seed if random else 0)


@dataclass(frozen=True)
class _Columns:
    """One covariate set, for the study's rows and for each probe."""

    study: np.ndarray
    probes: list[np.ndarray]
    names: list[str]


class Study:
    """A study table made ready for many fits.

    A probe is the study's own rows with some answers replaced. Averaging over it is how a blank
    takes the answers that it could have had. Two probes make a contrast, and one with `days` makes
    a forecast.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        values: pd.DataFrame,
        sets: Mapping[str, Sequence[str]],
        probes: Sequence[Mapping[str, float]],
        days: float | None = None,
    ) -> None:
        ends = {name: censor(table, rule) for name, rule in CENSORING.items()}
        time, success = ends["mean"]
        timed = time[success & ~np.isnan(time)]
        if len(timed) < MIN_SUCCESSES:
            raise NotEnoughData(
                f"a model needs {MIN_SUCCESSES} timed successes, and the table has {len(timed)}"
            )
        used = success | ~np.isnan(time)
        values = values[used]
        self.rows, self.untimed = len(values), int(success.sum() - len(timed))
        self.days = None if days is None else min(days, float(timed.max()))
        x = values[list(FEATURES)].to_numpy()
        self._outcomes = {
            name: Outcomes(x, time[used], success[used], np.ones(len(x), bool))
            for name, (time, _) in ends.items()
        }
        frames = [values, *(values.assign(**probe) for probe in probes)]
        terms = [_terms(frame) for frame in frames]
        # As in the forecast, a booster must not learn a blank as an answer of its own.
        filled = [frame.fillna(values.median()) for frame in frames]
        self._columns: dict[tuple[bool, str], _Columns] = {}
        for name, keys in sets.items():
            answered = [key for key in keys if values[key].notna().any()]
            linear = [
                term for term in terms[0] if TERMS.get(term, (term.split("=")[0],))[0] in keys
            ]
            for is_linear, sources, names in ((True, terms, linear), (False, filled, answered)):
                study, *probed = (source[names].to_numpy(float) for source in sources)
                self._columns[is_linear, name] = _Columns(study, probed, names)

    def estimates(self, recipe: Recipe) -> dict[str, Estimate]:
        """By each handling of untimed successes that this fit serves."""
        found: dict[str, Estimate] = {}

        def fit() -> Estimate:
            found.update(self._estimates(recipe))
            return found[recipe.untimed]

        return dict.fromkeys(UNTIMED, attempt(fit)) | found

    def _estimates(self, recipe: Recipe) -> dict[str, Estimate]:
        columns = self._columns[recipe.model == LINEAR, recipe.covariates]
        if not columns.names:
            raise FitFailed("the table answers none of its questions")
        outcomes = self._outcomes[recipe.censoring]
        time = _impute(outcomes, recipe.seed) if recipe.untimed == IMPUTED else outcomes.time
        rows = ~np.isnan(time)
        x, time, success = columns.study[rows], time[rows], outcomes.success[rows]
        weights = dict.fromkeys(UNTIMED, np.ones(len(x))) | {WEIGHTED: outcomes.weights[rows]}
        served, se = [recipe.untimed], np.nan
        if recipe.model == LINEAR:
            cox = fit_cox(x, time, success, weights[recipe.untimed], PENALTIES[recipe.penalty][0])
            risks = [(each - x.mean(axis=0)) @ cox.coefficients for each in (x, *columns.probes)]
            if self.days is None:
                contrast = (columns.probes[1] - columns.probes[0]).mean(axis=0)
                se = cox.error(contrast)
                if (np.ptp(x[:, np.abs(contrast) > 1e-12], axis=0) == 0).any():
                    raise FitFailed("one of the answers is missing from the rows used")
        else:
            risks = _boost(recipe, columns, x, time, success)
            served += [WEIGHTED] * (recipe.untimed == DROPPED)
        if self.days is None:
            return dict.fromkeys(served, Estimate(float((risks[2] - risks[1]).mean()), se))
        at = np.unique(time[success])
        chances = {}
        for untimed in served:
            hazard = np.append(0, breslow(risks[0], time, success, weights[untimed], at))
            by_then = hazard[np.searchsorted(at, self.days, side="right")]
            chances[untimed] = Estimate(float(-np.expm1(-by_then * np.exp(risks[1])).mean()))
        return chances


def _terms(values: pd.DataFrame) -> pd.DataFrame:
    """The paper's terms, and one per level of the questions that it left out."""
    terms, published = terms_of(values), {key for key, _ in TERMS.values()}
    for key in values.columns.difference(list(published)):
        if (column := values[key]).notna().any():
            for code, level in enumerate(QUESTIONS[key].values):
                term = (column == code).astype(float).where(column.notna())
                terms[f"{key}={level}"] = term.fillna(term.mean())
    return terms


def _impute(outcomes: Outcomes, seed: int) -> np.ndarray:
    """Each untimed success takes the time of a timed one, of the same readability if any is."""
    random, time = np.random.default_rng(seed), outcomes.time.copy()
    level = outcomes.readability
    donors = outcomes.success & outcomes.timed
    for value in np.unique(level):
        alike, wanting = donors & (level == value), ~outcomes.timed & (level == value)
        time[wanting] = random.choice(time[alike if alike.any() else donors], wanting.sum())
    return time


def _boost(
    recipe: Recipe, columns: _Columns, x: np.ndarray, time: np.ndarray, success: np.ndarray
) -> list[np.ndarray]:
    """The log hazards of the fitted rows, and then of each probe."""
    import xgboost

    settings = {
        **SETTINGS,
        **_BOOSTERS[recipe.model],
        "monotone_constraints": tuple(_MONOTONE.get(key, 0) for key in columns.names),
        "lambda": PENALTIES[recipe.penalty][1],
        "seed": recipe.seed,
    }
    booster = xgboost.train(settings, cox_matrix(x, time, success), ROUNDS)
    margins = (booster.inplace_predict(m, predict_type="margin") for m in (x, *columns.probes))
    return [margin.astype(float) for margin in margins]
