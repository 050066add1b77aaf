"""The PDF's own table of contents."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from reprodesk.gui.reader.canvas import Canvas
from reprodesk.gui.widgets.basic import named, tip

_PLACE = Qt.ItemDataRole.UserRole


class Outline(QTreeWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self._canvas = canvas
        named(self, "Outline").setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._go_to)
        self.itemActivated.connect(self._go_to)

    def refresh(self) -> None:
        self.clear()
        document = self._canvas.document
        if document is None or not self.isVisible():
            return
        if document.outline is None:
            document.want_outline()
        elif not document.outline:
            QTreeWidgetItem(self, ["This PDF has no outline"]).setDisabled(True)
        parents = [(-1, self.invisibleRootItem())]
        for heading in document.outline or ():
            while parents[-1][0] >= heading.level:
                parents.pop()
            item = QTreeWidgetItem(parents[-1][1], [heading.title])
            item.setData(0, _PLACE, (heading.page, heading.y))
            item.setToolTip(0, tip(heading.title))
            parents.append((heading.level, item))
        if len(document.outline or ()) < 60:
            self.expandAll()

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if place := item.data(0, _PLACE):
            self._canvas.go_to(place[0], place[1] - 12)
