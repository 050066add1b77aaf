"""What is wrong with a table of labelled papers, and the one row per paper that is left."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reprodesk.common.groups import Groups
from reprodesk.common.results import Result
from reprodesk.common.words import count
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.rubric import BLANKS, fold
from reprodesk.robustness.analysis import Analysis, sentences


@dataclass(frozen=True)
class Entry:
    """One row: a paper's identifier and text, and the outcome of one attempt on it."""

    id: str = ""
    outcome: bool | None = None
    text: str = ""
    place: str = ""  # where a person would find it: a line, or a title
    subfield: str = ""
    measures: dict[str, float] = field(default_factory=dict)  # NaN for a blank


@dataclass(frozen=True)
class Paper:
    """The rows that share an identifier or a text."""

    entries: list[Entry]

    @property
    def outcome(self) -> bool | None:
        """The majority's; None for a tie."""
        votes = Counter(entry.outcome for entry in self.entries)
        return None if votes[True] == votes[False] else votes[True] > votes[False]

    @property
    def text(self) -> str:
        return max((entry.text for entry in self.entries), key=len)

    @property
    def subfield(self) -> str:
        named = Counter(entry.subfield for entry in self.entries if entry.subfield)
        return max(sorted(named), key=named.__getitem__, default="")


def normal_id(id: str) -> str:
    """A DOI or arXiv id in one spelling, any other id in lower case, and "" for a blank."""
    id = " ".join(id.casefold().split())
    if id in BLANKS or fold(id) in ("none", "unknown", "missing", "nodoi"):
        return ""
    return normal_arxiv(id) or normal_doi(id) or id


def marks(entry: Entry) -> list[str | bytes]:
    """What gives a row away as another's paper: its id, and its text without case or spacing."""
    text = fold(entry.text)
    found = normal_id(entry.id), hashlib.sha256(text.encode()).digest() if text else ""
    return [mark for mark in found if mark]


def papers_in(entries: Sequence[Entry]) -> list[Paper]:
    """In the order of their first rows."""
    papers = Groups[int](lambda row: row)
    first: dict[str | bytes, int] = {}
    for row, entry in enumerate(entries):
        for mark in marks(entry):
            papers.join(row, first.setdefault(mark, row))
    members = defaultdict(list)
    for row, entry in enumerate(entries):
        members[papers.main(row)].append(entry)
    return [Paper(rows) for rows in members.values()]


def audit(entries: Sequence[Entry], papers: Sequence[Paper]) -> Analysis:
    by_id = defaultdict(list)
    for entry in entries:
        by_id[normal_id(entry.id)].append(entry)
    missing = by_id.pop("", [])
    conflicting = [Paper(rows) for rows in by_id.values() if _conflict(rows)]
    figures = {
        "rows": len(entries),
        "distinct_ids": len(by_id),
        "missing_ids": len(missing),
        "surplus_rows": len(entries) - len(missing) - len(by_id),
        "conflicting_ids": len(conflicting),
        "tied_ids": sum(paper.outcome is None for paper in conflicting),
        "joined_by_text": len(by_id) + len(missing) - len(papers),
        "unlabelled_rows": sum(entry.outcome is None for entry in entries),
        "papers": len(papers),
    }
    names = (
        "Rows",
        "Distinct ids, after normalising",
        "Rows with no id",
        "Surplus rows, which repeat an id",
        "Ids with both outcomes",
        "Of those, tied",
        "Further duplicates, found by identical text",
        "Rows with no outcome",
        "Papers",
    )
    summary = Result(
        key="text-audit",
        title="Audit of the training data",
        reading=sentences(
            in_brief(figures),
            "A model sees each paper once, with its commoner outcome; ties are left out.",
        ),
        columns=("Check", "Count"),
        rows=list(zip(names, figures.values(), strict=True)),
    )
    doubtful = [p for p in papers if len(p.entries) > 1 or not normal_id(p.entries[0].id)]
    doubtful.sort(key=lambda paper: (not _conflict(paper.entries), -len(paper.entries)))
    details = Result(
        key="text-duplicates",
        title="Duplicates, conflicts and missing ids",
        reading="The papers to check in the source, those with both outcomes first.",
        columns=("Id", "Rows", "Successes", "Failures", "Counts as", "Where"),
        rows=[
            (
                _some(dict.fromkeys(normal_id(entry.id) or "(none)" for entry in paper.entries)),
                len(paper.entries),
                *(sum(e.outcome is outcome for e in paper.entries) for outcome in (True, False)),
                {True: "success", False: "failure", None: "left out"}[paper.outcome],
                _some(dict.fromkeys(entry.place for entry in paper.entries)),
            )
            for paper in doubtful
        ],
    )
    return Analysis(figures, [summary, details] if doubtful else [summary])


def in_brief(figures: dict[str, int]) -> str:
    return (
        f"The audit found {count(figures['distinct_ids'], 'distinct id')} in "
        f"{count(figures['rows'], 'row')}, with {count(figures['surplus_rows'], 'surplus row')}, "
        f"{figures['missing_ids']:,} without an id and "
        f"{count(figures['conflicting_ids'], 'id')} with both outcomes."
    )


def _conflict(entries: Iterable[Entry]) -> bool:
    return {True, False} <= {entry.outcome for entry in entries}


def _some(words: Iterable[str], most: int = 8) -> str:
    shown = list(words)
    return ", ".join(shown[:most]) + f" and {len(shown) - most:,} more" * (len(shown) > most)
