"""A workspace's attempts as plain values."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from reprodesk.common.results import Result
from reprodesk.review.attempt import FrozenForecast, Kind
from reprodesk.review.rubric import Answers

if TYPE_CHECKING:
    from reprodesk.forecast.model import Model

Fate = Literal["success", "failure", "open"]
Unit = Literal["days", "hours"]
FATES: dict[Fate, str] = {
    "success": "Reproduced",
    "failure": "Ended without success",
    "open": "In progress",
}
UNITS: dict[Unit, str] = {"days": "Calendar days", "hours": "Hands-on hours"}
SAW_CODE = "Counted as ended without success: the authors’ code was seen"
TRIALS = 20  # of Optuna in each fold


@dataclass(frozen=True, kw_only=True)
class Observed:
    """One attempt, with the answers that were frozen when it began."""

    id: str
    paper: str
    title: str = ""
    year: int | None = None  # in which it began
    time: float
    fate: Fate
    answers: Answers
    forecast: FrozenForecast | None = None
    late: bool = False  # it was entered after it had ended, so its answers are no forecast
    imported: bool = False  # from a table, with the paper's present answers and perhaps no time


@dataclass(frozen=True)
class Attempts:
    """Of one kind and in one unit, so that neither can mix with another."""

    kind: Kind
    unit: Unit
    rows: list[Observed]
    notes: dict[str, int] = field(default_factory=dict)  # how many were left out or cut short


@dataclass(frozen=True)
class Candidate:
    """A lab's newly trained model and the case for it, or why there is none."""

    results: list[Result]
    model: "Model | None" = None
    recommended: bool = False
    seen: tuple[str, ...] = ()  # the attempts whose outcomes it learnt from

    @property
    def verdict(self) -> str:
        return self.results[0].reading
