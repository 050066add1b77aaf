"""The people in a workspace, and how they have agreed to work."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from reprodesk.review.record import Record


@dataclass(frozen=True, kw_only=True)
class Reviewer(Record):
    """A person. Names may repeat; ids do not."""

    KIND: ClassVar[str] = "reviewer"

    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Lab(Record):
    """The workspace's settings."""

    KIND: ClassVar[str] = "lab"
    KEYED: ClassVar[bool] = True

    id: str = "lab"
    sample: bool = False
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
