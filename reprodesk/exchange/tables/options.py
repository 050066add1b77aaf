"""The two things that a table cannot always say about itself."""

from dataclasses import dataclass
from typing import Literal

from reprodesk.common.errors import InputError

About = Literal["decimal", "day_first"]


@dataclass(frozen=True)
class TableOptions:
    """None leaves the matter to the evidence in the table."""

    decimal: str | None = None  # "." or ","
    day_first: bool | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f'The decimal mark must be "." or ",", not "{self.decimal}"')


class Ambiguous(InputError):
    """A value has two readings. `about` is the field of `TableOptions` that settles it."""

    # The defaults let the error be unpickled when it leaves a worker process.
    def __init__(self, message: str, about: About = "decimal", value: str = "") -> None:
        super().__init__(message)
        self.about = about
        self.value = value
