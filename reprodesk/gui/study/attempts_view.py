"""What the views of a workspace's attempts share: the choice of them, and keeping up to date."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget
from shiboken6 import isValid

from reprodesk.common.progress import Progress
from reprodesk.exchange import study_source
from reprodesk.exchange.study_source import WorkspaceSource
from reprodesk.gui.jobs import Done, Failed, Job
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import Part, column, empty_state, panel, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.review.attempt import KINDS
from reprodesk.study.attempts import UNITS
from reprodesk.workspace.workspace import Notice

Work = Callable[[Progress], Any]

# Ratings are here because submitting one lifts blind review.
_RELEVANT = {
    "attempt",
    "past_attempt",
    "forecast",
    "interval",
    "paper",
    "link",
    "purge",
    "lab",
    "rating",
    "assignment",
}


class AttemptsView(QWidget):
    """Subclasses define `restart`, which runs when shown if the attempts may have changed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.kind, self.unit = Select("Kind of attempt", KINDS), Select("Unit of time", UNITS)
        self.results = ResultsView(session, "", "")
        self.message: QWidget = QWidget()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.results)
        self._round, self._stale = 0, True
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._catch_up)
        self.kind.activated.connect(lambda: self.restart())
        self.unit.activated.connect(lambda: self.restart())
        session.changed.connect(self._changed)

    @property
    def follows_workspace(self) -> bool:
        return True

    def restart(self) -> None:
        raise NotImplementedError

    def lay_out(self, *controls: Part) -> None:
        bar = panel(row(*controls, margins=(12, 6, 12, 6)), "bar")
        self.setLayout(column(bar, self._stack, spacing=0))

    def say(self, title: str, text: str = "", *buttons: QWidget) -> None:
        """Show a message in place of the results."""
        self.message.deleteLater()
        self.message = empty_state(title, text, *buttons)
        self._stack.addWidget(self.message)
        self._stack.setCurrentWidget(self.message)

    def reveal(self) -> None:
        self._stack.setCurrentWidget(self.results)

    def begin(self) -> None:
        """Drop what earlier work returns. Cancelling it would cost the worker its imports."""
        self._round, self._stale = self._round + 1, False

    @property
    def attempts(self) -> WorkspaceSource:
        return WorkspaceSource.of(self.session.workspace, self.kind.value, self.unit.value)

    def call(self, function: str, lane: str = "analysis", **arguments: Any) -> Work:
        """Work that runs a function of `study_source` in a worker process."""
        name, worker = f"{study_source.__name__}:{function}", self.session.jobs.worker(lane)
        return lambda progress: worker.call(name, arguments, progress)

    def work(
        self,
        title: str,
        work: Work,
        done: Done,
        failed: Failed | None = None,
        cancelled: Callable[[], object] | None = None,
    ) -> Job:
        """Run in a thread. One of the callbacks follows, unless `begin` has been called since."""
        started, answered = self._round, list[bool]()

        def current(then: Callable[[Any], object]) -> Done:
            def call(value: Any) -> None:
                if isValid(self) and started == self._round and not answered:
                    answered.append(True)
                    then(value)

            return call

        job = self.session.jobs.in_thread(
            title, work, current(done), failed=current(failed or self.session.report)
        )
        # A job announces its end just before its outcome, and has no outcome if cancelled.
        stop = current(lambda _: cancelled and cancelled())
        job.finished.connect(lambda: QTimer.singleShot(0, lambda: stop(None)))
        return job

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _changed(self, notice: Notice) -> None:
        if notice.kinds & _RELEVANT and self.follows_workspace:
            self._stale = True
            self._pause.start()

    def _catch_up(self) -> None:
        if self._stale and self.isVisible() and not self.session.closed:
            self.restart()
