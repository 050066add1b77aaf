"""The Work tab: who has what, what is overdue or blocked, and what is likely to be done."""

from collections.abc import Callable

from reprodesk.common.progress import Progress
from reprodesk.common.words import count, day_name, percent
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.assigning import RulesDialog
from reprodesk.gui.lab.page import Deadline
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.widgets.basic import button, label, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.workspace import planning
from reprodesk.workspace.actions import dual_review, people
from reprodesk.workspace.planning import Task

_COLUMNS = "Paper", "Who", "Task", "Status", "Due", "Needs attention", "Chance"


class WorkView(TableView[Task]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Work")
        self.who, self.deadline = Select("Whose work", {"": "Everyone"}), Deadline(self.workspace)
        self.who.setFixedWidth(160)
        self.remove = button("Remove assignment", self._remove)
        self.rules = button("Review rules…", lambda: RulesDialog(desk).open())
        bar = self.who, label("Chance by"), self.deadline, None, self.summary
        advice = "Select papers and choose Paper > Assign, or start an attempt."
        self.lay_out(row(*bar, self.remove, self.rules, spacing=8), ("No work yet", advice))
        self.table.activated.connect(lambda index: desk.show_paper(self.items[index.row()].paper))
        self.who.activated.connect(self.reload)
        self.deadline.dateChanged.connect(self.reload)

    def loader(self) -> Callable[[Progress], list[Task]]:
        workspace, deadline, who = self.workspace, self.deadline.day, self.who.value
        return lambda _: [t for t in planning.tasks(workspace, deadline) if who in ("", *t.people)]

    def present(self, loaded: list[Task]) -> None:
        names = people.members(self.workspace, former=True)
        self.who.offer({"": "Everyone", **names})
        rows = [
            [
                task.title,
                ", ".join(names.get(id, "Someone") for id in task.people),
                "Attempt" if task.attempt else "Rating",
                task.status,
                day_name(task.due) if task.due else "",
                _attention(task),
                task.chance.note if task.chance.value is None else percent(task.chance.value),
            ]
            for task in loaded
        ]
        parts = [
            f"{sum(not task.done for task in loaded):,} open",
            f"{sum(bool(task.overdue) for task in loaded):,} overdue",
            f"{sum(bool(task.blocked) for task in loaded):,} blocked",
        ]
        if chances := [task.chance.value for task in loaded if task.chance.value is not None]:
            parts.append(
                f"expect {sum(chances):.1f} of {count(len(chances), 'attempt')} to succeed"
            )
        self.summary.setText(", ".join(parts) if loaded else "")
        self.show_items(loaded, _COLUMNS, rows)

    def key(self, item: Task) -> object:
        return item.paper, item.people, item.attempt

    def show_item(self, item: Task | None) -> None:
        self.remove.setEnabled(item is not None and not item.attempt)

    def _remove(self) -> None:
        if task := self.item:
            self.session.do(dual_review.unassign, paper=task.paper, reviewer=task.people[0])


def _attention(task: Task) -> str:
    if task.overdue:
        return f"⚠ {count(task.overdue, 'day')} overdue"
    return task.blocked and f"⚠ Blocked: {task.blocked}"
