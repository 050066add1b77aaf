"""What a lab's model learnt from, so that it is never scored on those attempts."""

from dataclasses import dataclass
from typing import ClassVar

from reprodesk.review.record import Record


@dataclass(frozen=True, kw_only=True)
class TrainingSet(Record):
    KIND: ClassVar[str] = "training_set"

    model: str  # the id of a `LabModel`
    attempts: tuple[str, ...] = ()  # those that had ended by then
