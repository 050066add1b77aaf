"""An analysis result attached to a paper, for its report."""

from dataclasses import dataclass
from typing import ClassVar

from reprodesk.common.results import Cell
from reprodesk.review.record import Record


@dataclass(frozen=True, kw_only=True)
class Finding(Record):
    """The plot is stored as a picture, because a recipe from a colleague would be code to run."""

    KIND: ClassVar[str] = "finding"

    title: str = ""
    reading: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Cell, ...], ...] = ()
    png: bytes = b""
    item: str = ""  # the checklist item that it is evidence for, if any
    #: Set when it was made from `reviewer`'s answers, so that blind review hides it.
    from_answers: bool = False

    @property
    def opinion(self) -> bool:
        return self.from_answers
