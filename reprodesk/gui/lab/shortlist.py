"""The Shortlist tab: what it takes to choose ten papers out of sixty."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from reprodesk.common.progress import Progress
from reprodesk.common.words import count, day_name, percent
from reprodesk.forecast import wording
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.assigning import AssignDialog
from reprodesk.gui.lab.page import Deadline
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.widgets.basic import (
    OneLine,
    button,
    column,
    form_grid,
    label,
    panel,
    row,
    tip,
)
from reprodesk.gui.widgets.inputs import Choice, Line, SavingLine, Select
from reprodesk.review.rubric import QUESTIONS
from reprodesk.review.shortlist import ARTIFACTS, CHOICES, STATUSES, ArtifactLink
from reprodesk.workspace import overview, planning
from reprodesk.workspace.actions import shortlist
from reprodesk.workspace.planning import Candidate

if TYPE_CHECKING:
    from reprodesk.workspace.link_check import Checked

_COLUMNS = "Paper", "Chance", "Code", "Data", "Compute", "Decision", "Reason"
_QUICK = 50  # decisions that commit within a frame or two
_RATED = {"code": "code_available", "data": "public_data"}
_Loaded = tuple[list[Candidate], int, list[str]]


class _Address(SavingLine):
    def ready(self) -> bool:
        return False  # half an address would be refused


class ShortlistView(TableView[Candidate]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Shortlist")
        self._checked: dict[str, Checked] = {}
        self._listed: _Loaded = [], 0, []
        self.search = Line("Search", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.setFixedWidth(180)
        self.tag, self.deadline = Select("Tag", {"": "Any tag"}), Deadline(self.workspace)
        self.tag.setFixedWidth(130)
        self.shelf = Select("Show", {"": "Any decision", "none": "Undecided", **CHOICES})
        self.check = button("Check links", self._check)
        self.check.setToolTip(tip("Contacts the site of each link in this list."))
        self.assign = button("Assign…", self._assign)
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.table.activated.connect(lambda index: desk.show_paper(self.items[index.row()].paper))
        filters = self.search, self.tag, self.shelf, label("Chance by"), self.deadline
        bar = row(*filters, None, self.summary, self.check, self.assign, spacing=8)

        self.title, self.basis = OneLine("strong"), OneLine("small")
        self.decision = Choice("Decision", {str(k): text for k, text in CHOICES.items()})
        self.reason = SavingLine("Reason", "Why? In the table, S, R and X decide and move on")
        self.urls = {k: _Address(f"{text} link", "https://") for k, text in ARTIFACTS.items()}
        statuses = {str(key): text for key, text in STATUSES.items()}
        self.marks = {k: Choice(f"{t} link is", statuses) for k, t in ARTIFACTS.items()}
        self.found = {key: OneLine("small") for key in ARTIFACTS}
        grid = form_grid()
        grid.addWidget(label("Decision"), 0, 0)
        grid.addLayout(row(self.decision, self.reason), 0, 1)
        self.decision.setFixedWidth(260)
        for line, (key, text) in enumerate(ARTIFACTS.items(), 1):
            self.marks[key].setFixedWidth(260)
            self.found[key].setFixedWidth(300)
            self.marks[key].chosen.connect(partial(self._mark, key))
            grid.addWidget(label(text), line, 0)
            grid.addLayout(row(self.urls[key], self.marks[key], self.found[key]), line, 1)
        detail = panel(column(self.title, grid, self.basis, margins=(12, 8, 12, 8)), "surface")
        detail.setMaximumHeight(detail.sizeHint().height())
        self.lay_out(
            bar, ("No papers here", "Add papers, or clear the search and filters."), detail
        )

        self.decision.chosen.connect(self._decide)
        for keys, choice in zip("SRX", CHOICES, strict=True):
            shortcut = QShortcut(QKeySequence(keys), self.table, partial(self._step, choice))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        for signal in (self.search.textChanged, self.tag.activated, self.deadline.dateChanged):
            signal.connect(self.reload)
        self.shelf.activated.connect(lambda: self.present(self._listed))

    def loader(self) -> Callable[[Progress], _Loaded]:
        workspace, wanted = self.workspace, (self.deadline.day, self.search.text(), self.tag.value)
        return lambda _: (*planning.shortlist(workspace, *wanted), overview.tags(workspace))

    def present(self, loaded: _Loaded) -> None:
        candidates, matching, tags = self._listed = loaded
        self.tag.offer({"": "Any tag", **{tag: f"#{tag}" for tag in tags}})
        tally = Counter(c.decision.choice for c in candidates)
        parts = [f"{tally[key]} {text.lower()}" for key, text in CHOICES.items() if tally[key]]
        size = count(matching, "paper")
        size = size if len(candidates) >= matching else f"The first {len(candidates):,} of {size}"
        self.summary.setText(", ".join([size, *parts]))
        self.basis.setText(wording.basis(planning.calendar_model(self.workspace)))
        shown = [c for c in candidates if self.shelf.value in ("", c.decision.choice or "none")]
        self.check.setEnabled(any(link.url for c in shown for link in c.links.values()))
        self.show_items(shown, _COLUMNS, [self._row(candidate) for candidate in shown])

    def key(self, item: Candidate) -> object:
        return item.paper

    def show_item(self, item: Candidate | None) -> None:
        self.assign.setEnabled(item is not None)
        if item is None:
            return
        do = partial(self.session.do, paper=item.paper)
        self.title.setText(item.title)
        self.decision.show_value(item.decision.choice)
        self.reason.show_value(
            item.paper, item.decision.reason, lambda text: do(shortlist.give_reason, reason=text)
        )
        for key, link in item.links.items():
            self.urls[key].show_value(item.paper, link.url, partial(self._link, item.paper, key))
            self.marks[key].show_value(link.status)
            self.marks[key].setEnabled(bool(link.url))
            day = f"As of {day_name(link.found_on)}" if link.status and link.found_on else ""
            tried = self._checked[link.url].detail if link.url in self._checked else ""
            self.found[key].setText(" · ".join(filter(None, (day, tried))))

    def _row(self, candidate: Candidate) -> list[str]:
        chance, choice = candidate.chance, candidate.decision.choice
        compute = candidate.answers.get("compute_needed")
        return [
            candidate.title,
            chance.note if chance.value is None else percent(chance.value),
            *(self._status(candidate, key) for key in ARTIFACTS),
            QUESTIONS["compute_needed"].show(compute) if compute else "",
            CHOICES[choice] if choice else "",
            candidate.decision.reason,
        ]

    def _status(self, candidate: Candidate, artifact: str) -> str:
        link = candidate.links[artifact]
        if link.status:
            return STATUSES[link.status]
        if link.url:
            return "Could not check" if link.url in self._checked else "Not checked"
        rated = candidate.answers.get(_RATED[artifact])
        return {"Yes": "Yes, no link", "No": "None"}.get(str(rated), "")

    def _link(self, paper: str, artifact: str, url: str) -> None:
        self.session.do(shortlist.set_link, paper=paper, artifact=artifact, url=url)

    def _decide(self, choice: Any) -> None:
        papers = [candidate.paper for candidate in self.selected]
        do = self.session.do_slowly if len(papers) > _QUICK else self.session.do
        do(shortlist.decide, papers=papers, choice=choice)

    def _step(self, choice: str) -> None:
        self._decide(choice)
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.items) - 1))

    def _mark(self, artifact: str, status: Any) -> None:
        if self.item and (dossier := self.workspace.dossier(self.item.paper)):
            found = [(ArtifactLink.of(dossier, artifact), status)]
            self.session.do(shortlist.mark_links, found=found)

    def _assign(self) -> None:
        AssignDialog(self.desk, [candidate.paper for candidate in self.selected]).open()

    def _check(self) -> None:
        links = [link for candidate in self.items for link in candidate.links.values() if link.url]

        def work(progress: Progress) -> "dict[str, Checked]":
            from reprodesk.workspace.link_check import check_all  # and with it, TLS

            return check_all([link.url for link in links], progress)

        def checked(results: "dict[str, Checked]") -> None:
            self._checked |= results
            found = [(link, status) for link in links if (status := results[link.url].status)]
            self.session.do(shortlist.mark_links, found=found)
            unknown = f"; {len(links) - len(found)} gave no verdict" * (len(found) < len(links))
            self.session.said.emit(f"Checked {count(len(links), 'link')}{unknown}")
            self.reload()

        self.session.jobs.in_thread("Checking links", work, checked, key=self.check)
