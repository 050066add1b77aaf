"""The window's contents for one workspace. Features add their pages, tabs and menu items here."""

from collections.abc import Callable, Mapping
from importlib import import_module
from itertools import pairwise

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QStackedWidget, QTabBar, QWidget

from reprodesk.gui.attempt.timer_bar import TimerBar
from reprodesk.gui.jobs import Job
from reprodesk.gui.papers.page import PapersPage
from reprodesk.gui.session import Session
from reprodesk.gui.status_bar import StatusBar
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.banner import Banner, News
from reprodesk.gui.widgets.basic import accept_copy, column, named, panel, row, tab_stops
from reprodesk.gui.widgets.tabs import Lazy

#: Each has `install(desk)`, which must import little: it runs before the paper list shows.
FEATURES = (
    "papers.install",
    "reader.install",
    "exchange.install",
    "lab.install",
    "claims.install",
    "study.install",
    "robustness.install",
)
#: Each menu's sections, in order.
MENUS = {
    "&File": ("workspace", "exchange", "share", "backups", "quit"),
    "&Edit": ("undo", "edit", "profile"),
    "&Paper": ("paper", "pdf", "timer", "report", "trash"),
    "&View": ("pages", "tabs", "reading", "theme"),
    "&Analyse": ("analyse",),
    "&Help": ("help",),
}


class Desk(QWidget):
    #: Asks the window to open another workspace, given its path.
    open_requested = Signal(object)

    def __init__(self, session: Session, menu_bar: QMenuBar) -> None:
        super().__init__()
        self.session = session
        self.commands: dict[str, QAction] = {}
        self.banners: dict[str, Banner] = {}
        self._muted: set[str] = set()
        #: Takes what is dropped on the window or pasted into it.
        self.receive: Callable[[QMimeData], object] | None = None
        self.menus = {title: QMenu(title, self) for title in MENUS}
        self._needing_paper: list[QAction] = []
        self._sections: dict[str, tuple[QMenu, QAction]] = {}
        for title, sections in MENUS.items():
            menu = self.menus[title]
            menu_bar.addMenu(menu)
            self._sections |= {section: (menu, menu.addSeparator()) for section in sections}

        self._pages: dict[str, Lazy] = {}
        self._stack, self.page_bar = (
            QStackedWidget(),
            named(QTabBar(drawBase=False, usesScrollButtons=False, expanding=False), "Pages"),
        )
        self.page_bar.currentChanged.connect(self._stack.setCurrentIndex)
        self.papers, self.timer_bar = PapersPage(session), TimerBar(session)
        self.status_bar, self._banners = StatusBar(session), column(spacing=0)
        # Below the pages, so that its going moves no answer from under the pointer.
        self._news = column(spacing=0)
        #: Features may put buttons here, between the pages and the timer.
        self.tools = row(margins=(12, 0, 0, 0))
        top = panel(
            row(self.page_bar, self.tools, None, self.timer_bar, margins=(6, 2, 10, 1)), "bar"
        )
        layout = column(top, self._banners, self._stack, self._news, self.status_bar, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setAcceptDrops(True)

        self.add_page("Papers", lambda: self.papers, "Ctrl+1")
        for feature in FEATURES:
            import_module(f"{__package__}.{feature}").install(self)
        # Being newer than the timer, the tools would otherwise follow it.
        items = map(self.tools.itemAt, range(self.tools.count()))
        tools = [tool for item in items if item and (tool := item.widget())]
        for before, control in pairwise([self.page_bar, *tools, *self.timer_bar.controls]):
            self.setTabOrder(before, control)
        session.problem.connect(lambda message: dialogs.tell(self, message))
        session.paper_changed.connect(self._enable)
        self._enable()

    def add_command(
        self,
        section: str,
        text: str,
        triggered: Callable[[], object],
        shortcut: str | QKeySequence.StandardKey = "",
        *,
        needs_paper: bool = False,
    ) -> QAction:
        action = self.commands[text.replace("&", "")] = QAction(text, self)
        action.setShortcuts(
            [QKeySequence(shortcut)]
            if isinstance(shortcut, str)
            else QKeySequence.keyBindings(shortcut)
        )
        action.triggered.connect(lambda: triggered())
        menu, end = self._sections[section]
        menu.insertAction(end, action)
        if needs_paper:
            self._needing_paper.append(action)
            action.setEnabled(self.session.dossier is not None)
        return action

    def add_menu(self, section: str, title: str) -> QMenu:
        menu, end = self._sections[section]
        submenu = QMenu(title, self)
        menu.insertMenu(end, submenu)
        return submenu

    def add_page(
        self, title: str, build: Callable[[], QWidget], shortcut: str = "", *, pinned: bool = True
    ) -> None:
        """A page that is not pinned is under Analyse, and has no tab until it is asked for."""
        self._pages[title] = Lazy(build)
        self._stack.addWidget(self._pages[title])
        self.page_bar.setTabVisible(self.page_bar.addTab(title), pinned)
        self.add_command(
            "pages" if pinned else "analyse", title, lambda: self._enter_page(title), shortcut
        )

    def show_page(self, title: str) -> QWidget:
        index = self._stack.indexOf(self._pages[title])
        if not self.page_bar.isTabVisible(index):  # or Qt would drop a layout that is due
            self.page_bar.setTabVisible(index, True)
            self.page_bar.updateGeometry()
        self.page_bar.setCurrentIndex(index)
        return self._pages[title].content

    def show_paper(self, paper: str) -> None:
        self.show_page("Papers")
        self.papers.library.reveal(paper)

    def set_banner(
        self,
        key: str,
        text: str = "",
        answers: Mapping[str, Callable[[], object]] = {},
        *,
        below: bool = False,
    ) -> None:
        """Show a banner in place of the last with this key. No text takes it away."""
        if old := self.banners.pop(key, None):
            old.hide()
            old.deleteLater()
        if text:
            self.banners[key] = Banner(text, answers)
            (self._news if below else self._banners).addWidget(self.banners[key])
            if key in self._muted:
                self.banners[key].hide()

    def mute_banner(self, key: str, muted: bool) -> None:
        """Keep a banner out of sight while what it points to is in view."""
        (self._muted.add if muted else self._muted.discard)(key)
        if key in self.banners:
            self.banners[key].setHidden(muted)

    def announce(self, key: str, text: str, answers: Mapping[str, Callable[[], object]]) -> News:
        """Show a banner that goes by itself, in place of the last with this key."""
        self.set_banner(key)
        close = answers.get("Close", lambda: self.set_banner(key))
        news = self.banners[key] = News(text, {**answers, "Close": close})
        self._news.addWidget(news)
        return news

    def wait_for(self, job: Job) -> None:
        """Hold off edits while a job has the workspace to itself, such as a large import."""
        dialogs.Waiting(self, job).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.receive and event.source() is None:
            accept_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if self.receive:
            accept_copy(event)
            self.receive(event.mimeData())

    def _enter_page(self, title: str) -> None:
        page, focused = self.show_page(title), self.window().focusWidget()
        if not (focused and page.isAncestorOf(focused)):
            next(iter(tab_stops(page)), page).setFocus()

    def _enable(self) -> None:
        for action in self._needing_paper:
            action.setEnabled(self.session.dossier is not None)
