"""Tabs whose contents are built, and imported, when first shown."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from reprodesk.gui.widgets.basic import column, named


class Lazy(QWidget):
    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._layout = build, column()
        self._content: QWidget | None = None
        self.setLayout(self._layout)

    @property
    def content(self) -> QWidget:
        if self._content is None:
            self._content = self._build()
            self._layout.addWidget(self._content)
        return self._content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()


class Tabs(QTabWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        named(self.tabBar(), name).setDrawBase(False)
        self._tabs: dict[str, Lazy] = {}
        self.currentChanged.connect(self._catch_focus)

    def add(self, title: str, build: Callable[[], QWidget], position: int = -1) -> None:
        self._tabs[title] = Lazy(build)
        self.insertTab(position, self._tabs[title], title)

    def reveal(self, title: str) -> QWidget:
        """Switch to a tab and return its content."""
        self.setCurrentWidget(self._tabs[title])
        return self._tabs[title].content

    def _catch_focus(self) -> None:
        """Qt gives the focus to a page with no control to take it, where it cannot be seen."""
        if self.window().focusWidget() is self.currentWidget():
            self.tabBar().setFocus()
