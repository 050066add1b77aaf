"""The Attempt tab: the attempt, the forecast that it began with, and the time spent."""

from collections import Counter
from datetime import date

from PySide6.QtWidgets import QGridLayout

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.words import count, day_name, duration, percent
from reprodesk.forecast import wording
from reprodesk.gui.attempt.dialogs import AttemptDialog, IntervalDialog, OutcomeDialog
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import button, column, label, row, say
from reprodesk.gui.widgets.dialogs import ask
from reprodesk.gui.widgets.inputs import Line, Select
from reprodesk.gui.widgets.table import CellTable
from reprodesk.review.attempt import KINDS, STATES, Attempt, FrozenForecast
from reprodesk.review.claim import Claim
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import ACTIVITIES, Interval, totals
from reprodesk.review.obstacle import Contact, Deviation, Obstacle
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.workspace.actions import attempts, effort

_TOTALS = ("Hands-on", "Compute", "Waiting", "Calendar")
_LOGGED = {Claim: "claim", Obstacle: "obstacle", Deviation: "deviation", Contact: "message"}


class AttemptForm(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._intervals: list[Interval] = []
        self._known: set[str] = set()
        self.which, self.state = Select("Attempt"), label(role="strong")
        self.details, self.frozen = label(role="muted", wrap=True), label(role="small", wrap=True)
        self.imported = label(role="muted", wrap=True)
        self.start = button("Start an attempt…", self._start, "primary")
        self.end = button("End…", self._end)
        self.edit, self.another = (
            button("Edit", self._edit, "link"),
            button("Start another", self._start, "link"),
        )
        self.discard = button("Remove", self._discard, "link")
        self.totals = {name: label(role="strong") for name in _TOTALS}
        self.outside = label(role="small", wrap=True)
        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        for position, (name, value) in enumerate(self.totals.items()):
            figures.addWidget(label(name, "small"), 0, position)
            figures.addWidget(value, 1, position)

        self.entry = Line("Log time", "Log time: 12h implementing last week")
        self.problem = label(role="warning", wrap=True)
        self.table = CellTable("Time spent", stretch=3)
        self.table.setMinimumHeight(60)
        self.correct = button("Correct…", self._correct, "link")
        self.remove = button("Remove", self._remove, "link")
        add = button(
            "Add…", lambda: IntervalDialog(self, session.workspace, self.dossier).open(), "link"
        )
        layout = column(
            row(self.state, self.which, None, self.start, self.end),
            self.details,
            self.frozen,
            self.imported,
            row(self.edit, self.another, self.discard, None),
            figures,
            self.outside,
            self.entry,
            self.problem,
            self.table,
            row(add, self.correct, self.remove, None),
            margins=(12, 10, 12, 6),
        )
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)
        self.problem.hide()
        self.setFocusProxy(self.entry)

        self.which.activated.connect(lambda: self.refresh(self.dossier))
        self.entry.returnPressed.connect(self._enter)
        self.entry.textEdited.connect(self.problem.hide)
        self.table.activated.connect(self._correct)
        self.table.selectionModel().selectionChanged.connect(self._enable)

    @property
    def attempt(self) -> Attempt | None:
        return next((a for a in self.dossier.attempts if a.id == self.which.value), None)

    def refresh(self, dossier: Dossier) -> None:
        options = {a.id: f"{STATES[a.state]}, {day_name(a.started)}" for a in dossier.attempts}
        first = dossier.attempt.id if dossier.attempt and set(options) != self._known else None
        self._known = set(options)
        self.which.offer(options, first)
        attempt, names = self.attempt, self.session.workspace.names
        self.which.setVisible(len(options) > 1)
        say(
            self.state,
            "" if len(options) > 1 else STATES[attempt.state] if attempt else "Not attempted",
        )
        self.start.setVisible(attempt is None)
        for control in (self.end, self.edit, self.another, self.discard):
            control.setVisible(attempt is not None)
        self.end.setText("End…" if attempt and attempt.open else "Outcome…")
        self.details.setText(
            _details(attempt, names)
            if attempt
            else "Starting one freezes the rating and the forecast."
        )
        say(self.frozen, _frozen(dossier.frozen(attempt)) if attempt else "")
        past = dossier.all(PastAttempt)
        say(
            self.imported,
            "\n".join(
                f"Imported, by {names.get(p.reviewer, 'someone')}: {p.summary}" for p in past
            ),
        )
        self._show_time(dossier, attempt, names, self.session.workspace.clock.today())

    def _show_time(
        self, dossier: Dossier, attempt: Attempt | None, names: dict[str, str], today: date
    ) -> None:
        # Time from before any attempt, such as a first reading, shows beside each of them.
        others = self._known - {attempt.id if attempt else ""}
        mine = [interval for interval in dossier.all(Interval) if interval.attempt not in others]
        self._intervals = sorted(mine, key=lambda interval: interval.start, reverse=True)
        spent = totals(self._intervals)
        values = [duration(s) if s else "–" for s in (spent.hands_on, spent.compute, spent.waiting)]
        values.append(count(attempt.days(today), "day") if attempt else "–")
        for name, value in zip(_TOTALS, values, strict=True):
            self.totals[name].setText(value)
        apart = totals([each for each in mine if not each.attempt]).hands_on if attempt else 0
        text = f"{duration(apart)} of this is outside the attempt, and is reported apart."
        say(self.outside, text if apart else "")
        rows = []
        for interval in self._intervals:
            who = (
                ""
                if dossier.person(interval.reviewer) == dossier.me
                else names.get(interval.reviewer, "Someone")
            )
            day, note = (
                day_name(interval.start.astimezone().date()),
                ": ".join(filter(None, (who, interval.note))),
            )
            rows.append((day, ACTIVITIES[interval.activity], duration(interval.seconds), note))
        self.table.show_rows(("Day", "Activity", "Length", "Note"), rows)
        self._enable()

    def _enable(self) -> None:
        for control in (self.correct, self.remove):
            control.setEnabled(self.table.current is not None)

    def _start(self) -> None:
        AttemptDialog(self, self.session.workspace, self.dossier).open()

    def _edit(self) -> None:
        AttemptDialog(self, self.session.workspace, self.dossier, self.attempt).open()

    def _end(self) -> None:
        if self.attempt:
            OutcomeDialog(self, self.session, self.dossier, self.attempt).open()

    def _discard(self) -> None:
        if (attempt := self.attempt) is None:
            return

        def discard() -> None:
            said = "Removed the attempt; its hours stay. Undo brings it back."
            self.session.do(attempts.remove_attempt, said, attempt=attempt)

        kinds = Counter(
            type(record)
            for record in self.dossier.records
            if getattr(record, "attempt", None) == attempt.id
        )
        if lost := [count(kinds[kind], name) for kind, name in _LOGGED.items() if kinds[kind]]:
            detail = f"What it holds goes too: {', '.join(lost)}. Its hours stay with the paper."
            ask(self, "Remove this attempt?", detail, {"Remove": discard})
        else:
            discard()

    def _enter(self) -> None:
        try:
            effort.enter_time(self.session.workspace, paper=self.dossier.id, line=self.entry.text())
        except ReproDeskError as error:
            say(self.problem, str(error))
        else:
            self.problem.hide()
            self.entry.clear()

    def _correct(self) -> None:
        if (at := self.table.current) is not None:
            IntervalDialog(self, self.session.workspace, self.dossier, self._intervals[at]).open()

    def _remove(self) -> None:
        if (at := self.table.current) is not None:
            self.session.do(effort.remove_interval, interval=self._intervals[at])


def _details(attempt: Attempt, names: dict[str, str]) -> str:
    members = ", ".join(names.get(member, "someone") for member in attempt.members)
    parts = [f"{KINDS[attempt.kind]} by {members}, {attempt.period}."]
    if attempt.code_seen:
        parts.append(f"Authors’ code first seen {day_name(attempt.code_seen)}.")
    if attempt.reason and not attempt.open:
        parts.append(f"Reason: {attempt.reason}")
    return " ".join(parts)


def _frozen(frozen: FrozenForecast | None) -> str:
    if frozen is None:
        return ""
    basis = f"Frozen on {day_name(frozen.made)}, with {count(len(frozen.answers), 'answer')}"
    if not frozen.curve:
        return f"{basis}. No model applied to this kind of attempt."
    horizon = min(365, frozen.curve[-1][0]) if frozen.unit == "days" else frozen.curve[-1][0]
    chance = f"{percent(frozen.chance_by(horizon))} within {wording.span(horizon, frozen.unit)}"
    return f"{basis}: {chance}. {wording.median(frozen, frozen.unit)}."
