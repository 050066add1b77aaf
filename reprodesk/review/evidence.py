"""Passages of a PDF that a reviewer gave as grounds for an answer or a checklist item."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from reprodesk.review.record import Record

Points = Annotated[float, Meta(ge=-1e6, le=1e6)]
Box = tuple[Points, Points, Points, Points]  # x0, y0, x1, y1 from the top left of the page


@dataclass(frozen=True, kw_only=True)
class Evidence(Record):
    KIND: ClassVar[str] = "evidence"
    OPINION: ClassVar[bool] = True

    target: str = ""  # a question's key, or a checklist item's
    checklist: str = ""  # the item's checklist, since two may use one key; "" for a question
    quote: str = ""  # empty for a region without text, such as part of a scan
    page: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # from 0
    boxes: tuple[Box, ...] = ()
    pdf_hash: str = ""

    @property
    def passage(self) -> tuple[str, int, str, tuple[Box, ...]]:
        """Equal for the same place, whatever it is evidence for."""
        return self.pdf_hash, self.page, self.quote, () if self.quote else self.boxes

    def supports(self, target: str, checklist: str = "") -> bool:
        return (self.target, self.checklist) == (target, checklist)

    def outdated(self, pdf_hash: str) -> bool:
        """Whether it was taken from another file than this, so that its page may be wrong."""
        return self.pdf_hash != pdf_hash

    def __str__(self) -> str:
        return f"p. {self.page + 1}: " + (f"“{self.quote}”" if self.quote else "a marked region")


def reusable(
    given: Iterable[Evidence], target: str, checklist: str, related: Collection[str]
) -> list[Evidence]:
    """Each passage given elsewhere and not yet here, those for the `related` keys first."""
    ranked = sorted(given, key=lambda e: (e.target not in related, e.page))
    seen = {evidence.passage for evidence in ranked if evidence.supports(target, checklist)}
    offers = []
    for evidence in ranked:
        if evidence.passage not in seen:
            seen.add(evidence.passage)
            offers.append(evidence)
    return offers
