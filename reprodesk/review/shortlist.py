"""Choosing papers: the lab's decision on each, and where its code and data are."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal

from reprodesk.review.dossier import Dossier, combine
from reprodesk.review.record import Record

Choice = Literal["selected", "reserve", "excluded"]
CHOICES: dict[Choice, str] = {"selected": "Selected", "reserve": "Reserve", "excluded": "Excluded"}
Status = Literal["works", "restricted", "dead"]
STATUSES: dict[Status, str] = {"works": "Works", "restricted": "Restricted", "dead": "Dead"}
ARTIFACTS = {"code": "Code", "data": "Data"}


@dataclass(frozen=True, kw_only=True)
class Decision(Record):
    KIND: ClassVar[str] = "decision"
    KEYED: ClassVar[bool] = True

    choice: Choice | None = None
    reason: str = ""

    @classmethod
    def of(cls, dossier: Dossier) -> "Decision":
        return combine(dossier.all(cls) or [cls(id=f"decision/{dossier.id}", paper=dossier.id)])


@dataclass(frozen=True, kw_only=True)
class ArtifactLink(Record):
    """The address of a paper's code or data, and what was found there."""

    KIND: ClassVar[str] = "artifact_link"
    KEYED: ClassVar[bool] = True

    url: str = ""
    found: Status | None = None
    found_at: str = ""  # the address that was tried: a colleague may have changed `url` meanwhile
    found_on: date | None = None

    @classmethod
    def stored(cls, dossier: Dossier, artifact: str) -> "list[ArtifactLink]":
        return [link for link in dossier.all(cls) if link.id.endswith(f"/{artifact}")]

    @classmethod
    def of(cls, dossier: Dossier, artifact: str) -> "ArtifactLink":
        blank = cls(id=f"artifact/{dossier.id}/{artifact}", paper=dossier.id)
        return next((link for link in cls.stored(dossier, artifact) if link.url), blank)

    @property
    def status(self) -> Status | None:
        return self.found if self.found_at == self.url else None
