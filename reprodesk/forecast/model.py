"""A fitted model: one step function per question and one baseline hazard.

Trees of depth one add up to a step function per question, so scoring needs no XGBoost, and a
question's SHAP value is its step, centred on the training mean.
"""

from __future__ import annotations

import hashlib
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import numpy as np

from reprodesk.common.errors import InputError
from reprodesk.common.files import RESOURCES
from reprodesk.forecast import blanks
from reprodesk.forecast.features import FEATURES, encode_table

if TYPE_CHECKING:
    import pandas as pd

BUNDLED = RESOURCES / "model.json"
_CHUNK = 4_000_000  # cells of rows by times by offsets to hold at once


@dataclass(frozen=True)
class Effect:
    """What one question adds to the log hazard. Step i ends just below `thresholds[i]`."""

    thresholds: list[float]
    values: list[float]  # their mean under `shares` is zero
    shares: list[float]  # of the training papers on each step
    least: float | None = None  # the training range
    most: float | None = None

    def __post_init__(self) -> None:
        if not len(self.values) == len(self.shares) == len(self.thresholds) + 1:
            raise ValueError("an effect needs one value and one share per step")
        if min(self.shares) < 0 or abs(sum(self.shares) - 1) > 1e-3:
            raise ValueError("an effect's shares must add up to one")

    def at(self, x: np.ndarray) -> np.ndarray:
        steps = np.searchsorted(np.array(self.thresholds, np.float32), x, side="right")
        return np.where(np.isnan(x), 0.0, np.array(self.values)[steps])

    @property
    def importance(self) -> float:
        """The mean absolute SHAP value over the training papers."""
        return float(np.dot(np.abs(self.values), self.shares))


@dataclass(frozen=True)
class Fit:
    """One fit of the recipe. Questions without an effect were never split on."""

    base: float
    effects: dict[str, Effect]
    hazard: list[float]  # Breslow's cumulative baseline at each of the model's times

    def contributions(self, x: np.ndarray) -> np.ndarray:
        values = np.zeros(x.shape, order="F")
        for key, effect in self.effects.items():
            column = FEATURES.index(key)
            values[:, column] = effect.at(x[:, column])
        return values

    def risk(self, x: np.ndarray) -> np.ndarray:
        return self.base + self.contributions(x).sum(axis=1)

    def score(self, row: list[float]) -> float:
        """The risk of one row, without NumPy's cost per call."""
        values = ((effect, row[FEATURES.index(key)]) for key, effect in self.effects.items())
        return self.base + sum(e.values[bisect(e.thresholds, x)] for e, x in values if x == x)


@dataclass(frozen=True, kw_only=True)
class Model:
    """Forecasts for study tables (`risk`, `chance_by`) or for rows encoded by `features`."""

    format: Literal[1] = 1
    basis: str  # one line on what it rests on
    unit: Literal["days", "hours"] = "days"
    attempt_kind: Literal["reimplementation", "rerun"] = "reimplementation"
    times: list[float]  # at which the baseline steps up
    fit: Fit
    resamples: list[Fit] = field(default_factory=list)  # bootstrap fits, for uncertainty
    scores: dict[str, float] = field(default_factory=dict)  # cross-validated
    booster: dict[str, Any] = field(default_factory=dict)  # XGBoost's own JSON

    def __post_init__(self) -> None:
        for fit in (self.fit, *self.resamples):
            if not self.times or len(fit.hazard) != len(self.times):
                raise ValueError("the baseline needs one hazard per time")
            if np.any(np.diff([0, *fit.hazard]) < 0) or np.any(np.diff([0, *self.times]) < 0):
                raise ValueError("times and cumulative hazards cannot fall")
            if not set(fit.effects) <= set(FEATURES):
                raise ValueError("it uses a question that the rubric does not have")
            if abs(fit.base) + sum(max(map(abs, e.values)) for e in fit.effects.values()) > 200:
                raise ValueError("its scores are too large")

    @cached_property
    def id(self) -> str:
        fitted = msgspec.json.encode((self.unit, self.times, self.fit))
        return hashlib.sha256(fitted).hexdigest()[:12]

    @property
    def limit(self) -> float:
        """The latest success that it has seen; nothing is forecast past it."""
        return self.times[-1]

    @property
    def horizon(self) -> float:
        """The time by which lists give the chance: a year, or all that the model has seen."""
        return min(365, self.limit) if self.unit == "days" else self.limit

    @cached_property
    def ranking(self) -> dict[str, Effect]:
        """The questions that move the score, the most important first."""
        used = [pair for pair in self.fit.effects.items() if pair[1].thresholds]
        return dict(sorted(used, key=lambda pair: -pair[1].importance))

    def risk(self, table: pd.DataFrame) -> np.ndarray:
        """The log hazard per row. Higher is sooner."""
        return self.fit.risk(encode_table(table))

    def chance_by(self, table: pd.DataFrame, days: Sequence[float]) -> np.ndarray:
        """The chance of success by each day, as rows by days. It stays level past `limit`."""
        return self.chances(encode_table(table), days)

    def chances(self, x: np.ndarray, times: Sequence[float]) -> np.ndarray:
        hazard = np.array([0, *self.fit.hazard])[np.searchsorted(self.times, times, side="right")]
        result = np.empty((len(x), len(hazard)))
        for rows, risk, spread in self._alike(x, len(hazard)):
            result[rows] = spread.chance(risk[:, None], hazard)
        return result

    def medians(self, x: np.ndarray) -> np.ndarray:
        """The first time with an even chance, or NaN where the curve levels off below one half."""
        result = np.empty(len(x))
        log_hazard = np.log(np.maximum(self.fit.hazard, 1e-300))
        for rows, risk, spread in self._alike(x, 1):
            step = np.searchsorted(log_hazard, spread.even_odds() - risk)
            result[rows] = np.array([*self.times, np.nan])[step]
        return result

    def spread(self, blank: np.ndarray) -> blanks.Spread:
        """What the unanswered questions could add to a score."""
        return self._mixer.spread(blank[self._used])

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @cached_property
    def _used(self) -> list[int]:
        return [FEATURES.index(key) for key in self.ranking]

    @cached_property
    def _mixer(self) -> blanks.Mixer:
        effects = [self.fit.effects[FEATURES[column]] for column in self._used]
        return blanks.Mixer([(effect.values, effect.shares) for effect in effects])

    def _alike(
        self, x: np.ndarray, width: int
    ) -> Iterator[tuple[np.ndarray, np.ndarray, blanks.Spread]]:
        """Rows that leave the same questions blank, with their risks, in bounded chunks."""
        risk, blank = self.fit.risk(x), np.isnan(x)
        pattern = blank[:, self._used] @ (1 << np.arange(len(self._used)))
        order = np.argsort(pattern, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(pattern[order])) + 1):
            if len(group):
                spread = self.spread(blank[group[0]])
                size = max(1, _CHUNK // max(1, width * len(spread.offsets)))
                for start in range(0, len(group), size):
                    rows = group[start : start + size]
                    yield rows, risk[rows], spread


def from_json(content: bytes | str, name: str = "The model") -> Model:
    try:
        return msgspec.json.decode(content, type=Model)
    except msgspec.DecodeError as error:
        raise InputError(f"{name} is not a ReproDesk model: {error}") from None


def load(path: Path) -> Model:
    return from_json(path.read_bytes(), path.name)


@cache
def bundled() -> Model:
    return load(BUNDLED)
