"""Attempts to reproduce a paper, and the forecast that each began with."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from reprodesk.common.errors import InputError
from reprodesk.common.words import day_name
from reprodesk.review.rating import valid_answer
from reprodesk.review.record import Record
from reprodesk.review.rubric import Answer

Kind = Literal["reimplementation", "rerun"]
State = Literal["in_progress", "reproduced", "partly_reproduced", "not_confirmed", "stopped"]
Chance = Annotated[float, Meta(ge=0, le=1)]

KINDS: dict[Kind, str] = {
    "reimplementation": "Independent reimplementation",
    "rerun": "Rerun of the authors’ artifact",
}
STATES: dict[State, str] = {
    "in_progress": "In progress",
    "reproduced": "Reproduced",
    "partly_reproduced": "Partly reproduced",
    "not_confirmed": "Completed, not confirmed",
    "stopped": "Stopped",
}


@dataclass(frozen=True, kw_only=True)
class Attempt(Record):
    KIND: ClassVar[str] = "attempt"

    members: tuple[str, ...] = ()
    kind: Kind = "reimplementation"
    started: date
    code_seen: date | None = None  # when the authors' code was first seen
    state: State = "in_progress"
    ended: date | None = None
    reason: str = ""  # for stopping

    @property
    def open(self) -> bool:
        return self.state == "in_progress"

    @property
    def period(self) -> str:
        first = day_name(self.started)
        if self.open or self.ended is None:
            return f"from {first}"
        return (
            f"on {first}"
            if self.ended == self.started
            else f"from {first} to {day_name(self.ended)}"
        )

    def days(self, today: date) -> int:
        """Calendar days from the start to the end, or so far."""
        end = today if self.open or self.ended is None else self.ended
        return max((end - self.started).days, 0)

    def covers(self, reviewer: str, day: date) -> bool:
        over = not self.open and self.ended is not None and day > self.ended
        return reviewer in self.members and self.started <= day and not over

    def check(self) -> None:
        if not self.members:
            raise InputError("An attempt needs at least one member")
        if self.state == "stopped" and not self.reason.strip():
            raise InputError("Give the reason for stopping")
        if not self.open and (self.ended is None or self.ended < self.started):
            raise InputError("An attempt cannot end before it starts")


@dataclass(frozen=True, kw_only=True)
class FrozenForecast(Record):
    """The rating at the start of an attempt, and the forecast from it if the model applied."""

    KIND: ClassVar[str] = "forecast"
    OPINION: ClassVar[bool] = True

    attempt: str
    made: date
    answers: dict[str, Answer] = field(default_factory=dict)
    model: str = ""  # "" where no model applied to this kind of attempt
    unit: Literal["days", "hours"] = "days"
    curve: tuple[tuple[float, Chance], ...] = ()  # each time at which the chance steps up
    median: float | None = None
    earliest: float | None = None  # the 10-90% range if it succeeds
    latest: float | None = None

    accepts = staticmethod(valid_answer)

    def chance_by(self, time: float) -> float:
        return max((chance for at, chance in self.curve if at <= time), default=0.0)
