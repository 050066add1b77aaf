"""The live charts, painted directly: redrawing one with matplotlib takes many frames."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from reprodesk.common.palette import Palette
from reprodesk.gui import theme
from reprodesk.gui.widgets.basic import named
from reprodesk.gui.widgets.table import LEFT, RIGHT

if TYPE_CHECKING:
    from reprodesk.forecast.outlook import Outlook

_CENTRE = Qt.AlignmentFlag.AlignCenter
_TICKS = {
    "days": {0: "0", 7: "1 wk", 30: "1 mo", 183: "6 mo", 365: "1 yr", 730: "2 yr", 1460: "4 yr"},
    "hours": {0: "0", **{hours: f"{hours:,} h" for hours in (1, 4, 10, 40, 100, 400, 1000)}},
}


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)

    def draw(self, painter: QPainter, colours: Palette) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter, theme.colours())

    def use_small_font(self, painter: QPainter) -> None:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.85)
        painter.setFont(font)


class CurveChart(Chart):
    """The chance of success over time, with its band. A dashed curve is there to compare with."""

    def __init__(self) -> None:
        super().__init__("Chance of success over time")
        self.outlook: Outlook | None = None
        self.setMinimumSize(150, 80)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_curve(
        self,
        outlook: "Outlook",
        unit: str,
        marker: float | None = None,
        dashed: "Outlook | None" = None,
    ) -> None:
        self.outlook, self._unit, self._marker, self._dashed = outlook, unit, marker, dashed
        self.update()

    def draw(self, painter: QPainter, colours: Palette) -> None:
        outlook = self.outlook
        if outlook is None or not outlook.times:
            return
        self.use_small_font(painter)
        metrics = painter.fontMetrics()
        line, left = metrics.height(), metrics.horizontalAdvance("100%") + 5
        area = QRectF(left, line / 2, self.width() - left - 6, self.height() - 1.5 * line - 2)
        limit = outlook.times[-1] or 1

        def point(time: float, chance: float) -> QPointF:
            # Square roots spread the first weeks, in which most successes come.
            x = area.left() + area.width() * math.sqrt(min(max(time, 0), limit) / limit)
            return QPointF(x, area.bottom() - area.height() * chance)

        def steps(values: Sequence[float]) -> list[QPointF]:
            pairs = zip(outlook.times, [0, *values], values, strict=False)
            return [point(outlook.elapsed, 0), *(point(t, c) for t, *both in pairs for c in both)]

        for chance in (0, 0.5, 1):
            y = point(0, chance).y()
            painter.setPen(QColor(colours.line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(colours.muted))
            painter.drawText(QRectF(0, y - line / 2, left - 4, line), RIGHT, f"{chance:.0%}")
        free = 0.0
        for time, text in _TICKS[self._unit].items():
            x, half = point(time, 0).x(), metrics.horizontalAdvance(text) / 2
            if time <= limit and x - half >= free and x + half <= self.width():
                painter.drawText(QRectF(x - 40, area.bottom() + 2, 80, line), _CENTRE, text)
                free = x + half + 5

        if outlook.lower:
            band = QColor(colours.accent)
            band.setAlpha(45)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(band)
            painter.drawPolygon(QPolygonF(steps(outlook.upper) + steps(outlook.lower)[::-1]))
        if self._dashed:
            painter.setPen(QPen(QColor(colours.muted), 2, Qt.PenStyle.DotLine))
            painter.drawPolyline(QPolygonF(steps(self._dashed.chances)))
        painter.setPen(QPen(QColor(colours.accent), 2))
        painter.drawPolyline(QPolygonF(steps(outlook.chances)))
        if self._marker is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(point(self._marker, outlook.chance_by(self._marker)), 3.5, 3.5)


class BarChart(Chart):
    """Labelled bars. Signed ones run left for later and right for sooner."""

    def __init__(self, name: str, *, signed: bool = True) -> None:
        super().__init__(name)
        self.bars: Sequence[tuple[str, float]] = ()
        self._signed = signed
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_bars(self, bars: Sequence[tuple[str, float]]) -> None:
        self.bars = bars
        self.setAccessibleDescription("; ".join(f"{text} {self._figure(v)}" for text, v in bars))
        self.setFixedHeight((len(bars) + self._signed) * self._line if bars else 0)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, self.height())

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 5

    def _figure(self, value: float) -> str:
        return f"{value:+.2f}".replace("-", "−") if self._signed else f"{value:.2f}"

    def draw(self, painter: QPainter, colours: Palette) -> None:
        line, metrics = self._line, self.fontMetrics()
        names = min(
            max(metrics.horizontalAdvance(text) for text, _ in self.bars) + 10, self.width() / 2
        )
        figures = metrics.horizontalAdvance("−0.00") + 8
        room = self.width() - names - figures
        zero = names + room / 2 if self._signed else names
        reach = max(0.5 if self._signed else 0.01, *(abs(value) for _, value in self.bars))
        scale = (room / 2 if self._signed else room) / reach
        for position, (text, value) in enumerate(self.bars, self._signed):
            top, length = position * line, max(abs(value) * scale, 1)
            painter.setPen(QColor(colours.text))
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(names) - 6)
            painter.drawText(QRectF(0, top, names, line), LEFT, fitted)
            painter.drawText(QRectF(0, top, self.width(), line), RIGHT, self._figure(value))
            colour = (
                colours.later if value < 0 else colours.sooner if self._signed else colours.muted
            )
            painter.fillRect(
                QRectF(zero - length * (value < 0), top + 4, length, line - 8), QColor(colour)
            )
        if self._signed:
            painter.setPen(QColor(colours.line))
            painter.drawLine(QPointF(zero, 2), QPointF(zero, self.height()))
            self.use_small_font(painter)
            painter.setPen(QColor(colours.later))
            painter.drawText(QRectF(0, 0, zero - 6, line), RIGHT, "← later")
            painter.setPen(QColor(colours.sooner))
            painter.drawText(QRectF(zero + 6, 0, room, line), LEFT, "sooner →")
