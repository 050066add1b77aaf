"""Papers, and what people have decided about duplicates and deletion."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta

from reprodesk.review.record import Record


@dataclass(frozen=True, kw_only=True)
class Paper(Record):
    KIND: ClassVar[str] = "paper"

    title: str = ""
    authors: tuple[str, ...] = ()
    year: Annotated[int, Meta(ge=1, le=9999)] | None = None
    venue: str = ""
    doi: str = ""
    arxiv: str = ""
    url: str = ""
    abstract: str = ""
    tags: tuple[str, ...] = ()
    pdf_path: str = ""  # relative to the workspace's folder, with forward slashes
    pdf_hash: str = ""
    origin: str = ""  # fingerprint of the imported record, so that importing again adds nothing
    trashed_by: str = ""
    #: How many of other people's changes the trasher had. Any more means that they clashed.
    trashed_seen: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "paper", self.id)

    @property
    def name(self) -> str:
        return self.title or self.doi or (self.arxiv and f"arXiv:{self.arxiv}") or "Untitled paper"

    @property
    def byline(self) -> str:
        """For example "Raff et al. · AAAI"."""
        authors = " & ".join(self.authors) if len(self.authors) < 3 else f"{self.authors[0]} et al."
        return " · ".join(filter(None, (authors, self.venue)))


@dataclass(frozen=True, kw_only=True)
class Link(Record):
    """A person's word that two papers are the same, or are not. It outranks their identifiers."""

    KIND: ClassVar[str] = "link"
    KEYED: ClassVar[bool] = True

    same: bool | None = None

    @classmethod
    def between(cls, one: str, other: str) -> "Link":
        return cls(id="/".join(("link", *sorted((one, other)))))

    @property
    def papers(self) -> list[str]:
        return self.id.split("/")[1:3]


@dataclass(frozen=True, kw_only=True)
class Purge(Record):
    """Erases its paper, and everything recorded about it, from every file that it reaches."""

    KIND: ClassVar[str] = "purge"
