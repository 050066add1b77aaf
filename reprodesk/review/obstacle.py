"""What got in the way of an attempt, where it left the paper, and what the authors were asked."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal

from reprodesk.common.words import duration
from reprodesk.review.effort import Interval, Totals, totals
from reprodesk.review.record import Record

Kind = Literal[
    "dead_link", "restricted_data", "preprocessing", "versions", "compute", "unclear", "other"
]
State = Literal["open", "worked_around", "solved"]
Reply = Literal["waiting", "answered", "none"]

KINDS: dict[Kind, str] = {
    "dead_link": "Dead link",
    "restricted_data": "Restricted data",
    "preprocessing": "Undocumented preprocessing",
    "versions": "Library versions",
    "compute": "Compute or memory",
    "unclear": "Unclear method",
    "other": "Other",
}
STATES: dict[State, str] = {"open": "Open", "worked_around": "Worked around", "solved": "Solved"}
REPLIES: dict[Reply, str] = {"waiting": "Waiting", "answered": "Answered", "none": "No reply"}


@dataclass(frozen=True, kw_only=True)
class Obstacle(Record):
    KIND: ClassVar[str] = "obstacle"

    attempt: str = ""
    kind: Kind = "other"
    description: str = ""
    workaround: str = ""
    state: State = "open"
    intervals: tuple[str, ...] = ()  # the ids of the timed work that it cost

    @property
    def open(self) -> bool:
        return self.state == "open"

    def cost(self, intervals: Iterable[Interval]) -> Totals:
        """Its share of a paper's intervals."""
        return totals(interval for interval in intervals if interval.id in self.intervals)

    def cost_text(self, intervals: Iterable[Interval]) -> str:
        """For example "3 h 00 min; 12 h 00 min compute"."""
        cost = self.cost(intervals)
        sorts = ((cost.hands_on, ""), (cost.compute, " compute"), (cost.waiting, " waiting"))
        return "; ".join(duration(seconds) + sort for seconds, sort in sorts if seconds)


@dataclass(frozen=True, kw_only=True)
class Deviation(Record):
    """Something done differently from the paper."""

    KIND: ClassVar[str] = "deviation"

    attempt: str = ""
    description: str = ""
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Contact(Record):
    """One message to the authors, and what came of it."""

    KIND: ClassVar[str] = "contact"

    attempt: str = ""
    day: date
    asked: str = ""
    reply: Reply = "waiting"
    answer: str = ""
    #: Set when it was drafted from `reviewer`'s checklist, so that blind review hides it.
    from_answers: bool = False

    @property
    def opinion(self) -> bool:
        return self.from_answers


@dataclass(frozen=True, kw_only=True)
class Environment(Record):
    """What an attempt ran on."""

    KIND: ClassVar[str] = "environment"
    KEYED: ClassVar[bool] = True

    hardware: str = ""
    software: str = ""

    @classmethod
    def blank(cls, paper: str, attempt: str) -> "Environment":
        return cls(id=f"environment/{attempt}", paper=paper)

    @property
    def attempt(self) -> str:
        return self.id.partition("/")[2]
