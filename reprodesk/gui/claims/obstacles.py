"""The Obstacles part: obstacles, deviations from the paper, and the environment."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from reprodesk.common.words import day_name, duration
from reprodesk.gui.claims.parts import RecordList, text_box
from reprodesk.gui.claims.tab import AttemptView, ResultsTab
from reprodesk.gui.widgets.basic import column, form_grid, label
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import SavingLine, Select, Ticks
from reprodesk.review.attempt import Attempt
from reprodesk.review.effort import ACTIVITIES, Interval
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import KINDS, STATES, Deviation, Obstacle
from reprodesk.workspace.actions.obstacles import describe_environment, log_entry, remove_entry
from reprodesk.workspace.workspace import Workspace


class ObstaclesView(AttemptView):
    def __init__(self, tab: ResultsTab) -> None:
        super().__init__(tab)
        self.obstacles = RecordList(
            "Obstacles",
            "Log what gets in the way as it happens, with the time that it costs.",
            {"Add…": lambda: self._edit_obstacle(Obstacle())},
            self._edit_obstacle,
            self._remove,
        )
        self.deviations = RecordList(
            "Deviations from the paper",
            "Note whatever you did differently, and why.",
            {"Add…": lambda: self._edit_deviation(Deviation())},
            self._edit_deviation,
            self._remove,
        )
        self.environment = {
            "hardware": SavingLine("Hardware", "Such as one GPU with 8 GB; 16 GB of memory"),
            "software": SavingLine("Software", "Such as Python 3.11, PyTorch 2.4"),
        }
        grid = form_grid()
        for at, line in enumerate(self.environment.values()):
            grid.addWidget(label(line.accessibleName()), at, 0)
            grid.addWidget(line, at, 1)
        parts = self.obstacles, self.deviations, label("Environment", "strong"), grid
        layout = column(*parts, margins=10, spacing=8)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.fill(layout)

    def show_logbook(self, logbook: Logbook) -> None:
        obstacles, intervals = logbook.all(Obstacle), logbook.dossier.all(Interval)
        rows = [
            (KINDS[o.kind], o.description, STATES[o.state], o.cost_text(intervals))
            for o in obstacles
        ]
        self.obstacles.show_records(obstacles, ("Kind", "What happened", "State", "Cost"), rows)
        deviations = logbook.all(Deviation)
        changes = [(deviation.description, deviation.reason) for deviation in deviations]
        self.deviations.show_records(deviations, ("What we did differently", "Why"), changes)
        for field, line in self.environment.items():
            save = partial(self._describe, logbook.attempt, field)
            line.show_value(logbook.attempt.id, getattr(logbook.environment, field), save)

    def _describe(self, attempt: Attempt, field: str, text: str) -> None:
        self.session.do(describe_environment, attempt=attempt, **{field: text})

    def _edit_obstacle(self, obstacle: Obstacle) -> None:
        ObstacleDialog(self, self.session.workspace, self.logbook, obstacle).open()

    def _edit_deviation(self, deviation: Deviation) -> None:
        DeviationDialog(self, self.session.workspace, self.logbook.attempt, deviation).open()

    def _remove(self, entry: Obstacle | Deviation) -> None:
        self.session.do(remove_entry, entry=entry)


class ObstacleDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, logbook: Logbook, obstacle: Obstacle
    ) -> None:
        super().__init__(parent, "Obstacle")
        self._workspace, self._attempt, self._obstacle = workspace, logbook.attempt, obstacle
        self.kind = Select("Kind", KINDS, obstacle.kind)
        self.state = Select("State", STATES, obstacle.state)
        self.description = text_box("What happened", obstacle.description)
        self.workaround = text_box("Workaround", obstacle.workaround)
        self.time = QLineEdit(placeholderText="3h debugging yesterday")
        # An interval counts against one obstacle, so that their costs add up.
        others = (o for o in logbook.dossier.all(Obstacle) if o.id != obstacle.id)
        taken = {id for other in others for id in other.intervals} - set(obstacle.intervals)
        free = [interval for interval in logbook.dossier.all(Interval) if interval.id not in taken]
        free.sort(key=lambda interval: interval.start, reverse=True)
        self.timed = Ticks("Time that it cost", {i.id: _named(i) for i in free}, obstacle.intervals)
        self.timed.setMaximumHeight(140)
        self.add("Kind", self.kind)
        self.add("What happened", self.description)
        self.add("Workaround", self.workaround)
        self.add("State", self.state)
        self.add("Time that it cost", self.timed)
        self.add("Log more time" if free else "Time that it cost", self.time)
        self.form.setRowVisible(self.timed, bool(free))
        self.setMinimumWidth(560)

    def save(self) -> None:
        log_entry(
            self._workspace,
            attempt=self._attempt,
            entry=self._obstacle,
            time=self.time.text(),
            kind=self.kind.value,
            description=self.description.toPlainText().strip(),
            workaround=self.workaround.toPlainText().strip(),
            state=self.state.value,
            intervals=tuple(self.timed.ticked),
        )


def _named(interval: Interval) -> str:
    day, work = day_name(interval.start.astimezone().date()), ACTIVITIES[interval.activity]
    return " · ".join(filter(None, (day, work, duration(interval.seconds), interval.note)))


class DeviationDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, attempt: Attempt, deviation: Deviation
    ) -> None:
        super().__init__(parent, "Deviation from the paper")
        self._workspace, self._attempt, self._deviation = workspace, attempt, deviation
        self.description = text_box("What we did", deviation.description)
        self.reason = text_box("Why", deviation.reason)
        self.add("What we did", self.description)
        self.add("Why", self.reason)

    def save(self) -> None:
        log_entry(
            self._workspace,
            attempt=self._attempt,
            entry=self._deviation,
            description=self.description.toPlainText().strip(),
            reason=self.reason.toPlainText().strip(),
        )
