"""One paper's forecast and its explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reprodesk.forecast.features import FEATURES, encode
from reprodesk.forecast.model import Fit, Model
from reprodesk.review.attempt import FrozenForecast
from reprodesk.review.rubric import QUESTIONS, Answers

_BAND = (5, 95)
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Outlook:
    """Times count from the start of the attempt. Chances are given no success before `elapsed`."""

    elapsed: float
    times: list[float]  # at which the chance steps up; empty once past all that the model has seen
    chances: list[float]
    lower: list[float]  # a 90% bootstrap band; empty if the model has no resamples
    upper: list[float]
    median: float | None  # None where the curve levels off below one half
    earliest: float | None  # the 10-90% range if it succeeds
    latest: float | None
    base: float
    contributions: dict[str, float]  # SHAP values of the answered questions; blanks add zero
    next_question: str | None  # the blank one that could move the score most
    outside: list[str]  # questions whose answers lie outside the training range

    @property
    def risk(self) -> float:
        return self.base + sum(self.contributions.values())

    @property
    def is_base_rate(self) -> bool:
        return not self.contributions

    def chance_by(self, time: float) -> float:
        return self._at(self.chances, time)

    def band_by(self, time: float) -> tuple[float, float] | None:
        return (self._at(self.lower, time), self._at(self.upper, time)) if self.lower else None

    def _at(self, values: list[float], time: float) -> float:
        return [0.0, *values][int(np.searchsorted(self.times, time, side="right"))]


def outlook(model: Model, answers: Answers, elapsed: float = 0) -> Outlook:
    x = encode([answers])
    blank = np.isnan(x[0])
    first = int(np.searchsorted(model.times, elapsed))
    times = model.times[first:]
    spread = model.spread(blank)

    def curves(fits: Sequence[Fit], risks: np.ndarray) -> np.ndarray:
        chance = spread.chance(risks[:, None], np.array([[0, *fit.hazard][first:] for fit in fits]))
        return (chance[:, 1:] - chance[:, :1]) / np.maximum(1 - chance[:, :1], 1e-300)

    contributions = model.fit.contributions(x)[0]
    chances = curves([model.fit], np.array([model.fit.base + contributions.sum()]))[0]
    band = np.zeros((2, 0))
    if model.resamples and times:
        spread = spread.coarse()
        risks = np.array([fit.score(x[0].tolist()) for fit in model.resamples])
        band = np.percentile(curves(model.resamples, risks), _BAND, axis=0)

    def reaching(chance: float) -> float | None:
        step = int(np.searchsorted(chances, chance))
        return times[step] if step < len(times) and chance > 0 else None

    ever = chances[-1] if times else 0
    return Outlook(
        elapsed=elapsed,
        times=times,
        chances=chances.tolist(),
        lower=band[0].tolist(),
        upper=band[1].tolist(),
        median=reaching(0.5),
        earliest=reaching(0.1 * ever),
        latest=reaching(0.9 * ever),
        base=model.fit.base,
        contributions={k: float(contributions[i]) for i, k in enumerate(FEATURES) if not blank[i]},
        next_question=_next_question(model, answers, blank),
        outside=_outside(model, x[0]),
    )


def headline_chances(model: Model, ratings: Sequence[Answers]) -> list[float | None]:
    """The chance by the model's horizon, or None where there is only the base rate."""
    x = encode(ratings)
    chances = model.chances(x, [model.horizon])[:, 0].tolist()
    return [None if empty else c for c, empty in zip(chances, np.isnan(x).all(axis=1), strict=True)]


def freeze(model: Model, rating: FrozenForecast) -> FrozenForecast:
    """Add the forecast that follows from the frozen answers."""
    made = outlook(model, rating.answers)
    return replace(
        rating,
        model=model.id,
        unit=model.unit,
        curve=tuple((t, round(c, 4)) for t, c in zip(made.times, made.chances, strict=True)),
        median=made.median,
        earliest=made.earliest,
        latest=made.latest,
    )


def _next_question(model: Model, answers: Answers, blank: np.ndarray) -> str | None:
    variance: dict[str, float] = {}
    for key, effect in model.fit.effects.items():
        if blank[FEATURES.index(key)]:
            needed = "pages" if key in answers else key  # a count says nothing without the pages
            variance[needed] = variance.get(needed, 0) + np.dot(
                np.square(effect.values), effect.shares
            )
    best = max(variance, key=variance.__getitem__, default=None)
    return best if best and variance[best] > _NEGLIGIBLE else None


def _outside(model: Model, x: np.ndarray) -> list[str]:
    # Nearly every new paper is past the study's last year, which the basis line says once.
    return [
        key
        for key, effect in model.fit.effects.items()
        if QUESTIONS[key].kind == "count" and effect.least is not None and effect.most is not None
        if (value := x[FEATURES.index(key)]) < effect.least or value > effect.most
    ]
