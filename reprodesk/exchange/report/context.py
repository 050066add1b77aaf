"""What every part of a report needs to know about the lab."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from reprodesk.exchange.report.document import listed
from reprodesk.review.checklist import Checklist, bundled_checklists
from reprodesk.review.dossier import Dossier
from reprodesk.workspace.actions.checklists import editions
from reprodesk.workspace.reader import Reader

if TYPE_CHECKING:
    from reprodesk.forecast.model import Model


@dataclass(frozen=True)
class Context:
    workspace: Reader
    today: date
    anonymous: bool = False
    dossiers: Sequence[Dossier] = ()

    @cached_property
    def model(self) -> "Model":
        """One for the whole report, and so one that blind review allows for every paper."""
        hiding = next((dossier for dossier in self.dossiers if dossier.hides_training_data), None)
        return self.workspace.model_for(hiding) if hiding else self.workspace.model

    @cached_property
    def editions(self) -> Mapping[str, list[Checklist]]:
        """A lab's own checklist may be named after the lab."""
        found = editions(self.workspace)
        for key in found.keys() - bundled_checklists().keys() if self.anonymous else ():
            found[key] = [replace(each, title="Our own", source="") for each in found[key]]
        return found

    def by(self, reviewers: Iterable[str]) -> str:
        """For example " by Reviewer A", or nothing."""
        names = list(dict.fromkeys(self._names[id] for id in reviewers if id in self._names))
        return f" by {listed(names)}" if names else ""

    @cached_property
    def _names(self) -> Mapping[str, str]:
        names = {} if self.anonymous else self.workspace.names
        return {id: name for id, name in names.items() if not name.startswith("Unnamed reviewer")}
