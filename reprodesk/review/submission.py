"""Handing in a rating, which ends blind review of that paper for its reviewer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from reprodesk.review.dossier import Dossier
from reprodesk.review.rating import valid_answer
from reprodesk.review.record import Record
from reprodesk.review.rubric import QUESTIONS, UP_FRONT, Answer


@dataclass(frozen=True, kw_only=True)
class Submission(Record):
    """The answers as they stood before their reviewer could see anyone else's."""

    KIND: ClassVar[str] = "submission"
    OPINION: ClassVar[bool] = True

    answers: dict[str, Answer] = field(default_factory=dict)

    accepts = staticmethod(valid_answer)


def missing(dossier: Dossier, required: Iterable[str]) -> list[str]:
    """The required questions that this reviewer has yet to answer, in the form's order."""
    wanted = set(required) - dossier.rating.answers.keys()
    return [key for key in QUESTIONS if key in wanted]


def independent_answers(dossier: Dossier) -> dict[str, dict[str, Answer]]:
    """By person: their answers as first submitted, or as they stand if they never submitted."""
    answers = {}
    for person, rating in dossier.ratings.items():
        answers[person] = rating.answers
        if submitted := dossier.by(person, Submission):
            later = {key: value for key, value in rating.answers.items() if key not in UP_FRONT}
            answers[person] = later | submitted[0].answers
    return {person: given for person, given in answers.items() if given}
