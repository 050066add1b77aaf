"""Where each page lies in the continuous strip."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from statistics import median_low

from PySide6.QtCore import QPointF, QRectF

from reprodesk.pdf.suggestions import Box

GAP = 8
ACTUAL_SIZE = 96 / 72  # pixels a point at 100%
ZOOMS = (0.25, 0.33, 0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)


class Strip:
    """A zoom of 0 fits the usual page to the width, and shrinks any wider one to match."""

    def __init__(self, sizes: Sequence[tuple[float, float]], zoom: float, width: int) -> None:
        room, widths = max(width - 2 * GAP, 50), [size[0] for size in sizes]
        self.zoom = zoom or min(room / median_low(widths or [room]) / ACTUAL_SIZE, ZOOMS[-1])
        scale = self.zoom * ACTUAL_SIZE
        # A little under, or rounding up could add a pixel and with it a scroll bar.
        self.scales = [scale if zoom else min(scale, (room - 0.01) / each) for each in widths]
        self._sizes = [
            (math.ceil(w * each), math.ceil(h * each))
            for (w, h), each in zip(sizes, self.scales, strict=True)
        ]
        self._tops = list(accumulate((h + GAP for _, h in self._sizes), initial=GAP))
        self.height = self._tops.pop()
        self.width = max(width, max((w for w, _ in self._sizes), default=0) + 2 * GAP)

    def page_at(self, y: float) -> int:
        return max(bisect_right(self._tops, y + GAP / 2) - 1, 0)

    def page(self, page: int) -> QRectF:
        width, height = self._sizes[page]
        return QRectF((self.width - width) // 2, self._tops[page], width, height)

    def area(self, page: int, box: Box) -> QRectF:
        x0, y0, x1, y1 = (edge * self.scales[page] for edge in box)
        return QRectF(x0, y0, x1 - x0, y1 - y0).translated(self.page(page).topLeft())

    def point(self, position: QPointF) -> tuple[int, float, float]:
        """The page at a position, and the point on it."""
        page = self.page_at(position.y())
        within = (position - self.page(page).topLeft()) / self.scales[page]
        return page, within.x(), within.y()
