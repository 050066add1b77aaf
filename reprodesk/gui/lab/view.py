"""What the Lab page's tabs share: loading off the interface thread, and a table."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QSplitter, QStackedWidget, QWidget

from reprodesk.common.progress import Progress
from reprodesk.common.results import Cell
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets.basic import OneLine, column, empty_state, panel, styled
from reprodesk.gui.widgets.table import CellTable
from reprodesk.workspace.workspace import Notice

T = TypeVar("T")


class LabView(QFrame):
    """Subclasses give `loader` and `present`. It loads only while shown."""

    #: The kinds of record whose changes matter; none means all.
    KINDS: frozenset[str] = frozenset()
    #: What the status bar calls the loading, if it is slow enough to mention.
    LOADING = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        styled(self, "surface")
        self.desk, self.session, self.workspace = desk, desk.session, desk.session.workspace
        self._stale, self._loading = True, False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._load)
        self.session.changed.connect(self._changed)

    @property
    def current(self) -> bool:
        """Whether it shows the workspace as it now is."""
        return not (self._stale or self._loading)

    def loader(self) -> Callable[[Progress], Any]:
        """The work for a thread. Read the controls here, not in it."""
        raise NotImplementedError

    def present(self, loaded: Any) -> None:
        raise NotImplementedError

    def reload(self) -> None:
        self._stale = True
        # It waits for a load under way: a busy lab would otherwise cancel every one.
        if self.isVisible() and not self._loading:
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.reload()

    def _changed(self, notice: Notice) -> None:
        if not self.KINDS or notice.kinds & self.KINDS:
            self.reload()

    def _load(self) -> None:
        if not self.session.closed:
            self._stale, self._loading = False, True
            job = self.session.jobs.in_thread(self.LOADING, self.loader(), self.present)
            job.finished.connect(self._loaded)

    def _loaded(self) -> None:
        self._loading = False
        if self._stale:
            self.reload()


class TableView(LabView, Generic[T]):
    """A bar, a table of items, and the chosen item's detail below. The choice survives a reload."""

    def __init__(self, desk: Desk, name: str, stretch: int = 0) -> None:
        super().__init__(desk)
        self.items: Sequence[T] = ()
        self.table, self.summary = CellTable(name, stretch), OneLine("muted")
        self.table.selectionModel().selectionChanged.connect(self._chosen)
        self._body, self._filling, self._stretch = QStackedWidget(), False, stretch

    def lay_out(self, bar: QLayout, empty: tuple[str, str], detail: QWidget | None = None) -> None:
        content = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        content.addWidget(panel(column(self.table, margins=(9, 0, 0, 0)), "surface"))
        if detail:
            content.addWidget(detail)
            content.setStretchFactor(0, 1)
            content.setSizes([400, detail.sizeHint().height()])
        for widget in (panel(column(), "surface"), empty_state(*empty), content):
            self._body.addWidget(widget)
        bar.setContentsMargins(12, 8, 12, 8)
        layout = column(bar, self._body, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def item(self) -> T | None:
        at = self.table.current
        return self.items[at] if at is not None and at < len(self.items) else None

    @property
    def selected(self) -> list[T]:
        return [self.items[index.row()] for index in self.table.selectionModel().selectedRows()]

    def key(self, item: T) -> object:
        return item

    def show_item(self, item: T | None) -> None:
        """Bring the detail and the buttons into line with the chosen row."""

    def show_items(
        self, items: Sequence[T], columns: Sequence[str], rows: Sequence[Sequence[Cell]]
    ) -> None:
        chosen, at = self.item, self.table.current or 0
        scroll = self.table.verticalScrollBar()
        self._filling, self.items, top = True, items, scroll.value()
        fresh = (columns, rows) != (self.table.cells.columns, self.table.cells.rows)
        self.table.show_rows(columns, rows)
        if fresh:
            self._spread(len(columns))
        if chosen is not None:
            wanted = self.key(chosen)
            at = next((i for i, item in enumerate(items) if self.key(item) == wanted), at)
        if items and self.table.current is None:
            scroll.setValue(top)
            self.table.selectRow(min(at, len(items) - 1))
        self._body.setCurrentIndex(2 if items else 1)
        self._filling = False
        self._chosen()

    def _spread(self, columns: int) -> None:
        """Share the spare width, so that a row's details sit near its title."""
        table, others = self.table, [c for c in range(columns) if c != self._stretch]
        used = sum(map(table.columnWidth, others))
        spare = (self.width() * 3 // 5 - used) // len(others)
        for position in others:
            table.setColumnWidth(position, table.columnWidth(position) + min(max(spare, 0), 160))

    def _chosen(self) -> None:
        if not self._filling:
            self.show_item(self.item)
