"""A reviewer's answers to the rubric."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, ClassVar

from reprodesk.review.record import Record
from reprodesk.review.rubric import QUESTIONS, Answer


def valid_answer(name: str, key: str, value: Any) -> bool:
    """For `Record.accepts`: the fields that hold answers hold only the rubric's."""
    if name not in ("answers", "hindsight"):
        return True
    return key in QUESTIONS and QUESTIONS[key].accepts(value)


@dataclass(frozen=True, kw_only=True)
class Rating(Record):
    """Each dict is keyed by question. An unanswered question is absent."""

    KIND: ClassVar[str] = "rating"
    KEYED: ClassVar[bool] = True
    OPINION: ClassVar[bool] = True

    answers: dict[str, Answer] = field(default_factory=dict)
    hindsight: dict[str, Answer] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    suggested: dict[str, bool] = field(default_factory=dict)  # began as a suggestion
    submitted: bool = False

    accepts = staticmethod(valid_answer)

    @classmethod
    def blank(cls, paper: str, reviewer: str) -> "Rating":
        return cls(id=f"rating/{paper}/{reviewer}", paper=paper, reviewer=reviewer)


@dataclass(frozen=True, kw_only=True)
class Consensus(Record):
    """The answers that the lab settled on. The reviewers' own stay as they were."""

    KIND: ClassVar[str] = "consensus"
    KEYED: ClassVar[bool] = True
    OPINION: ClassVar[bool] = True

    answers: dict[str, Answer] = field(default_factory=dict)

    accepts = staticmethod(valid_answer)

    @classmethod
    def blank(cls, paper: str) -> "Consensus":
        return cls(id=f"consensus/{paper}", paper=paper)


@dataclass(frozen=True, kw_only=True)
class Reading(Record):
    """One pass through the paper. Each is its own record, so that two laptops' counts add up."""

    KIND: ClassVar[str] = "reading"
    OPINION: ClassVar[bool] = True  # the count implies the readability

    day: date
