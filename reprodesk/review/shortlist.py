"""Choosing papers: the lab's decision on each, and where its code and data are."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, Literal
from urllib.parse import urlsplit

from reprodesk.common.errors import InputError
from reprodesk.review.dossier import Dossier, combine
from reprodesk.review.record import Record
from reprodesk.review.writeup import is_web_address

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


def web_address(text: str) -> str:
    """The address, with "https://" if it had no scheme. Only http and https are taken."""
    text = text.strip()
    url = text if "://" in text else f"https://{text}"
    with suppress(ValueError):  # as in "javascript:x", where x is no port
        if is_web_address(url) and urlsplit(url).port != 0:
            return url
    raise InputError(f"{text!r} is not an http or https address")
