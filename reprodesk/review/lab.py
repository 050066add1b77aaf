"""The people in a workspace, and how they have agreed to work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from reprodesk.common.groups import Groups
from reprodesk.review.record import Record


@dataclass(frozen=True, kw_only=True)
class Reviewer(Record):
    """A person. Names may repeat; ids do not."""

    KIND: ClassVar[str] = "reviewer"

    name: str = ""
    same_as: str = ""  # another id of the same person, from another computer or file
    left: bool = False


def same_people(reviewers: Sequence[Reviewer], me: str = "") -> dict[str, str]:
    """For each id that is not a person's main one, the main one: `me`, or else their oldest."""
    if not any(reviewer.same_as for reviewer in reviewers):
        return {}
    rank = {reviewer.id: position for position, reviewer in enumerate(reviewers)}
    people = Groups[str](lambda id: (id != me, rank[id]))
    for reviewer in reviewers:
        if reviewer.same_as in rank:
            people.join(reviewer.id, reviewer.same_as)
    return {id: main for id in rank if (main := people.main(id)) != id}


def display_names(reviewers: Sequence[Reviewer]) -> dict[str, str]:
    """By id, oldest first. One person's ids share a name; people who share one are numbered."""
    people, uses, names = same_people(reviewers), Counter[str](), {}
    for reviewer in reviewers:
        if reviewer.id not in people:
            name = reviewer.name or "Unnamed reviewer"
            uses[name] += 1
            names[reviewer.id] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return {r.id: names[people.get(r.id, r.id)] for r in reviewers}


@dataclass(frozen=True, kw_only=True)
class Lab(Record):
    """The workspace's settings."""

    KIND: ClassVar[str] = "lab"
    KEYED: ClassVar[bool] = True

    id: str = "lab"
    blind: bool = False  # on every paper, not only those assigned to a reviewer
    required: tuple[str, ...] = ()  # questions that must be answered before submitting
    model: str = ""  # the id of a `LabModel`, or "" for the bundled one


@dataclass(frozen=True, kw_only=True)
class Assignment(Record):
    """`reviewer` is to rate `paper`, without seeing others' answers first."""

    KIND: ClassVar[str] = "assignment"

    due: date | None = None


@dataclass(frozen=True, kw_only=True)
class LabModel(Record):
    KIND: ClassVar[str] = "model"

    name: str = ""
    content: str = ""  # the model's JSON
