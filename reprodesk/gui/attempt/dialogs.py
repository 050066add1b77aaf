"""Starting, editing and ending an attempt, and correcting an interval."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QCheckBox, QDateTimeEdit, QLineEdit, QSpinBox, QWidget

from reprodesk.common.errors import InputError
from reprodesk.common.words import count
from reprodesk.gui.annotate.editors import choice_for
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import label, named, row
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import DayEdit, Select, Ticks, dress_calendar
from reprodesk.review.attempt import KINDS, STATES, Attempt
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import ACTIVITIES, MAX_HOURS, UNATTENDED, Interval
from reprodesk.review.logbook import Logbook
from reprodesk.review.rating import Reading
from reprodesk.review.rubric import QUESTIONS, readability_from
from reprodesk.workspace.actions import attempts, effort
from reprodesk.workspace.workspace import Workspace


class AttemptDialog(FormDialog):
    """Starts an attempt, or edits who is in it and when it began."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        dossier: Dossier,
        attempt: Attempt | None = None,
    ) -> None:
        if attempt:
            super().__init__(parent, "Edit attempt")
        else:
            intro = "The rating and the forecast are frozen now, to compare with what happens."
            super().__init__(parent, "Start an attempt", "Start", intro)
        self._workspace, self._paper, self._attempt = workspace, dossier.id, attempt
        today = workspace.clock.today()
        shown = attempt or Attempt(started=today, members=(workspace.me,))
        self.kind, self.started = (
            Select("Kind", KINDS, shown.kind),
            DayEdit("Started", shown.started),
        )
        self.seen = QCheckBox("First seen on")
        self.seen_on = DayEdit("Authors’ code first seen on", shown.code_seen or today)
        self.seen.toggled.connect(self.seen_on.setEnabled)
        self.seen_on.setEnabled(False)
        self.seen.setChecked(shown.code_seen is not None)
        people = {workspace.me: ""} | dict.fromkeys(shown.members, "Someone") | workspace.names
        self.members = Ticks("Members", people | {workspace.me: "You"}, shown.members)
        self.members.setMaximumHeight(110)
        self.add("Kind", self.kind)
        self.add("Started", self.started)
        self.add("Authors’ code", row(self.seen, self.seen_on, None))
        self.add("Members", self.members)

    def save(self) -> None:
        fields: dict[str, Any] = {
            "kind": self.kind.value,
            "started": self.started.day,
            "code_seen": self.seen_on.day if self.seen.isChecked() else None,
            "members": tuple(self.members.ticked),
        }
        if self._attempt:
            attempts.change_attempt(self._workspace, attempt=self._attempt, **fields)
        else:
            attempts.start_attempt(self._workspace, paper=self._paper, **fields)


class OutcomeDialog(FormDialog):
    """Ends an attempt, and asks again what was only estimated at its start."""

    def __init__(
        self, parent: QWidget, session: Session, dossier: Dossier, attempt: Attempt
    ) -> None:
        super().__init__(parent, "Outcome of the attempt")
        self._session, self._attempt = session, attempt
        self._papers = {paper.id for paper in dossier.versions}
        states = {
            state: text
            for state, text in STATES.items()
            if state != attempt.state or not attempt.open
        }
        outcome = Logbook(dossier, attempt).suggestion.outcome if attempt.open else attempt.state
        self.state = Select("Outcome", states, outcome)
        self.ended = DayEdit("Ended", attempt.ended or session.workspace.clock.today())
        self.reason = QLineEdit(attempt.reason, placeholderText="Needed if it was stopped")
        self.add("Outcome", self.state)
        self.add("Ended", self.ended)
        self.add("Reason", self.reason)
        self.form.addRow(label("IN HINDSIGHT", "section"))
        readings, rating = len(dossier.mine(Reading)), dossier.rating
        self.hindsight = {key: choice_for(q) for key, q in QUESTIONS.items() if q.hindsight}
        for key, choice in self.hindsight.items():
            question = QUESTIONS[key]
            hint = "You gave no estimate."
            if estimate := rating.answers.get(key):
                hint = f"Your estimate, {question.show(estimate)}, is kept too."
            implied = readability_from(readings) if key == "readability" else None
            if implied:
                hint += f" {count(readings, 'logged reading')} would make it {implied}."
            given = rating.hindsight.get(key)
            choice.show_value(str(given) if given else implied)
            choice.advanced.connect(self.focusNextChild)
            self.add(question.label, choice)
            self.form.addRow("", label(hint, "small", wrap=True))

    def save(self) -> None:
        attempts.change_attempt(
            self._session.workspace,
            attempt=self._attempt,
            state=self.state.value,
            ended=self.ended.day,
            reason=self.reason.text().strip(),
            hindsight={key: choice.value for key, choice in self.hindsight.items()},
        )
        if self._attempt.open:
            self._stop_timers()

    def _stop_timers(self) -> None:
        """Or their time would be missing from the report, and they would run on unnoticed."""
        session, timers = self._session, self._session.timers
        held = [t for t in (*timers.running, timers.paused) if t and t.paper in self._papers]
        for timer in held:
            timers.stop(timer.id if timer.activity in UNATTENDED else None)
        if held:
            session.said.emit("Ended the attempt, and stopped timing this paper")
            session.paper_changed.emit()


class IntervalDialog(FormDialog):
    """Corrects an interval, or adds one."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        dossier: Dossier,
        interval: Interval | None = None,
    ) -> None:
        super().__init__(parent, "Correct time" if interval else "Add time")
        self._workspace, self._new = workspace, interval is None
        hour_ago = workspace.clock.now() - timedelta(hours=1)
        self._interval = shown = interval or Interval(
            paper=dossier.id,
            reviewer=workspace.me,
            activity="implementing",
            start=hour_ago,
            seconds=3600,
        )
        self.activity = Select("Activity", ACTIVITIES, shown.activity)
        self.start = QDateTimeEdit(QDateTime.fromSecsSinceEpoch(int(shown.start.timestamp())))
        self.start.setDisplayFormat("d MMM yyyy  HH:mm")
        self.start.setCalendarPopup(True)
        dress_calendar(self.start)
        self.start.setMinimumDateTime(QDateTime.fromSecsSinceEpoch(40_000_000))
        self.hours = named(QSpinBox(suffix=" h", maximum=MAX_HOURS - 1), "Hours")
        self.minutes = named(QSpinBox(suffix=" min", maximum=59), "Minutes")
        self._minutes_shown = round(shown.seconds / 60)
        self.hours.setValue(self._minutes_shown // 60)
        self.minutes.setValue(self._minutes_shown % 60)
        self.note = QLineEdit(shown.note)
        options = {a.id: f"Started {a.started.day} {a.started:%b %Y}" for a in dossier.attempts}
        self.attempt = Select("Attempt", {"": "None", **options}, shown.attempt)
        self.add("Activity", self.activity)
        self.add("Start", self.start)
        self.add("Length", row(self.hours, self.minutes, None))
        self.add("Note", self.note)
        if interval and options:
            self.add("Attempt", self.attempt)

    def save(self) -> None:
        shown, minutes = self._interval, 60 * self.hours.value() + self.minutes.value()
        start = self.start.dateTime().toSecsSinceEpoch()
        fields: dict[str, Any] = {"activity": self.activity.value, "note": self.note.text().strip()}
        # The controls are coarser than the record, so what they leave alone keeps its seconds.
        if minutes != self._minutes_shown:
            if not minutes:
                raise InputError("Give a length, or remove the interval")
            fields["seconds"] = 60 * minutes
        if start != int(shown.start.timestamp()):
            fields["start"] = datetime.fromtimestamp(start, UTC)
        if self._new:
            effort.log_intervals(self._workspace, [replace(shown, **fields)])
        else:
            effort.correct_interval(
                self._workspace, interval=shown, attempt=self.attempt.value, **fields
            )
