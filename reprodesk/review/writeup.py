"""The reviewer's own part of a report: prose, images and links."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from msgspec import Meta

from reprodesk.review.record import Record

Topic = Literal["scope", "methodology", "results", "easy", "difficult", "communication"]
#: The headings of the ML Reproducibility Challenge's summary.
TOPICS: dict[Topic, str] = {
    "scope": "Scope of reproducibility",
    "methodology": "Methodology",
    "results": "Results",
    "easy": "What was easy",
    "difficult": "What was difficult",
    "communication": "Communication with the authors",
}
MAX_IMAGE_BYTES = 1_000_000
MAX_IMAGES = 20  # a paper; each is read whenever the paper is


@dataclass(frozen=True, kw_only=True)
class Section(Record):
    """Prose under one of the summary's topics, or under a title of the reviewer's own."""

    KIND: ClassVar[str] = "section"
    OPINION: ClassVar[bool] = True

    topic: Topic | None = None
    title: str = ""
    closing: bool = False  # it comes after the results, not before
    text: str = ""

    @property
    def heading(self) -> str:
        return TOPICS[self.topic] if self.topic else self.title or "Untitled section"


@dataclass(frozen=True, kw_only=True)
class Illustration(Record):
    KIND: ClassVar[str] = "illustration"
    OPINION: ClassVar[bool] = True

    caption: str = ""
    image: Annotated[bytes, Meta(max_length=MAX_IMAGE_BYTES)] = b""  # PNG or JPEG


@dataclass(frozen=True, kw_only=True)
class Repository(Record):
    """A link to code or data."""

    KIND: ClassVar[str] = "repository"

    title: str = ""
    url: str = ""
    ours: bool = True  # it could identify us, so an anonymous report leaves it out


@dataclass(frozen=True, kw_only=True)
class Cover(Record):
    """What one reviewer wrote around a report on a selection of papers."""

    KIND: ClassVar[str] = "cover"
    KEYED: ClassVar[bool] = True
    OPINION: ClassVar[bool] = True

    papers: tuple[str, ...] = ()
    title: str = ""
    introduction: str = ""
    conclusions: str = ""

    @classmethod
    def blank(cls, reviewer: str, papers: Sequence[str]) -> "Cover":
        """One about a single paper belongs to it, and so is deleted with it."""
        selection = hashlib.sha256(" ".join(sorted(papers)).encode()).hexdigest()[:24]
        paper = papers[0] if len(papers) == 1 else ""
        return cls(id=f"cover/{reviewer}/{selection}", paper=paper, reviewer=reviewer)


def is_web_address(url: str) -> bool:
    """Only these become links: a colleague's "javascript:" or "file:" stays text."""
    if not url.isprintable() or any(sign in url for sign in ' <>"\\'):
        return False
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and "@" not in parts.netloc
