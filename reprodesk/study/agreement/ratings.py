"""What an agreement analysis takes. It is light, so that the window can gather it."""

from dataclasses import dataclass, field

from reprodesk.review.rubric import Answer


@dataclass(frozen=True)
class RatedPaper:
    title: str
    answers: dict[str, dict[str, Answer]]  # by reviewer
    suggested: int = 0  # how many of them began as suggestions


@dataclass(frozen=True)
class Ratings:
    papers: list[RatedPaper]
    names: dict[str, str] = field(default_factory=dict)
    withheld: int = 0  # papers left out because the reader has yet to submit
