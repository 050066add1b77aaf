"""An open workspace and the paper in view. Views act through it, and refresh on its signals."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from reprodesk.common.errors import ReproDeskError, explain
from reprodesk.gui.jobs import Job, Jobs
from reprodesk.gui.syncing import Syncing
from reprodesk.review.dossier import Dossier
from reprodesk.review.rubric import Answers
from reprodesk.workspace.timers import Timers
from reprodesk.workspace.workspace import Notice, Workspace

if TYPE_CHECKING:
    from reprodesk.workspace.forecasts import PaperForecast

_AFFECT_EVERY_PAPER = {"lab", "link", "paper", "reviewer", "model"}


class Session(QObject):
    changed = Signal(Notice)  # anything in the workspace
    paper_changed = Signal()  # another paper is in view, or something about this one changed
    problem = Signal(str)
    said = Signal(str)  # for the status bar
    _noticed = Signal(Notice)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.dossier: Dossier | None = None
        #: Unconfirmed suggestions for the paper in view; they make its forecast provisional.
        self.suggested: Answers = {}
        self.timers = Timers(workspace)
        self.jobs = Jobs(self.report)
        self.syncing = Syncing(workspace, self.jobs)
        self._forecast: PaperForecast | None = None
        self._noticed.connect(self._notice)  # queued when it comes from another thread
        workspace.listeners.append(self._noticed.emit)

    @property
    def closed(self) -> bool:
        """For timers and queued signals, which may fire after the workspace has gone."""
        return not self.workspace.listeners

    @property
    def forecast(self) -> "PaperForecast | None":
        if self._forecast is None and self.dossier:
            from reprodesk.workspace.forecasts import forecast_for

            model, today = self.workspace.model_for(self.dossier), self.workspace.clock.today()
            self._forecast = forecast_for(model, self.dossier, today, self.suggested)
        return self._forecast

    def select(self, paper: str | None) -> None:
        dossier = self.workspace.dossier(paper) if paper else None
        if not (dossier and self.dossier and dossier.id == self.dossier.id):
            self.suggested = {}
        self.dossier, self._forecast = dossier, None
        self.paper_changed.emit()

    def suggest(self, answers: Answers) -> None:
        if answers != self.suggested:
            self.suggested, self._forecast = answers, None
            self.paper_changed.emit()

    def do(self, action: Callable[..., Any], said: str = "", /, **arguments: Any) -> Any:
        """Run a quick action, and put `said` in the status bar.

        If the action is refused, say why instead and return None.
        """
        try:
            result = action(self.workspace, **arguments)
        except (ReproDeskError, OSError) as error:
            self.report(error)
            self.paper_changed.emit()  # controls go back to what is stored
            return None
        if said:
            self.said.emit(said)
        return result

    def do_slowly(self, action: Callable[..., Any], said: str = "", /, **arguments: Any) -> Job:
        """As `do`, on a thread, for an action that may touch many papers."""
        return self.jobs.in_thread(
            "Saving",
            lambda _: action(self.workspace, **arguments),
            lambda _: self.said.emit(said) if said else None,
        )

    def report(self, error: Exception) -> None:
        """Show a foreseen error. Any other is a bug, and goes to the application's handler."""
        if not isinstance(error, ReproDeskError | OSError):
            raise error
        self.problem.emit(explain(error))

    def close(self) -> None:
        self.syncing.stop()
        self.jobs.close()
        self.workspace.listeners.clear()
        if self.dossier:
            with suppress(ReproDeskError):
                self.workspace.local.set("selected", self.dossier.id)
        self.blockSignals(True)
        self.dossier = None
        self.workspace.close()

    def _notice(self, notice: Notice) -> None:
        if self.closed:
            return
        dossier = self.dossier
        if dossier and (
            notice.kinds & _AFFECT_EVERY_PAPER
            or any(p.id in notice.papers for p in dossier.versions)
        ):
            self.select(dossier.id)
        self.changed.emit(notice)
        self.syncing.soon()


class PaperView(QWidget):
    """A view of the paper in view. Subclasses define `refresh`, which runs only while shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        session.paper_changed.connect(self._paper_changed)

    @property
    def dossier(self) -> Dossier:
        if self.session.dossier is None:
            raise ReproDeskError("Choose a paper first")
        return self.session.dossier

    def refresh(self, dossier: Dossier) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._paper_changed()

    def _paper_changed(self) -> None:
        self._stale = not (self.isVisible() and self.session.dossier)
        if not self._stale:
            self.refresh(self.dossier)
