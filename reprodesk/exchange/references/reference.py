"""What a reader makes of one record."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reference:
    line: int = 0  # where the record starts in its file
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    doi: str = ""
    arxiv: str = ""
    url: str = ""
    abstract: str = ""
    tags: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # PDFs, by the paths that the export gives


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    reason: str


Record = Reference | Skipped
