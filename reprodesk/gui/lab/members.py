"""The Members tab: who is in the lab, and when their work last arrived."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from reprodesk.common.progress import Progress
from reprodesk.common.words import day_name
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.widgets.basic import button, row
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import Select
from reprodesk.workspace import lab_summary
from reprodesk.workspace.actions import people
from reprodesk.workspace.lab_summary import Member


class MembersView(TableView[Member]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Members", stretch=2)
        self.add = button("Add a member…", lambda: AddDialog(desk).open(), icon="plus")
        self.same = button("Same person as…", self._same)
        self.split = button("Count separately", self._split)
        self.left = button("Has left…", self._left)
        self.summary.setText("Times are by each member’s own clock.")
        bar = row(self.add, self.same, self.split, self.left, None, self.summary)
        self.lay_out(bar, ("Nobody yet", "Add a member, or share the workspace’s folder."))

    def loader(self) -> Callable[[Progress], list[Member]]:
        return lambda _: lab_summary.members(self.workspace)

    def present(self, loaded: list[Member]) -> None:
        rows = []
        for member in loaded:
            at = member.last_change and member.last_change.astimezone()
            notes = {
                "You": member.id == self.workspace.me,
                "Has left": member.left,
                f"{member.identities} identities counted as one": member.identities > 1,
            }
            last = f"{day_name(at)} {at:%H:%M}" if at else "Nothing yet"
            rows.append([member.name, last, " · ".join(n for n, holds in notes.items() if holds)])
        self.show_items(loaded, ("Name", "Last change received", "Notes"), rows)

    def key(self, item: Member) -> object:
        return item.id

    def show_item(self, item: Member | None) -> None:
        self.same.setEnabled(item is not None and len(self.items) > 1)
        self.split.setEnabled(item is not None and item.identities > 1)
        self.left.setEnabled(item is not None and (item.left or item.id != self.workspace.me))
        self.left.setText("Is back" if item and item.left else "Has left…")

    def _same(self) -> None:
        if self.item:
            SameDialog(self.desk, self.item).open()

    def _split(self) -> None:
        if self.item:
            self.session.do_slowly(people.separate, reviewer=self.item.id)

    def _left(self) -> None:
        if self.item and self.item.left:
            self.session.do(people.rejoin, reviewer=self.item.id)
        elif self.item:
            LeaveDialog(self.desk, self.item).open()


class AddDialog(FormDialog):
    def __init__(self, desk: Desk) -> None:
        intro = "You can assign them papers now. They are asked if this is them when they join."
        super().__init__(desk, "Add a member", "Add", intro)
        self._workspace, self.name = desk.session.workspace, QLineEdit()
        self.add("Name", self.name)

    def save(self) -> None:
        people.add_member(self._workspace, name=self.name.text())


class SameDialog(FormDialog):
    def __init__(self, desk: Desk, member: Member) -> None:
        intro = (
            f"{member.name} and the member below will count as one in ratings, hours and "
            "agreement, and each will see the other’s blind answers. Everyone sees this change."
        )
        super().__init__(desk, "The same person", "Count as one", intro)
        self._session, self._member = desk.session, member
        others = people.members(desk.session.workspace, former=True)
        self.other = Select("Also known as", {k: v for k, v in others.items() if k != member.id})
        self.add("Also known as", self.other)
        self.default_to_cancel()  # answers that have been seen cannot be hidden again

    def save(self) -> None:
        self._session.do_slowly(people.unite, one=self._member.id, other=self.other.value)


class LeaveDialog(FormDialog):
    def __init__(self, desk: Desk, member: Member) -> None:
        intro = (
            f"The ratings, hours and history of {member.name} stay, "
            "and anyone can then settle their open conflicts."
        )
        super().__init__(desk, "A member has left", "Mark as left", intro)
        self._session, self._member = desk.session, member
        others = {k: v for k, v in people.members(desk.session.workspace).items() if k != member.id}
        self.successor = Select("Unfinished ratings go to", {"": "Nobody", **others})
        self.add("Unfinished ratings go to", self.successor)

    def save(self) -> None:
        self._session.do_slowly(
            people.leave, reviewer=self._member.id, successor=self.successor.value
        )
