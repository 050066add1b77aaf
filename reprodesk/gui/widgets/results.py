"""Shows analysis results: a list of them, and the chosen one's plot, reading and table."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QSplitter, QStackedWidget, QTabBar, QWidget
from shiboken6 import isValid

from reprodesk.common.results import Result
from reprodesk.exchange.results import formats
from reprodesk.gui import theme
from reprodesk.gui.session import Session
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import button, column, empty_state, label, named, panel, row, tip
from reprodesk.gui.widgets.table import CellTable
from reprodesk.workspace.actions.findings import attach_result

_RENDER = "reprodesk.common.plotting:render"
_INCH = 120  # the most that an inch of a plot takes of the screen, before the screen's own scale


def expect_plots(session: Session) -> None:
    """Have the plots' worker load its libraries while the results are being worked out."""
    session.jobs.in_process("", "reprodesk.common.plotting:warm_up", {}, lane="plots")


class Picture(QWidget):
    """A PNG, scaled to fit."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name).setMinimumHeight(160)
        self.pixmap, self._dpi = QPixmap(), _INCH

    def show_png(self, png: bytes, dpi: int = _INCH) -> None:
        self.pixmap, self._dpi = QPixmap(), dpi
        self.pixmap.loadFromData(png, "PNG")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, 380)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.pixmap.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drawing…")
                return
            size = self.pixmap.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            size = size.boundedTo(self.pixmap.size() * (_INCH / self._dpi))
            sharp = self.pixmap.scaled(
                size * self.devicePixelRatio(), mode=Qt.TransformationMode.SmoothTransformation
            )
            painter.drawPixmap(
                QRect((self.width() - size.width()) // 2, 0, size.width(), size.height()), sharp
            )


class ResultsView(QStackedWidget):
    """With `attachable`, a result can be attached to the paper in view, for its report."""

    def __init__(
        self, session: Session, title: str, advice: str, *, attachable: bool = False
    ) -> None:
        """`title` and `advice` are what it says while there are no results."""
        super().__init__()
        self._session = session
        self.results: Sequence[Result] = ()
        #: Passed on to `attach_result`: the checklist item, and whether it shows one's answers.
        self.item, self.from_answers = "", False
        self.list = named(QListWidget(), "Results")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.heading, self.reading = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.picture, self.table = Picture("Plot"), CellTable("Table")
        self.export, self.export_all = (
            button("Export…", self._export),
            button("Export all…", self._export_all),
        )
        self.attach = button("Attach to paper", self._attach)
        # One at a time: on a laptop, a plot that shares the height is too small to read.
        self.switch = named(QTabBar(drawBase=False, usesScrollButtons=False), "Show as")
        self._content = QStackedWidget()
        for name, widget in (("Plot", self.picture), ("Table", self.table)):
            self.switch.addTab(name)
            self._content.addWidget(widget)
        self.switch.currentChanged.connect(self._content.setCurrentIndex)
        top = row(self.heading, self.switch, self.attach, self.export, self.export_all)
        top.setStretch(0, 1)
        body = column(top, self.reading, self._content, margins=14)
        body.setStretch(2, 1)
        self._split = QSplitter(handleWidth=1, childrenCollapsible=False)
        self._split.addWidget(self.list)
        self._split.addWidget(panel(body, "surface"))
        self._split.setStretchFactor(1, 1)
        self._split.setSizes([230, 800])
        self.addWidget(empty_state(title, advice))
        self.addWidget(self._split)
        self.attach.setVisible(attachable)
        self.list.currentRowChanged.connect(self._show)
        session.paper_changed.connect(self._name_paper)
        self._name_paper()

    @property
    def current(self) -> Result | None:
        return self.results[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def show_results(self, results: Sequence[Result], select: str = "") -> None:
        """Stays on the result with the same key, unless `select` names another."""
        select = select or (self.current.key if self.current else "")
        self.list.setCurrentRow(-1)
        self.list.clear()
        self.results = results
        for position, result in enumerate(results):
            self.list.addItem(result.title)
            self.list.item(position).setToolTip(tip(result.title))
        for widget in (self.list, self.export_all):
            widget.setVisible(len(results) > 1)
        self.setCurrentIndex(int(bool(results)))
        keys = [result.key for result in results]
        self.list.setCurrentRow(keys.index(select) if select in keys else 0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.results:
            self._draw()

    def _show(self) -> None:
        if (result := self.current) is None:
            return
        self.heading.setText(result.title)
        self.reading.setText(result.reading)
        self.picture.setAccessibleDescription(result.reading)
        self.table.show_rows(result.columns, result.rows)
        self.switch.setVisible(both := bool(result.plot and result.columns))
        self._content.setCurrentIndex(self.switch.currentIndex() if both else int(not result.plot))
        self.export.setEnabled(bool(formats(result)))
        self.picture.show_png(b"")
        self._draw()

    def _draw(self) -> None:
        if (result := self.current) and result.plot:
            dpi = max(200, round(_INCH * self.devicePixelRatio()))

            def drawn(png: bytes) -> None:
                if isValid(self) and result is self.current:
                    self.picture.show_png(png, dpi)

            # It has no key, since cancelling would kill the worker and its imports with it.
            arguments = {"plot": result.plot, "palette": theme.colours(), "dpi": dpi}
            self._session.jobs.in_process("", _RENDER, arguments, drawn, lane="plots")

    def _name_paper(self) -> None:
        dossier = self._session.dossier
        self.attach.setEnabled(dossier is not None)
        self.attach.setToolTip(tip(f"For the report on “{dossier.paper.name}”" if dossier else ""))

    def _attach(self) -> None:
        result, session, dossier = self.current, self._session, self._session.dossier
        if result is None or dossier is None:
            return
        about = {"item": self.item, "from_answers": self.from_answers}

        def attach(png: bytes) -> None:
            said = f"Attached to “{dossier.paper.name}”"
            session.do(attach_result, said, paper=dossier.id, result=result, png=png, **about)

        if result.plot:
            session.jobs.in_process(
                "Attaching", _RENDER, {"plot": result.plot, "dpi": 150}, attach, lane="plots"
            )
        else:
            attach(b"")

    def _export(self) -> None:
        if result := self.current:
            filters = ";;".join(f"{kind.upper()} (*.{kind})" for kind in formats(result))
            dialogs.pick_new_file(
                self,
                "Export",
                result.key,
                filters,
                lambda path: self._save("save", path, result=result, path=path),
            )

    def _export_all(self) -> None:
        results = self.results
        dialogs.pick_folder(
            self, "Export all", lambda to: self._save("save_all", to, results=results, folder=to)
        )

    def _save(self, function: str, to: Path, **arguments: object) -> None:
        session = self._session
        session.jobs.in_process(
            "Exporting",
            f"reprodesk.exchange.results:{function}",
            arguments,
            lambda _: session.said.emit(f"Saved to {to}"),
            lane="plots",
        )
