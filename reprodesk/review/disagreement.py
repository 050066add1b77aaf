"""Where the visible ratings of one paper differ."""

from collections.abc import Iterable

from reprodesk.review.rubric import QUESTIONS, Answer, Answers


def comparable(key: str, answer: Answer) -> Answer:
    """Free text agrees whatever its case and spacing."""
    return " ".join(str(answer).casefold().split()) if QUESTIONS[key].kind == "text" else answer


def disputed(ratings: Iterable[Answers]) -> list[str]:
    """The questions with two different answers, in the form's order. A blank disputes nothing."""
    given: dict[str, set[Answer]] = {}
    for answers in ratings:
        for key, answer in answers.items():
            given.setdefault(key, set()).add(comparable(key, answer))
    return [key for key in QUESTIONS if len(given.get(key, ())) > 1]
