"""The left of the Papers page: search, filter and the table."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit

from reprodesk.common.words import count
from reprodesk.gui import theme
from reprodesk.gui.papers.model import COLUMNS, PaperModel, TwoLines
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import column, label, row, styled
from reprodesk.gui.widgets.inputs import Line, Select
from reprodesk.gui.widgets.table import RowTable
from reprodesk.workspace import overview
from reprodesk.workspace.workspace import Notice

ALL, TRASH = ("", False), ("", True)
_CHANGE_THE_LIST = {"paper", "link", "purge", "lab"}
QUICK_EDIT = 100  # changes that commit within a frame or two
_QUICK = 20_000  # rows that can be searched between two frames


class Library(QFrame):
    listed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._workspace = session, session.workspace
        self._wanted: str | None = session.workspace.local.get("selected", str)
        self.search = Line("Search", "Search")
        self.search.setClearButtonEnabled(True)
        self.search.addAction(
            theme.icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition
        )
        self.shelf, self.total = Select("Show"), label(role="small")
        self.shelf.setFixedWidth(130)
        self.model = PaperModel(session.workspace)
        self.table = RowTable("Papers")
        self._set_up_table()
        top = row(self.search, self.shelf, margins=8)
        self.foot = row(self.total, None, margins=(10, 3, 10, 3))
        styled(self, "surface").setLayout(column(top, self.table, self.foot, spacing=0))

        self.search.textChanged.connect(self.reload)
        self.search.returnPressed.connect(self.table.setFocus)
        self.shelf.activated.connect(self.reload)
        session.changed.connect(self._changed)
        self._offer_shelves()

    @property
    def in_trash(self) -> bool:
        return bool(self.shelf.value == TRASH)

    @property
    def filtered(self) -> bool:
        return bool(self.search.text().strip()) or self.shelf.value != ALL

    def selected(self) -> list[str]:
        """The ids of the selected papers, or of the one in view if none is."""
        ranges = self.table.selectionModel().selection()
        spans = [ranges.at(i) for i in range(ranges.count())]
        numbers = [n for span in spans for n in self.model.numbers[span.top() : span.bottom() + 1]]
        dossier = self._session.dossier
        return overview.ids(self._workspace, numbers) or ([dossier.id] if dossier else [])

    def reveal(self, paper: str) -> None:
        """Select a paper, clearing any search that hides it."""
        self._wanted = paper
        if overview.row_number(self._workspace, paper) not in self.model.numbers:
            self.shelf.offer(self._shelves(), ALL)
            self.search.clear()
            self.reload()
        else:
            self._select()

    def step(self, by: int) -> None:
        position = self.table.currentIndex().row() + by
        if 0 <= position < len(self.model.numbers):
            self._go_to(position)

    def reload(self) -> None:
        header, workspace = self.table.horizontalHeader(), self._workspace
        section, search, (tag, trashed) = (
            header.sortIndicatorSection(),
            self.search.text(),
            self.shelf.value,
        )
        order = list(COLUMNS)[section] if 0 <= section < len(COLUMNS) else "added"
        descending = (
            order != "added" and header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        )

        def find(_: object = None) -> list[int]:
            return overview.find(
                workspace, search, tag=tag, trashed=trashed, order=order, descending=descending
            )

        if overview.size(workspace) < _QUICK:
            self._show(find())
        else:
            self._session.jobs.in_thread("", find, self._show, key=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A banner takes height, and must not push the chosen paper out of sight."""
        lost, current = event.oldSize().height() - event.size().height(), self.table.currentIndex()
        if 0 < self.table.visualRect(current).bottom() - self.table.viewport().height() <= lost:
            self.table.scrollTo(current)

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self.model)
        table.setItemDelegate(TwoLines(self.model, table))
        table.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 10)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for section, widest in enumerate(("Year", "Rated", "99% in 1 yr", "Time 1"), 1):
            header.resizeSection(section, self.fontMetrics().horizontalAdvance(widest) + 14)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sectionPressed.disconnect()  # or a click would also select the column
        header.sortIndicatorChanged.connect(self.reload)
        table.selectionModel().currentRowChanged.connect(self._moved)

    def _shelves(self) -> dict[tuple[str, bool], str]:
        tags = {(tag, False): f"#{tag}" for tag in overview.tags(self._workspace)}
        return {ALL: "All papers", TRASH: "Trash", **tags}

    def _offer_shelves(self) -> None:
        self.shelf.offer(self._shelves())

    def _changed(self, notice: Notice) -> None:
        # Rows keep their places while one is rated, even if sorted by what the rating changes.
        self.model.forget_rows()
        self.table.viewport().update()
        dossier = self._session.dossier
        elsewhere = notice.papers - {paper.id for paper in dossier.versions} if dossier else True
        if elsewhere or notice.kinds & _CHANGE_THE_LIST:
            self._offer_shelves()
            self.reload()

    def _show(self, numbers: list[int]) -> None:
        position = max(self.table.currentIndex().row(), 0)
        if numbers != self.model.numbers:
            self.model.show_numbers(numbers)
        self.total.setText(count(len(numbers), "paper"))
        self._select(position)
        self.listed.emit()

    def _select(self, otherwise: int = 0) -> None:
        numbers = self.model.numbers
        wanted = overview.row_number(self._workspace, self._wanted or "")
        if not numbers:
            self._session.select(None)
        else:
            found = wanted is not None and wanted in numbers
            self._go_to(numbers.index(wanted or 0) if found else min(otherwise, len(numbers) - 1))

    def _go_to(self, position: int) -> None:
        if position != self.table.currentIndex().row():
            flags = QItemSelectionModel.SelectionFlag
            index = self.model.index(position, 0)
            self.table.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
            self.table.scrollTo(index)

    def _moved(self, current: QModelIndex) -> None:
        paper, dossier = (
            self.model.row(current.row()) if current.isValid() else None,
            self._session.dossier,
        )
        if paper:
            self._wanted = paper.id
            if dossier is None or dossier.id != paper.id:
                self._session.select(paper.id)
