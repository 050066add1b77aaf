"""Everything recorded about one attempt."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from reprodesk.common.words import day_name
from reprodesk.review.attempt import Attempt
from reprodesk.review.claim import Claim, Tolerance
from reprodesk.review.comparison import (
    DEFAULT_TOLERANCE,
    Comparison,
    compare,
    in_force,
    tolerance_for,
)
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval
from reprodesk.review.obstacle import Contact, Deviation, Environment, Obstacle
from reprodesk.review.outcome import Suggestion, suggest

R = TypeVar("R", Claim, Tolerance, Obstacle, Deviation, Contact, Environment, Interval)


@dataclass(frozen=True)
class Logbook:
    dossier: Dossier
    attempt: Attempt

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.dossier.all(kind) if record.attempt == self.attempt.id]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare(self.all(Claim), self.all(Tolerance))

    @cached_property
    def suggestion(self) -> Suggestion:
        return suggest(self.comparisons)

    @property
    def environment(self) -> Environment:
        blank = Environment.blank(self.attempt.paper, self.attempt.id)
        return next(iter(self.all(Environment)), blank)

    @property
    def tolerances(self) -> list[Tolerance]:
        """Those in force, the general one first."""
        return list(in_force(self.all(Tolerance)).values())

    @property
    def tolerance_text(self) -> str:
        """For example "2 points; Loss 10%, set after results"."""
        return "; ".join(
            f"{t.metric} {t}".strip()
            + (" (Raff’s)" if t is DEFAULT_TOLERANCE else "")
            + (", set after results" if t.after_results else "")
            for t in self.tolerances
        )

    @property
    def tolerance_history(self) -> list[str]:
        """A sentence for each time that a tolerance was set, oldest first."""
        history, lines = self.all(Tolerance), []
        for position, tolerance in enumerate(history):
            before = tolerance_for(tolerance.metric, history[:position])
            day = f"On {day_name(tolerance.at.astimezone().date())}, " if tolerance.at else "Once, "
            when = "after results had been" if tolerance.after_results else "before results were"
            scope = f" for {tolerance.metric}" if tolerance.metric else ""
            change = "set at" if str(before) == str(tolerance) else f"changed from {before} to"
            lines.append(f"{day}{when} entered, the tolerance{scope} was {change} {tolerance}.")
        return lines
