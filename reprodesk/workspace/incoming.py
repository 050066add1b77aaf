"""What an import brings, whatever the file's format, and the account of what became of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

from reprodesk.common.words import count
from reprodesk.review.attempt import Kind
from reprodesk.review.effort import Activity
from reprodesk.review.past_attempt import PastState
from reprodesk.workspace.changes import Fields, to_json

Result = Literal["added", "merged", "skipped"]
_NOUNS = ("paper", "PDF", "rating", "outcome", "interval", "reviewer")


class Outcome(NamedTuple):
    kind: Kind
    state: PastState
    days: float | None

    def precedes(self, other: "Outcome") -> bool:
        """Whether `other` is this same attempt, as it stood then or later."""
        if self.kind != other.kind:
            return False
        if self.state != "in_progress":
            return self.state == other.state and self.days in (None, other.days)
        ended_untimed = other.state != self.state and other.days is None
        return ended_untimed or (self.days or 0) <= (other.days or 0)


class Spent(NamedTuple):
    activity: Activity
    start: datetime  # naive if the log names no zone
    seconds: float
    note: str
    clues: tuple[str, ...]  # texts that may name the paper, the likeliest first


@dataclass(slots=True)
class Entry:
    """One record of a file."""

    line: int
    details: Fields = field(default_factory=dict)  # fields of `Paper` that are not empty
    fault: str = ""  # why it cannot be imported
    remark: str = ""
    files: Sequence[str] = ()  # linked PDFs, as the file spells them
    by_title: bool = False  # whether its title is enough to tell which paper it is about
    key: str = ""  # the file's own id for the paper
    content: str = ""  # a digest by which a row that names no paper is known in a later edition
    reviewer: str = ""  # a name
    rating: Fields | None = None  # valid fields, as in the log: {"answers.pages": 9}
    agreed: Fields | None = None  # the consensus, in the same form
    outcome: Outcome | None = None
    spent: Spent | None = None


@dataclass(frozen=True)
class Source:
    """A file that has been read."""

    name: str
    entries: Iterable[Entry]
    size: int
    remarks: Sequence[str] = ()
    reviewer: str = ""  # whose work it is where an entry does not say


@dataclass(frozen=True, slots=True)
class Line:
    file: str
    line: int  # 0 where the whole file is the record
    result: Result
    title: str
    reason: str
    paper: str
    notable: bool  # something in the record was left out or assumed

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


@dataclass
class Account:
    """Every record that was read is added, merged or skipped."""

    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    gained: Counter[str] = field(default_factory=Counter)  # what was stored, by noun
    kept_answers: int = 0  # that differ from the file's
    changed: bool = False

    @property
    def counts(self) -> dict[str, int]:
        results = Counter(line.result for line in self.lines)
        return {"read": len(self.lines)} | {r: results[r] for r in ("added", "merged", "skipped")}

    @property
    def summary(self) -> str:
        counts = self.counts
        text = f"Read {count(counts.pop('read'), 'record')}: "
        text += ", ".join(f"{number:,} {result}" for result, number in counts.items()) + "."
        if gained := [count(self.gained[noun], noun) for noun in _NOUNS if self.gained[noun]]:
            text += f" New: {', '.join(gained)}."
        elif not self.changed:
            text += " Nothing was new."
        if self.kept_answers:
            text += f" Kept {count(self.kept_answers, 'earlier answer')} where the import differs."
        return text


def digest(*values: object) -> str:
    return blake2b(to_json(values).encode(), digest_size=12).hexdigest()


def fingerprint(details: Mapping[str, Any], key: str = "") -> str:
    """For `Paper.origin`. Tags and files are left out, as they change between exports."""
    names = ("title", "authors", "year", "venue", "doi", "arxiv", "url", "abstract")
    return digest(key, *[details.get(name) or None for name in names])
