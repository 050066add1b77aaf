"""What a paper claims, what our runs gave, and how close counts as close enough."""

import math
import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from reprodesk.review.record import Record

Better = Literal["higher", "lower"]
Kind = Literal["number", "speed_up", "qualitative"]
Verdict = Literal["confirmed", "not_confirmed", "inconclusive", "not_attempted"]
Unit = Literal["points", "percent"]

KINDS: dict[Kind, str] = {"number": "Number", "speed_up": "Speed-up", "qualitative": "Qualitative"}
VERDICTS: dict[Verdict, str] = {
    "confirmed": "Confirmed",
    "not_confirmed": "Not confirmed",
    "inconclusive": "Inconclusive",
    "not_attempted": "Not attempted",
}
#: Beyond this, squares of values would overflow.
LARGEST = 1e100
Value = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Width = Annotated[float, Meta(ge=0, le=LARGEST)]


def spelling(name: str) -> str:
    """A name without its case and spacing."""
    return "".join(name.casefold().split())


@dataclass(frozen=True, kw_only=True)
class Claim(Record):
    KIND: ClassVar[str] = "claim"

    attempt: str = ""
    kind: Kind = "number"
    dataset: str = ""
    method: str = ""
    baseline: bool = False  # a method that the paper compares its own with
    setting: str = ""
    metric: str = ""  # for a qualitative claim, what is claimed
    better: Better = "higher"
    claimed: Value | None = None
    spread: Width | None = None  # the standard deviation over the paper's runs
    n: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None  # how many runs the paper made
    runs: dict[str, Value] = field(default_factory=dict)  # ours, by seed
    reduced: bool = False  # we ran it on a smaller budget than the paper did
    decided: Verdict | None = None  # the reviewer's verdict, which outranks the rules
    note: str = ""

    @property
    def name(self) -> str:
        """For example "IMDB · 3 RDLs · Accuracy"."""
        parts = (self.dataset, self.method, self.setting, self.metric)
        return " · ".join(filter(None, parts)) or "Unnamed claim"

    @property
    def identity(self) -> tuple[str, ...]:
        """Equal for rows about the same result. Signs count: "UNet++" is not "UNet"."""
        parts = (self.dataset, self.method, self.setting, self.metric)
        return tuple(map(spelling, parts))

    @property
    def seeds(self) -> list[str]:
        """In natural order: 2 before 10."""
        return sorted(self.runs, key=lambda seed: re.sub(r"\d+", lambda n: n[0].zfill(20), seed))

    @property
    def values(self) -> list[float]:
        return [self.runs[seed] for seed in self.seeds]

    @property
    def mean(self) -> float | None:
        return math.fsum(self.runs.values()) / len(self.runs) if self.runs else None


@dataclass(frozen=True, kw_only=True)
class Tolerance(Record):
    """How much worse a result may be. A change is a new record, so that the old one stays."""

    KIND: ClassVar[str] = "tolerance"

    attempt: str = ""
    metric: str = ""  # "" for every metric that has none of its own
    amount: Width = 0
    unit: Unit = "percent"  # of the claimed value; points are the metric's own units
    at: Annotated[datetime, Meta(tz=True)] | None = None  # None for the default
    after_results: bool = False  # runs that it judges had been entered by then

    @classmethod
    def accepts(cls, name: str, key: str, value: Any) -> bool:
        # Outside these years Windows cannot convert to local time.
        return name != "at" or 1971 <= value.year < 2900

    def margin(self, claimed: float) -> float:
        """In the metric's own units."""
        return self.amount if self.unit == "points" else abs(claimed) * self.amount / 100

    def __str__(self) -> str:
        if self.unit == "percent":
            return f"{self.amount:g}%"
        return f"{self.amount:g} point{'' if self.amount == 1 else 's'}"
