"""What the extractor hands back. The window imports this, so it imports nothing heavy."""

from dataclasses import dataclass, field

#: Raised whenever the same file would give other suggestions, so that cached ones are dropped.
VERSION = 3

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Place:
    page: int  # from 0
    box: Box  # x0, y0, x1, y1 in points from the top left of the page as displayed
    text: str


@dataclass(frozen=True)
class Suggestion:
    value: str | int | None  # None: cannot tell, and `why` says so
    confident: bool = False
    places: tuple[Place, ...] = ()
    why: str = ""


@dataclass(frozen=True)
class Extraction:
    sha256: str
    page_count: int
    #: title, authors (names joined by "; "), year, doi, arxiv and code_url
    details: dict[str, Suggestion]
    #: by rubric key, with the rubric's values
    answers: dict[str, Suggestion]
    #: candidate passages for "MLI-1" to "MLI-10", best first
    passages: dict[str, tuple[Place, ...]]
    #: figures, algorithms and numbered_equations, which the rubric does not ask for
    counts: dict[str, Suggestion] = field(default_factory=dict)
    #: equations by Raff's rule on each page, appendix included
    equations_by_page: tuple[int, ...] = ()


def cannot_tell(reason: str) -> Suggestion:
    return Suggestion(None, why=f"Cannot tell: {reason}.")
