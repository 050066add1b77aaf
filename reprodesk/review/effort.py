"""Time spent: activities, finished intervals, and their totals."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from reprodesk.review.record import Record

Activity = Literal[
    "reading", "setup", "data", "implementing", "debugging", "running", "writing", "waiting"
]
ACTIVITIES: dict[Activity, str] = {
    "reading": "Reading",
    "setup": "Set-up",
    "data": "Data",
    "implementing": "Implementing",
    "debugging": "Debugging",
    "running": "Running",
    "writing": "Writing",
    "waiting": "Waiting on authors",
}
#: These need nobody at the desk, so they may overlap other timers and are never hands-on hours.
UNATTENDED = ("running", "waiting")
MAX_HOURS = 100_000


@dataclass(frozen=True, kw_only=True)
class Interval(Record):
    """Its length is stored, not its end, so that no change of clock or zone can alter it."""

    KIND: ClassVar[str] = "interval"

    activity: Activity
    start: Annotated[datetime, Meta(tz=True)]  # in UTC
    seconds: Annotated[float, Meta(ge=0, le=MAX_HOURS * 3600)] = 0
    attempt: str = ""
    note: str = ""

    @classmethod
    def accepts(cls, name: str, key: str, value: Any) -> bool:
        # Outside these years Windows cannot convert to local time.
        return name != "start" or 1971 <= value.year < 2900


@dataclass(frozen=True)
class Totals:
    """Seconds of each sort. They are never added together."""

    hands_on: float = 0
    compute: float = 0
    waiting: float = 0


def totals(intervals: Iterable[Interval]) -> Totals:
    seconds = {"": 0.0, "running": 0.0, "waiting": 0.0}
    for interval in intervals:
        seconds[interval.activity if interval.activity in UNATTENDED else ""] += interval.seconds
    return Totals(*seconds.values())
