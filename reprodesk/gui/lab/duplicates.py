"""The Duplicates tab: similar titles to rule on, and the papers that are already grouped."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from reprodesk.common.progress import Progress
from reprodesk.common.words import count
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.cards import Cards, card
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.widgets.basic import button, label, named, row
from reprodesk.review.paper import Paper
from reprodesk.workspace import duplicates
from reprodesk.workspace.actions.duplicates import keep_apart, link_papers, unlink_paper

_QUICK = 20  # pairs that commit within a frame or two
_CARDS = 12


class Group(NamedTuple):
    papers: Sequence[Paper]
    linked: bool


class DuplicatesView(TableView[Group]):
    KINDS = frozenset({"paper", "link", "purge"})
    LOADING = "Looking for duplicates"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Duplicates")
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.same = button("The same paper", partial(self._rule, link_papers), "primary")
        self.different = button("Different papers", partial(self._rule, keep_apart))
        kept = label("Each version keeps its identifiers, PDF and answers.", "small")
        self.cards = Cards(self.same, self.different, kept, None)
        advice = "A shared DOI, arXiv id or PDF groups papers. A similar title is suggested here."
        self.lay_out(row(self.summary, None), ("No duplicates", advice), self.cards)

    def loader(self) -> Callable[[Progress], list[Group]]:
        workspace = self.workspace
        return lambda progress: [
            *(Group(pair, False) for pair in duplicates.suggestions(workspace, progress)),
            *(Group(versions, True) for versions in duplicates.groups(workspace)),
        ]

    def present(self, loaded: list[Group]) -> None:
        def tally(linked: bool, noun: str) -> str:
            number = sum(group.linked == linked for group in loaded)
            return count(number, noun) + (" or more" if number >= duplicates.MOST else "")

        rows = [
            [
                group.papers[0].name,
                ", ".join(str(paper.year or "no year") for paper in group.papers),
                f"{len(group.papers)} versions, grouped" if group.linked else "Similar title",
            ]
            for group in loaded
        ]
        summary = f"{tally(False, 'suggestion')}, {tally(True, 'group')}"
        self.summary.setText(summary if loaded else "")
        self.show_items(loaded, ("Paper", "Years", "State"), rows)

    def key(self, item: Group) -> object:
        return item.linked, [paper.id for paper in item.papers]

    def show_item(self, item: Group | None) -> None:
        if item is None:
            return
        pairs = len(self._pairs())
        for control in (self.same, self.different):
            control.setVisible(pairs > 0)
        heading = "Shown as one paper" if item.linked else "Are these the same paper?"
        heading += f" Your answer applies to the {pairs} selected pairs." if pairs > 1 else ""
        self.cards.show_cards(heading, [self._card(p, item.linked) for p in item.papers[:_CARDS]])

    def _card(self, paper: Paper, linked: bool) -> QFrame:
        ids = paper.doi, paper.arxiv and f"arXiv:{paper.arxiv}", paper.pdf_hash and "has a PDF"
        details = [paper.byline, " · ".join(filter(None, ids))]
        if linked:
            action = button("Unlink", partial(self.session.do, unlink_paper, paper=paper.id))
        else:
            action = button("Open", partial(self.desk.show_paper, paper.id))
        named(action, f"{action.text()} {paper.name}, {paper.year or 'no year'}")
        return card(str(paper.year or "No year"), paper.name, details, action)

    def _pairs(self) -> list[tuple[str, str]]:
        return [(g.papers[0].id, g.papers[1].id) for g in self.selected if not g.linked]

    def _rule(self, action: Callable[..., None]) -> None:
        pairs = self._pairs()
        self.table.setFocus()
        if len(pairs) > _QUICK:
            self.desk.wait_for(self.session.do_slowly(action, pairs=pairs))
        else:
            self.session.do(action, pairs=pairs)
