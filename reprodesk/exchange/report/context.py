"""What every part of a report needs to know about the lab."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from reprodesk.exchange.report.document import listed
from reprodesk.review.checklist import Checklist
from reprodesk.workspace.actions.checklists import editions
from reprodesk.workspace.reader import Reader

if TYPE_CHECKING:
    from reprodesk.forecast.model import Model


@dataclass(frozen=True)
class Context:
    workspace: Reader
    today: date
    anonymous: bool = False

    @cached_property
    def model(self) -> "Model":
        return self.workspace.model

    @cached_property
    def editions(self) -> Mapping[str, list[Checklist]]:
        return editions(self.workspace)

    def by(self, reviewers: Iterable[str]) -> str:
        """For example " by Reviewer A", or nothing."""
        names = list(dict.fromkeys(self._names[id] for id in reviewers if id in self._names))
        return f" by {listed(names)}" if names else ""

    @cached_property
    def _names(self) -> Mapping[str, str]:
        return {} if self.anonymous else self.workspace.names
