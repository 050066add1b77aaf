"""The base of everything that a workspace stores."""

import importlib
import os
import pkgutil
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar


def new_id() -> str:
    return os.urandom(12).hex()


@dataclass(frozen=True, kw_only=True)
class Record:
    """Subclass this anywhere in `review/`, and the workspace can store, merge and undo it.

    Each field merges on its own, and so does each key of a `dict[str, ...]` field. Annotations
    are enforced on colleagues' files. None is stored as "unset", so it suits only fields that
    default to None. `id`, `paper` and `reviewer` never change.
    """

    KIND: ClassVar[str]
    #: Its id follows from what it is about, so it needs no creating, and exists while not empty.
    KEYED: ClassVar[bool] = False
    #: It shows or was made from its reviewer's answers, so blind review hides it from others.
    OPINION: ClassVar[bool] = False

    id: str = field(default_factory=new_id)
    paper: str = ""
    reviewer: str = ""

    @property
    def opinion(self) -> bool:
        """As `OPINION`, for kinds where it depends on the record."""
        return self.OPINION

    @classmethod
    def accepts(cls, name: str, key: str, value: Any) -> bool:
        """Rules that an annotation cannot state. `key` is "" unless the field is a dict."""
        return True


@cache
def kinds() -> dict[str, type[Record]]:
    package = importlib.import_module(__package__)
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{__package__}.{module.name}")
    return {kind.KIND: kind for kind in Record.__subclasses__()}
