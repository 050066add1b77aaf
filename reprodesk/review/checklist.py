"""Checklists, a reviewer's verdicts on them, and summaries that leave the unanswered out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Meta

from reprodesk.common.errors import InputError
from reprodesk.common.files import RESOURCES
from reprodesk.review.record import Record

Verdict = Literal["met", "partly", "not_met", "not_applicable", "cannot_tell"]
VERDICTS: dict[Verdict, str] = {
    "met": "Met",
    "partly": "Partly",
    "not_met": "Not met",
    "not_applicable": "Not applicable",
    "cannot_tell": "Cannot tell",
}
Key = Annotated[str, Meta(pattern=r"^[\w.-]+\Z", max_length=60)]
MAX_BYTES = 200_000


@dataclass(frozen=True)
class Item:
    key: Key
    text: str
    #: Rubric questions and other checklists' items, by key, whose evidence applies here too.
    related: tuple[str, ...] = ()


@dataclass(frozen=True)
class Criterion:
    key: Key
    title: str
    items: Annotated[tuple[Item, ...], Meta(min_length=1)]


@dataclass(frozen=True)
class Checklist:
    key: Key
    version: Annotated[int, Meta(ge=1)]
    title: str
    criteria: Annotated[tuple[Criterion, ...], Meta(min_length=1, max_length=100)]
    source: str = ""

    def __post_init__(self) -> None:
        for noun, parts in (("item", self.items), ("criterion", self.criteria)):
            if twice := [key for key, n in Counter(part.key for part in parts).items() if n > 1]:
                raise ValueError(f"the {noun} key {twice[0]!r} is used twice")

    @property
    def items(self) -> list[Item]:
        return [item for criterion in self.criteria for item in criterion.items]


def parse_checklist(content: bytes | str, name: str) -> Checklist:
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES // 1000} kB for a checklist")
    try:
        text = content.decode("utf-8-sig") if isinstance(content, bytes) else content
        return msgspec.toml.decode(text, type=Checklist)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not a checklist: {error}") from None


@cache
def bundled_checklists() -> dict[str, Checklist]:
    files = sorted((RESOURCES / "checklists").glob("*.toml"))
    return {c.key: c for c in (parse_checklist(file.read_bytes(), file.name) for file in files)}


@dataclass(frozen=True, kw_only=True)
class LabChecklist(Record):
    """One version of a lab's own checklist. Earlier ones stay, to read their answers by."""

    KIND: ClassVar[str] = "lab_checklist"

    content: str = ""  # the file's TOML


@dataclass(frozen=True, kw_only=True)
class ChecklistAnswers(Record):
    """One reviewer on one checklist. Each dict is keyed by item."""

    KIND: ClassVar[str] = "checklist"
    KEYED: ClassVar[bool] = True
    OPINION: ClassVar[bool] = True

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    versions: dict[str, int] = field(default_factory=dict)  # of the checklist, when answered
    notes: dict[str, str] = field(default_factory=dict)
    pages: dict[str, str] = field(default_factory=dict)

    @classmethod
    def blank(cls, paper: str, reviewer: str, checklist: str) -> "ChecklistAnswers":
        return cls(id=f"checklist/{paper}/{reviewer}/{checklist}", paper=paper, reviewer=reviewer)

    @property
    def checklist(self) -> str:
        return self.id.rpartition("/")[2]


@dataclass(frozen=True)
class Summary:
    counts: Mapping[Verdict, int]
    unanswered: int

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the items together, or None while unanswered ones could change it."""
        given = {verdict for verdict, n in self.counts.items() if n} - {"not_applicable"}
        if "partly" in given or {"met", "not_met"} <= given:
            return "partly"
        if self.unanswered:
            return None
        if "cannot_tell" in given:
            return "cannot_tell"
        return given.pop() if given else "not_applicable"

    def __str__(self) -> str:
        parts = [f"{self.counts[v]} {VERDICTS[v].lower()}" for v in VERDICTS if self.counts.get(v)]
        return ", ".join([*parts, *([f"{self.unanswered} unanswered"] if self.unanswered else [])])


def summarise(items: Iterable[Item], verdicts: Mapping[str, Verdict]) -> Summary:
    given = [verdicts.get(item.key) for item in items]
    return Summary(Counter(filter(None, given)), given.count(None))


def as_answered(answers: ChecklistAnswers, editions: Sequence[Checklist]) -> list[tuple[Item, int]]:
    """Each item of the last edition in the words that it was answered in, then those since dropped
    that have an answer. The number is the older version that the words are from, or 0."""
    by_version = {edition.version: {i.key: i for i in edition.items} for edition in editions}
    latest = {item.key: (item, edition.version) for edition in editions for item in edition.items}
    shown = []
    for item in editions[-1].items:
        version = answers.versions.get(item.key, 0)
        then = by_version.get(version, {}).get(item.key, item)
        shown.append((then, version) if then.text != item.text else (item, 0))
    for key in answers.verdicts | answers.notes:
        if key not in by_version[editions[-1].version]:
            version = answers.versions.get(key, 0)
            answered = by_version.get(version, {}).get(key)
            unknown = Item(key, "An item that is no longer on the checklist."), version
            shown.append((answered, version) if answered else latest.get(key, unknown))
    return shown
