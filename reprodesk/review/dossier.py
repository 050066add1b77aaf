"""Everything that one reviewer may see about one paper, and the rule for blind review."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from functools import cached_property
from typing import TypeVar

from reprodesk.review.attempt import Attempt, FrozenForecast
from reprodesk.review.checklist import ChecklistAnswers
from reprodesk.review.lab import Assignment
from reprodesk.review.paper import Paper
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.rating import Consensus, Rating
from reprodesk.review.record import Record
from reprodesk.review.rubric import Answer

R = TypeVar("R", bound=Record)


class Dossier:
    """The records of a paper and of its duplicates, oldest first, as `me` sees them."""

    def __init__(
        self,
        id: str,
        records: Sequence[Record],
        me: str,
        *,
        blind_lab: bool,
        people: Mapping[str, str] = {},
    ) -> None:
        """`people` is `lab.same_people`, for the same `me`."""
        self.id, self.me, self.records, self._people = id, me, records, people
        self._unfiltered = records
        #: Whether others' opinions are withheld until this reviewer submits.
        self.blind = (blind_lab or bool(self.mine(Assignment))) and not any(
            rating.submitted for rating in self.mine(Rating)
        )
        if self.blind:
            self.records = [record for record in records if self.may_see(record)]

    def person(self, reviewer: str) -> str:
        """The id that stands for all of one person's. Records keep the id that made them."""
        return self._people.get(reviewer, reviewer)

    def may_see(self, record: Record) -> bool:
        return not (self.blind and record.opinion and self.person(record.reviewer) != self.me)

    @property
    def hides_training_data(self) -> bool:
        return self.blind and bool(self.all(Attempt) or self.all(PastAttempt))

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.records if isinstance(record, kind)]

    def by(self, reviewer: str, kind: type[R]) -> list[R]:
        person = self.person(reviewer)
        return [record for record in self.all(kind) if self.person(record.reviewer) == person]

    def mine(self, kind: type[R]) -> list[R]:
        return self.by(self.me, kind)

    @cached_property
    def submitted(self) -> dict[str, bool]:
        """For all who have begun a rating, whether it is submitted. Blind review allows that."""
        begun: dict[str, bool] = {}
        for record in self._unfiltered:
            if isinstance(record, Rating):
                person = self.person(record.reviewer)
                begun[person] = begun.get(person, False) or record.submitted
        return begun

    @cached_property
    def versions(self) -> list[Paper]:
        """The papers in the group, the main one first."""
        return sorted(self.all(Paper), key=lambda paper: paper.id != self.id)

    @cached_property
    def paper(self) -> Paper:
        """The main paper, with its gaps filled from its duplicates."""
        paper = self.versions[0]
        for other in self.versions[1:]:
            gaps = [f.name for f in fields(paper) if not getattr(paper, f.name)]
            filled = {n: getattr(other, n) for n in gaps if not n.startswith("trashed")}
            filled["tags"] = tuple(dict.fromkeys(paper.tags + other.tags))
            paper = replace(paper, **filled)
        return paper

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """By reviewer."""
        by_reviewer: dict[str, list[Rating]] = {}
        for rating in self.all(Rating):
            by_reviewer.setdefault(self.person(rating.reviewer), []).append(rating)
        return {reviewer: combine(parts) for reviewer, parts in by_reviewer.items()}

    @property
    def rating(self) -> Rating:
        """This reviewer's own."""
        return self.ratings.get(self.me) or Rating.blank(self.id, self.me)

    @property
    def consensus(self) -> Consensus:
        return combine(self.all(Consensus) or [Consensus.blank(self.id)])

    @cached_property
    def rated_by(self) -> str:
        """Whose rating speaks for the paper: one's own if begun, else the fullest visible one."""
        if self.rating.answers or not self.ratings:
            return self.me
        return max(self.ratings, key=lambda reviewer: len(self.ratings[reviewer].answers))

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """What forecasts and reports use: that rating, with any agreed answers in its place."""
        return self.ratings.get(self.rated_by, self.rating).answers | self.consensus.answers

    def checklist(self, key: str, reviewer: str = "") -> ChecklistAnswers:
        reviewer = reviewer or self.me
        parts = [a for a in self.by(reviewer, ChecklistAnswers) if a.checklist == key]
        return combine(parts or [ChecklistAnswers.blank(self.id, reviewer, key)])

    @cached_property
    def attempts(self) -> list[Attempt]:
        return sorted(self.all(Attempt), key=lambda attempt: attempt.started)

    @property
    def attempt(self) -> Attempt | None:
        """The one to show first: under way before ended, one's own before others', then latest."""
        return max(
            self.attempts[::-1],
            key=lambda a: (a.open, self.me in map(self.person, a.members)),
            default=None,
        )

    def attempt_on(self, day: date, reviewer: str) -> str:
        """The id of the attempt that a person's work on that day belongs to, or ""."""
        return next((a.id for a in self.attempts[::-1] if self.covers(a, reviewer, day)), "")

    def covers(self, attempt: Attempt, reviewer: str, day: date) -> bool:
        """As `Attempt.covers`, under any of the person's ids."""
        ids = (id for id in attempt.members if self.person(id) == self.person(reviewer))
        return any(attempt.covers(id, day) for id in ids)

    def frozen(self, attempt: Attempt) -> FrozenForecast | None:
        return next((f for f in self.all(FrozenForecast) if f.attempt == attempt.id), None)


def combine(parts: Sequence[R]) -> R:
    """One person's keyed records on duplicates of a paper, as one. The earlier wins a tie."""
    whole = parts[0]
    for part in parts[1:]:
        pairs = {f.name: (getattr(whole, f.name), getattr(part, f.name)) for f in fields(whole)}
        merged = {n: b | a if isinstance(a, dict) else a or b for n, (a, b) in pairs.items()}
        whole = replace(whole, **merged | {"reviewer": whole.reviewer})
    return whole
