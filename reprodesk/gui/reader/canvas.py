"""The pages in one continuous scroll, with what is marked on them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from reprodesk.common.palette import LIGHT
from reprodesk.gui import theme
from reprodesk.gui.reader.content import Match
from reprodesk.gui.reader.document import Document
from reprodesk.gui.reader.geometry import GAP, ZOOMS, Strip
from reprodesk.gui.reader.selection import Selection
from reprodesk.gui.widgets.basic import named
from reprodesk.review.evidence import Evidence

# Pages are white in either theme.
_ATTACHED, _SELECTED, _MATCHED = QColor("#fff09a"), QColor("#b5d5fb"), QColor("#c4efcb")
_GROW = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 10, Qt.Key.Key_Up: -10}


@dataclass(frozen=True)
class Position:
    page: int = 0
    y: float = -100.0  # points down the page, at the top of the view
    zoom: float = 0.0  # 0 fits the width


class Canvas(QAbstractScrollArea):
    moved = Signal()
    selected = Signal()

    def __init__(self) -> None:
        super().__init__()
        named(self, "PDF pages").setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.document: Document | None = None
        self.strip, self.zoom = Strip([], 0, 0), 0.0
        self.passages: list[Evidence] = []  # the selection
        self._selection: Selection | None = None
        self._attached: Sequence[Evidence] = ()
        self._offered: Sequence[Evidence] = ()
        self._current: Evidence | None = None
        self._pointer = QPointF()
        self._dragging = QTimer(self, interval=30)
        self._dragging.timeout.connect(self._scroll_to_pointer)

    @property
    def offset(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    @property
    def visible(self) -> range:
        top, strip = self.offset.y(), self.strip
        last = strip.page_at(top + self.viewport().height())
        return range(strip.page_at(top), last + 1) if self.document else range(0)

    @property
    def page(self) -> int:
        """The one being read."""
        top, strip = self.offset.y(), self.strip
        height = strip.page(strip.page_at(top)).height() if self.document else 0
        return strip.page_at(top + min(self.viewport().height(), height) / 2)

    @property
    def position(self) -> Position:
        page, _, y = self.strip.point(self.offset)
        return Position(page, y, self.zoom)

    def show_document(self, document: Document | None, position: Position) -> None:
        self.document, self._selection = document, Selection(document) if document else None
        self.zoom = position.zoom and min(max(position.zoom, ZOOMS[0]), ZOOMS[-1])
        self._lay_out()
        if document:
            document.drawn.connect(self.viewport().update)
            document.searched.connect(self.viewport().update)
            document.text_read.connect(self._reselect)
            self.go_to(position.page, position.y)
            across = self.horizontalScrollBar()
            across.setValue(across.maximum() // 2)  # or a zoomed page would open on its margin
        self._reselect()

    def mark(
        self, attached: Sequence[Evidence], offered: Sequence[Evidence], current: Evidence | None
    ) -> None:
        if (attached, offered, current) != (self._attached, self._offered, self._current):
            self._attached, self._offered, self._current = attached, offered, current
            self.viewport().update()

    def go_to(self, page: int, y: float = -100.0) -> None:
        if self.document:
            page = min(max(page, 0), len(self.document.sizes) - 1)
            top = self.strip.page(page).top() + max(y * self.strip.scales[page], -GAP / 2)
            self.verticalScrollBar().setValue(round(top) if page or y > 0 else 0)
            self.moved.emit()

    def reveal(self, place: Evidence | Match) -> None:
        """Scroll to a place, unless it is in view already."""
        areas = list(self._areas(place.page, [place]))
        if not areas:
            self.go_to(place.page)
            return
        area = areas[0].united(areas[-1])
        view = QRectF(self.offset, self.viewport().size())
        if area.top() < view.top() + 10 or area.bottom() > view.bottom() - 10:
            above = max((view.height() - area.height()) / 3, 10)
            self.verticalScrollBar().setValue(round(area.top() - above))
        if area.left() < view.left() or area.right() > view.right():
            self.horizontalScrollBar().setValue(round(area.left() - 30))

    def select(self, match: Match | None) -> None:
        if self._selection:
            self._selection.clear()
            if match:
                self._selection.take(match)
            self._reselect()

    def copy(self) -> None:
        if text := " ".join(passage.quote for passage in self.passages).strip():
            QApplication.clipboard().setText(text)

    def set_zoom(self, zoom: float, around: QPointF | None = None) -> None:
        """Keep the point under `around`, or at the top of the view, where it is."""
        self.zoom = zoom and min(max(zoom, ZOOMS[0]), ZOOMS[-1])
        if self.document is None:
            return
        around = around or QPointF(self.viewport().width() / 2, 0)
        at_start, (page, x, y) = not self.offset.y(), self.strip.point(self.offset + around)
        self._lay_out()
        corner = self.strip.area(page, (x, y, x, y)).topLeft() - around
        self.horizontalScrollBar().setValue(round(corner.x()))
        self.verticalScrollBar().setValue(0 if at_start and not around.y() else round(corner.y()))
        self.moved.emit()

    def zoom_by(self, step: int) -> None:
        now = self.strip.zoom
        larger, smaller = [z for z in ZOOMS if z > now * 1.02], [z for z in ZOOMS if z < now * 0.98]
        self.set_zoom(min(larger, default=now) if step > 0 else max(smaller, default=now))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().line))
            painter.translate(-self.offset)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for page in self.visible:
                self._paint_page(painter, page)
        if self.document:
            shown, ratio = self.visible, self.devicePixelRatioF()
            near = shown.stop, shown.start - 1, shown.stop + 1
            pages = [page for page in (*shown, *near) if 0 <= page < len(self.document.sizes)]
            self.document.want_pictures({page: self.strip.scales[page] * ratio for page in pages})

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_zoom(self.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.strip.zoom * 1.001 ** event.angleDelta().y(), event.position())
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.set_zoom(self.strip.zoom * (1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = Qt.Key(event.key()), self.verticalScrollBar()
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif shift and key in _GROW and self._selection:
            self._selection.grow(_GROW[key])
            self._reselect()
        elif key == Qt.Key.Key_Escape:
            self.select(None)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if key == Qt.Key.Key_Home else bar.maximum())
        elif key == Qt.Key.Key_Space:
            bar.setValue(bar.value() + bar.pageStep() * (-1 if shift else 1))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._selection:
            self._selection.begin(
                self.strip.point(self.offset + event.position()),
                region=bool(event.modifiers() & Qt.KeyboardModifier.AltModifier),
                words=event.type() == QEvent.Type.MouseButtonDblClick,
            )
            self._pointer = event.position()
            self._dragging.start()
            self._reselect()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging.isActive():
            self._pointer = event.position()
            self._drag()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.position() != self._pointer:
            self.mouseMoveEvent(event)
        self._dragging.stop()

    def _drag(self) -> None:
        if self._selection:
            self._selection.drag(self.strip.point(self.offset + self._pointer))
            self._reselect()

    def _scroll_to_pointer(self) -> None:
        y, bar = self._pointer.y(), self.verticalScrollBar()
        if beyond := min(y, 0) + max(y - self.viewport().height(), 0):
            bar.setValue(bar.value() + round(beyond))
            self._drag()

    def _reselect(self) -> None:
        self.passages = self._selection.passages() if self._selection else []
        if self.document and self._selection:
            self.document.want_texts(self._selection.pages)
        self.viewport().update()
        self.selected.emit()

    def _lay_out(self) -> None:
        view = self.viewport().size()
        self.strip = Strip(self.document.sizes if self.document else [], self.zoom, view.width())
        for bar, whole, shown in (
            (self.verticalScrollBar(), self.strip.height, view.height()),
            (self.horizontalScrollBar(), self.strip.width, view.width()),
        ):
            bar.setRange(0, max(whole - shown, 0))
            bar.setPageStep(max(shown - 40, 1))
            bar.setSingleStep(36)
        self.viewport().update()

    def _areas(self, page: int, places: Iterable[Evidence | Match | None]) -> Iterator[QRectF]:
        for place in places:
            if place and place.page == page < len(self.strip.scales):
                yield from (self.strip.area(page, box) for box in place.boxes)

    def _paint_page(self, painter: QPainter, page: int) -> None:
        assert self.document is not None
        sheet, matches = self.strip.page(page), self.document.matches
        if page in self.document.pictures:
            painter.drawImage(sheet, self.document.pictures[page][1])
        else:
            painter.fillRect(sheet, Qt.GlobalColor.white)
            broken = " could not be drawn" if page in self.document.broken else ""
            painter.setPen(QColor(LIGHT.muted))
            painter.drawText(sheet, Qt.AlignmentFlag.AlignCenter, f"Page {page + 1}{broken}")
        first, last = (bisect_left(matches, n, key=attrgetter("page")) for n in (page, page + 1))
        painter.save()
        painter.setClipRect(sheet)
        # Multiplied, a match that is also selected and attached would be too dark to read.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
        for colour, places in (
            (_ATTACHED, self._attached),
            (_MATCHED, matches[first:last]),
            (_SELECTED, self.passages),
        ):
            for area in self._areas(page, places):
                painter.fillRect(area.adjusted(-1, -1, 1, 1), colour)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(LIGHT.accent), 1, Qt.PenStyle.DashLine))
        for area in self._areas(page, self._offered):
            painter.drawRoundedRect(area.adjusted(-2, -1, 2, 1), 2, 2)
        painter.setPen(QPen(QColor(LIGHT.later), 2))
        # Among other matches, a tint alone would not show which is the current one.
        for area in _joined(
            self._areas(page, [self._current, *(self.passages if matches else ())])
        ):
            painter.drawRoundedRect(area.adjusted(-3, -2, 3, 2), 3, 3)
        painter.restore()


def _joined(lines: Iterable[QRectF]) -> list[QRectF]:
    """Neighbouring lines as one block, so that no outline runs through the text."""
    blocks: list[QRectF] = []
    for line in lines:
        if blocks and blocks[-1].adjusted(-20, -8, 20, 8).intersects(line):
            line = line.united(blocks.pop())
        blocks.append(line)
    return blocks
