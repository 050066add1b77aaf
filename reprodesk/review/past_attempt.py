"""The outcome of an attempt that is known from a study table."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from reprodesk.common.words import count
from reprodesk.review.attempt import STATES, Kind, State
from reprodesk.review.record import Record

#: A table's bare "No" does not say whether the attempt was completed or stopped.
PastState = Literal[State, "not_reproduced"]
PAST_STATES: dict[PastState, str] = {**STATES, "not_reproduced": "Not reproduced"}  # type: ignore[dict-item]
MAX_DAYS = 100_000


@dataclass(frozen=True, kw_only=True)
class PastAttempt(Record):
    """A study table gives no dates, so this is no `Attempt`, and it has no hours."""

    KIND: ClassVar[str] = "past_attempt"

    kind: Kind = "reimplementation"
    state: PastState
    days: Annotated[float, Meta(ge=0, le=MAX_DAYS)] | None = None  # calendar days

    @property
    def summary(self) -> str:
        """For example "Reproduced after 471 calendar days"."""
        length = "" if self.days is None else f" after {count(self.days, 'calendar day')}"
        return PAST_STATES[self.state] + length
