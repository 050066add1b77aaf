"""An open PDF as the window holds it: what has been drawn, read and found so far."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from reprodesk.common.errors import ReproDeskError, explain
from reprodesk.common.progress import Progress
from reprodesk.gui.jobs import Jobs
from reprodesk.gui.reader.content import Heading, Match, PageText, Picture, Source

TIME_LIMIT = 20.0  # seconds a request
MOST_MATCHES = 5_000
_GRACE = 0.5  # for a closed document's last request, since stopping it costs a new process
_MOST_TEXTS = 12


class Document(QObject):
    """One request is out at a time, so the next is always for what is in view by then."""

    opened = Signal()
    failed = Signal(str)
    drawn = Signal()
    text_read = Signal()
    outline_read = Signal()
    searched = Signal()

    def __init__(self, jobs: Jobs, source: Source) -> None:
        super().__init__()
        self.source = source
        self.sizes: list[tuple[float, float]] = []
        self.outline: list[Heading] | None = None
        self.pictures: dict[int, tuple[float, QImage]] = {}  # each with its scale
        self.broken: set[int] = set()
        self.texts: dict[int, PageText] = {}
        self.query = ""
        self.matches: list[Match] = []
        self._jobs, self._busy, self._closed = jobs, False, False
        self._scales: dict[int, float] = {}
        self._to_read: list[int] = []
        self._wants_outline = False
        self._search_from = 0
        self._ask("sizes", self._open, lambda error: self.failed.emit(explain(error)))

    @property
    def searching(self) -> bool:
        unfinished = self._search_from < len(self.sizes) and len(self.matches) < MOST_MATCHES
        return bool(self.query) and unfinished

    def want_pictures(self, scales: dict[int, float]) -> None:
        """By page, the most urgent first. Other pages' pictures are dropped."""
        self._scales = scales
        self.pictures = {page: kept for page, kept in self.pictures.items() if page in scales}
        self._next()

    def want_texts(self, pages: range) -> None:
        if len(self.texts) > _MOST_TEXTS + len(pages):
            self.texts = {page: text for page, text in self.texts.items() if page in pages}
        self._to_read = list(pages)
        self._next()

    def want_outline(self) -> None:
        self._wants_outline = True
        self._next()

    def search(self, query: str) -> None:
        self.query, self.matches, self._search_from = query, [], 0
        self.searched.emit()
        self._next()

    def close(self) -> None:
        self._closed = True
        self.pictures, self.texts, self.matches = {}, {}, []

    def _next(self) -> None:
        if self._busy or self._closed or not self.sizes:
            return
        for page in self._to_read:
            if page not in self.texts:
                read = partial(self._read, page)
                self._ask("text", read, lambda _, read=read: read(PageText("", [])), page=page)
                return
        for page, scale in self._scales.items():
            if page not in self.broken and self.pictures.get(page, (0,))[0] != scale:
                drew, broke = partial(self._drew, page, scale), partial(self._broke, page)
                self._ask("picture", drew, broke, page=page, scale=scale)
                return
        if self._wants_outline and self.outline is None:
            self._ask("outline", self._outlined, lambda _: self._outlined([]))
        elif self.searching:
            found, page = partial(self._found, self.matches), self._search_from
            self._ask("search", found, lambda _: found(([], page + 1)), query=self.query, page=page)

    def _ask(
        self,
        function: str,
        done: Callable[[Any], object],
        failed: Callable[..., object],
        **arguments: Any,
    ) -> None:
        worker, began = self._jobs.worker("reader"), time.monotonic()

        def work(progress: Progress) -> Any:
            def in_time(done: int, total: int, what: str) -> None:
                progress(done, total, what)
                if time.monotonic() - began > (_GRACE if self._closed else TIME_LIMIT):
                    raise ReproDeskError("The PDF takes too long to read, so it may be damaged")

            name = f"{__package__}.drawing:{function}"
            result = worker.call(name, {"source": self.source, **arguments}, in_time)
            return _image(result) if isinstance(result, Picture) else result

        def then(use: Callable[[Any], object], result: object) -> None:
            self._busy = False
            if not self._closed:
                use(result)
                self._next()

        self._busy = True
        self._jobs.in_thread("", work, partial(then, done), failed=partial(then, failed))

    def _open(self, sizes: list[tuple[float, float]]) -> None:
        self.sizes = sizes
        self.opened.emit()

    def _drew(self, page: int, scale: float, image: QImage) -> None:
        if page in self._scales:
            self.pictures[page] = scale, image
            self.drawn.emit()

    def _broke(self, page: int, _: Exception) -> None:
        self.broken.add(page)
        self.drawn.emit()

    def _read(self, page: int, text: PageText) -> None:
        self.texts[page] = text
        self.text_read.emit()

    def _outlined(self, outline: list[Heading]) -> None:
        self.outline = outline
        self.outline_read.emit()

    def _found(self, matches: list[Match], found: tuple[list[Match], int]) -> None:
        if matches is self.matches:  # or another search has begun
            matches += found[0][: MOST_MATCHES - len(matches)]
            self._search_from = found[1]
            self.searched.emit()


def _image(picture: Picture) -> QImage:
    size = picture.width, picture.height
    return QImage(picture.pixels, *size, QImage.Format.Format_RGB32).copy()
