"""The Results tab: claims, obstacles, the authors, the write-up and attached results."""

from functools import partial
from pkgutil import resolve_name

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from reprodesk.common.words import day_name
from reprodesk.gui.attempt.dialogs import AttemptDialog
from reprodesk.gui.desk import Desk
from reprodesk.gui.session import PaperView
from reprodesk.gui.widgets.basic import button, column, empty_state, icon_button, panel, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.tabs import Tabs
from reprodesk.review.attempt import STATES
from reprodesk.review.dossier import Dossier
from reprodesk.review.logbook import Logbook

_PARTS = {
    "Claims": "view:ClaimsView",
    "Obstacles": "obstacles:ObstaclesView",
    "Authors": "authors:AuthorsView",
    "Write-up": "writeup:WriteUpView",
    "Attached": "attached:AttachedView",
}


class ResultsTab(PaperView):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.session)
        self.desk, self._known = desk, set[str]()
        self.parts, self.which = Tabs("Parts of the results"), Select("Attempt")
        for title, name in _PARTS.items():
            self.parts.add(title, partial(self._build, name))
        self.widen = icon_button(
            "widen",
            "Show or hide the paper list (F9)",
            desk.commands["Show or hide the paper list"].trigger,
        )
        self.report = button("Report…", desk.commands["Report…"].trigger)
        self.parts.setCornerWidget(panel(row(self.report, self.widen, margins=(0, 1, 6, 2))))
        self._attempts = panel(row(self.which, None, margins=(10, 6, 10, 0)))
        self.setLayout(column(self._attempts, self.parts, spacing=0))
        self.which.activated.connect(lambda: self.session.paper_changed.emit())

    def logbook(self, dossier: Dossier) -> Logbook | None:
        """Of the chosen attempt. A new paper, or a new attempt, resets the choice."""
        options = {
            a.id: f"Attempt {n}: {STATES[a.state].lower()}, from {day_name(a.started)}"
            for n, a in enumerate(dossier.attempts, 1)
        }
        first = dossier.attempt.id if dossier.attempt and set(options) != self._known else None
        self._known = set(options)
        self.which.offer(options, first)
        self._attempts.setVisible(len(options) > 1)
        return next(
            (Logbook(dossier, a) for a in dossier.attempts if a.id == self.which.value), None
        )

    def refresh(self, dossier: Dossier) -> None:
        self.logbook(dossier)

    def focusInEvent(self, event: QFocusEvent) -> None:
        part = self.parts.reveal(self.parts.tabText(self.parts.currentIndex()))
        (part.focusProxy() or self.parts.tabBar()).setFocus()

    def _build(self, name: str) -> QWidget:
        made: QWidget = resolve_name(f"{__package__}.{name}")(self)
        return made


class AttemptView(PaperView):
    """A part that is about the chosen attempt. Subclasses call `fill` and define `show_logbook`."""

    logbook: Logbook

    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab.session)
        self.tab, self._stack = tab, QStackedLayout(self)
        self.start = button("Start an attempt…", self._start, "primary")
        text = "Claims, obstacles and messages to the authors belong to an attempt."
        self._stack.addWidget(empty_state("Not attempted yet", text, self.start))

    def fill(self, layout: QLayout, entry: QWidget | None = None) -> None:
        """`entry` is where the keyboard starts."""
        self._entry = entry
        self._stack.addWidget(panel(layout, "surface"))

    def show_logbook(self, logbook: Logbook) -> None:
        raise NotImplementedError

    def refresh(self, dossier: Dossier) -> None:
        logbook = self.tab.logbook(dossier)
        self._stack.setCurrentIndex(int(logbook is not None))
        self.setFocusProxy(self._entry if logbook else self.start)  # type: ignore[arg-type]
        if logbook:
            self.logbook = logbook
            self.show_logbook(logbook)

    def _start(self) -> None:
        AttemptDialog(self, self.session.workspace, self.dossier).open()
