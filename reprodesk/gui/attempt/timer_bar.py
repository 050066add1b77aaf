"""The timer in the toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.words import duration, shortened
from reprodesk.gui import theme
from reprodesk.gui.session import Session
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import OneLine, button, label, literal, row, styled
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.effort import ACTIVITIES, UNATTENDED, Interval
from reprodesk.workspace.timers import Offer


class TimerBar(QWidget):
    """Start and Pause act on the paper in view; Stop, on the hands-on timer wherever it runs."""

    offered = Signal(str, object)  # a banner's text and answers

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._timers = session, session.timers
        self._offer: Offer | None = None
        self.subject, self.clock = OneLine("muted"), label(role="strong")
        self.subject.setMaximumWidth(260)
        options = {
            a: f"{text} (unattended)" if a == "running" else text for a, text in ACTIVITIES.items()
        }
        self.activity = Select("Activity to time", options)
        self.go = button("Start", self.toggle, icon="play")
        self.go.setMinimumWidth(96)
        self.halt = button("Stop", self.stop, icon="stop")
        self.others = styled(QPushButton(), "link")
        self.others.setMenu(QMenu(self))
        self.others.menu().aboutToShow.connect(self._list_others)
        self.controls = self.others, self.activity, self.go, self.halt
        self.setLayout(
            row(self.others, self.subject, self.clock, self.activity, self.go, self.halt, spacing=8)
        )

        self.activity.activated.connect(self._switch)
        session.paper_changed.connect(self.refresh)
        self._ticker = QTimer(self, interval=1000)
        self._ticker.timeout.connect(self.tick)

    def tick(self) -> None:
        self._act(self._timers.tick)

    def toggle(self) -> None:
        dossier, timer = self._session.dossier, self._timers.hands_on
        if timer and (dossier is None or self._in_view(timer)):
            self._act(self._timers.pause)
        elif dossier:
            self._act(self._timers.start, dossier.id, self.activity.value)

    def stop(self) -> None:
        self._act(self._timers.stop)

    def may_leave(self, again: Callable[[], object]) -> bool:
        """Whether the workspace can close now. A timer never stops unannounced, so ask first."""
        if not self._timers.running:
            return True

        def leave() -> None:
            self._act(self._timers.stop_all)
            again()

        detail = "\n".join(map(self._describe, self._timers.running))
        dialogs.ask(self, "Stop the timer and log its time?", detail, {"Stop and close": leave})
        return False

    def refresh(self) -> None:
        timers, dossier = self._timers, self._session.dossier
        timer = timers.hands_on or timers.paused
        seconds = int(timers.carried + (timers.hands_on.seconds if timers.hands_on else 0))
        self.clock.setText(
            f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}" if timer else ""
        )
        doing = timer and (ACTIVITIES[timer.activity] if timers.hands_on else "Paused")
        self.subject.setText(f"{doing}: {self._title(timer)}" if timer else "")
        verb = "Start"
        if timers.hands_on:
            verb = "Pause" if dossier is None or self._in_view(timers.hands_on) else "Switch"
        elif timer and self._in_view(timer):
            verb = "Resume"
        if verb != self.go.text():
            self.go.setText(verb)
            self.go.setIcon(theme.icon("pause" if verb == "Pause" else "play"))
        self.go.setEnabled(bool(dossier or timers.hands_on))
        self.halt.setEnabled(timer is not None)
        unattended = sum(running.activity in UNATTENDED for running in timers.running)
        self.others.setText(f"{unattended} unattended   ")
        self.others.setVisible(unattended > 0)
        if bool(timers.running) != self._ticker.isActive():
            (self._ticker.start if timers.running else self._ticker.stop)()
        self._show_offer()

    def _act(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except ReproDeskError as error:  # the timer runs on, so the time is not lost
            self._session.said.emit(str(error))
        self.refresh()

    def _switch(self) -> None:
        """Choosing another activity while timing this paper moves on to it."""
        timer = self._timers.hands_on
        if timer and timer.paper in self._shown_ids() and self.activity.value not in UNATTENDED:
            self._act(self._timers.start, timer.paper, self.activity.value)
        self.refresh()

    def _shown_ids(self) -> list[str]:
        return (
            [paper.id for paper in self._session.dossier.versions] if self._session.dossier else []
        )

    def _in_view(self, timer: Interval) -> bool:
        return timer.paper in self._shown_ids() and timer.activity == self.activity.value

    def _title(self, timer: Interval) -> str:
        return self._session.workspace.title(timer.paper)

    def _describe(self, timer: Interval) -> str:
        activity, title = ACTIVITIES[timer.activity].lower(), shortened(self._title(timer), 40)
        return f"{duration(timer.seconds)} of {activity} on “{title}”"

    def _list_others(self) -> None:
        menu = self.others.menu()
        menu.clear()
        for timer in self._timers.running:
            if timer.activity in UNATTENDED:
                stop = partial(self._act, self._timers.stop, timer.id)
                menu.addAction(literal(f"Stop: {self._describe(timer)}"), stop)

    def _show_offer(self) -> None:
        offer = next(iter(self._timers.offers), None)
        if offer == self._offer:
            return
        self._offer = offer
        if offer is None:
            self.offered.emit("", {})
            return
        cause = "The computer slept" if offer.cause == "sleep" else "ReproDesk closed unexpectedly"
        start = offer.interval.start.astimezone()
        since = f"{start.day} {start:%b %H:%M}"
        text = f"{cause} while timing. Count {self._describe(offer.interval)}, from {since}?"
        answers = {
            name: partial(self._act, partial(self._timers.settle, offer, keep=name == "Keep"))
            for name in ("Keep", "Drop")
        }
        self.offered.emit(text, answers)
