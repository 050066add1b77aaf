"""The Conflicts tab: two values for one field, side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from reprodesk.common.progress import Progress
from reprodesk.common.words import count, day_name
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.cards import Cards, card
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.widgets.basic import button, label, named, row
from reprodesk.workspace import conflicts
from reprodesk.workspace.actions import papers
from reprodesk.workspace.conflicts import Clash, Conflict, Side

Item = Conflict | Clash


class ConflictsView(TableView[Item]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Conflicts")
        self.cards = Cards(label("What you do not keep stays in the history.", "small"), None)
        advice = "If two people change the same thing at once, both values are shown here."
        self.lay_out(row(self.summary, None), ("No conflicts", advice), self.cards)

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.mute_banner("conflicts", True)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.mute_banner("conflicts", False)

    def loader(self) -> Callable[[Progress], list[Item]]:
        workspace = self.workspace
        return lambda _: [*conflicts.clashes(workspace), *conflicts.conflicts(workspace)]

    def present(self, loaded: list[Item]) -> None:
        rows = [
            [item.title, "Removed while in use", item.removed_by]
            if isinstance(item, Clash)
            else [item.title or "The lab", item.subject, ", ".join(s.author for s in item.sides)]
            for item in loaded
        ]
        self.summary.setText(f"{count(len(loaded), 'conflict')} to settle" if loaded else "")
        self.show_items(loaded, ("Paper", "What", "Who"), rows)

    def show_item(self, item: Item | None) -> None:
        if isinstance(item, Conflict):
            self.cards.show_cards(item.subject, [self._side(item, side) for side in item.sides])
        elif item:
            keep = partial(self._do, papers.restore_papers, papers=[item.paper])
            trash = partial(self._do, papers.trash_papers, papers=[item.paper])
            work = "Their work is safe either way: the trash can be restored."
            cards = [
                card(item.removed_by, "Removed the paper", [], button("Move to trash", trash)),
                card("Someone else", "Worked on it meanwhile", [work], button("Keep it", keep)),
            ]
            self.cards.show_cards(item.title, cards)

    def _side(self, conflict: Conflict, side: Side) -> QFrame:
        at = side.at.astimezone()
        source = f"{side.author}, {day_name(at)} {at:%H:%M}"
        source += " · shown for now" if side is conflict.sides[-1] else ""
        keep = button(
            "Keep this", partial(self._do, conflicts.settle, conflict=conflict, side=side)
        )
        return card(source, side.text, [], named(keep, f"Keep the value from {side.author}"))

    def _do(self, action: Callable[..., None], **arguments: object) -> None:
        self.table.setFocus()
        self.session.do(action, **arguments)
