"""The Lab page."""

from datetime import date, timedelta
from functools import partial
from importlib import import_module
from pkgutil import resolve_name

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets.basic import column, styled
from reprodesk.gui.widgets.inputs import DayEdit, qdate
from reprodesk.gui.widgets.tabs import Tabs
from reprodesk.workspace import planning
from reprodesk.workspace.workspace import Workspace

_TABS = {
    "Shortlist": "shortlist:ShortlistView",
    "Work": "work:WorkView",
    "Hours": "figures:HoursView",
    "Consensus": "consensus:ConsensusView",
    "Agreement": "figures:AgreementView",
    "Conflicts": "conflicts:ConflictsView",
    "Duplicates": "duplicates:DuplicatesView",
    "Members": "members:MembersView",
}
#: Slow enough to import that a click on their tab would be felt.
_NEEDED_SOON = ("reprodesk.exchange.results", "reprodesk.workspace.lab_summary")
_TERM = timedelta(90)


class LabPage(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.tabs = desk, Tabs("Views of the lab")
        for title, name in _TABS.items():
            self.tabs.add(title, partial(self._build, name))
        styled(self, "surface").setLayout(column(self.tabs))
        desk.session.jobs.in_thread("", lambda _: [import_module(name) for name in _NEEDED_SOON])

    def _build(self, name: str) -> QWidget:
        return resolve_name(f"{__package__}.{name}")(self._desk)


class Deadline(DayEdit):
    """One date for the whole page, remembered on this computer, within the model's reach."""

    def __init__(self, workspace: Workspace) -> None:
        today = workspace.clock.today()
        super().__init__("Deadline", today)
        self._workspace = workspace
        with QSignalBlocker(self):
            self._recall()
        self.dateChanged.connect(lambda: workspace.local.set("deadline", self.day))

    def showEvent(self, event: QShowEvent) -> None:
        self._recall()
        super().showEvent(event)

    def _recall(self) -> None:
        workspace = self._workspace
        today, stored = workspace.clock.today(), workspace.local.get("deadline", date)
        self.setDateRange(qdate(today), qdate(planning.last_day(workspace)))
        self.setDate(qdate(stored if stored and stored >= today else today + _TERM))
