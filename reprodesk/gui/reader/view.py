"""The PDF tab."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPoint, QRegularExpression, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSplitter, QStackedWidget

from reprodesk.common.errors import ReproDeskError
from reprodesk.common.words import shortened
from reprodesk.gui.reader.canvas import Canvas, Position
from reprodesk.gui.reader.content import Source
from reprodesk.gui.reader.document import Document
from reprodesk.gui.reader.outline import Outline
from reprodesk.gui.reader.placeholder import Placeholder
from reprodesk.gui.reader.search import SearchBar
from reprodesk.gui.reader.state import PaperPdf, Target
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.banner import Banner
from reprodesk.gui.widgets.basic import (
    button,
    column,
    icon_button,
    label,
    literal,
    named,
    panel,
    row,
)
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.dossier import Dossier
from reprodesk.review.evidence import Evidence
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.actions import checklists

_REPLACED = "This file has changed since it was added. Evidence from the earlier one is flagged."
_QUOTED = 6  # words by which a passage from another version is looked for


class Reader(PaperView):
    widen_requested = Signal()
    outline_toggled = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pdf = PaperPdf.of(session)
        self.canvas, self.placeholder = Canvas(), Placeholder(self.pdf)
        self.outline, self.search = Outline(self.canvas), SearchBar(self.canvas)
        self.changed_file = Banner(_REPLACED, {"Use this file": self.pdf.adopt})
        self.version = Select("Version of the paper")
        self.version.setSizeAdjustPolicy(
            Select.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._document: Document | None = None
        self._shown: object = None  # the `Found` that the document was opened from
        self._failure = self._paper = ""
        self._saved = Position()
        self._pending: Evidence | None = None
        self._resting = QTimer(self, singleShot=True, interval=1500)

        # It floats over the pages, so that a selection does not shift them under the pointer.
        self.attach = button("", self.pdf.attach, "primary", "quote")
        self.attach.setParent(self.canvas)
        self.attach.hide()
        body = QSplitter(handleWidth=1, childrenCollapsible=False)
        for widget in (self.outline, self.canvas):
            body.addWidget(widget)
        body.setStretchFactor(1, 1)
        body.setSizes([220, 320])
        self.outline.hide()
        pages = column(self._tools(), body, spacing=0)
        pages.setStretch(1, 1)
        self._pages = panel(pages)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.placeholder)
        self._stack.addWidget(self._pages)
        versions = row(label("Version"), self.version, margins=(12, 4, 8, 4))
        versions.setStretch(1, 1)
        self._versions = panel(versions, "bar")
        layout = column(self._versions, self.changed_file, self._stack, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.canvas)

        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_menu)
        self.canvas.moved.connect(self._moved)
        self.canvas.selected.connect(lambda: self.pdf.select(self.canvas.passages))
        self.version.activated.connect(lambda: self.pdf.choose_version(self.version.value))
        self._resting.timeout.connect(self._remember)
        self.pdf.changed.connect(self._paper_changed)
        self.pdf.pointed.connect(self._mark)

    def refresh(self, dossier: Dossier) -> None:
        pdf = self.pdf
        if pdf.found is not self._shown:
            self._open()
        names = {v.id: v.pdf_path.rpartition("/")[2] for v in pdf.versions}
        self.version.offer(names, pdf.version and pdf.version.id)
        self._versions.setVisible(len(names) > 1)
        self.changed_file.setVisible(pdf.replaced)
        self._stack.setCurrentWidget(self._pages if self.canvas.document else self.placeholder)
        if self.canvas.document is None:
            self.placeholder.say(*self._absence())
        self._mark()

    def show_place(self, place: Evidence) -> None:
        self._pending = place if self._document and not self.canvas.document else None
        self.canvas.select(None)
        if not place.outdated(self.pdf.pdf_hash):
            self.canvas.reveal(place)
        elif self.canvas.document:  # its boxes belong to another file, but its words may be here
            self.canvas.go_to(place.page)
            self.search.look_for(" ".join(place.quote.split()[:_QUOTED]))

    def find_text(self) -> None:
        self.search.field.setFocus()
        self.search.field.selectAll()

    def ask_page(self) -> None:
        self.page.setFocus()
        self.page.selectAll()

    def toggle_outline(self) -> None:
        self.outline_toggled.emit(self.outline.isHidden())
        self.outline.setVisible(self.outline.isHidden())
        self._outline_button.setChecked(self.outline.isVisible())
        self.outline.refresh()
        (self.outline if self.outline.isVisible() else self.canvas).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._remember()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # from the outline, the page number or a tool
            self._moved()
            self.canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def _tools(self) -> QFrame:
        canvas = self.canvas
        self._outline_button = icon_button("outline", "Outline (Ctrl+Shift+O)", self.toggle_outline)
        self._outline_button.setCheckable(True)
        self.page = named(QLineEdit(alignment=Qt.AlignmentFlag.AlignRight), "Page")
        self.page.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{1,4}"), self))
        self.page.setFixedWidth(self.fontMetrics().horizontalAdvance("2000") + 16)
        self.page.returnPressed.connect(self._go_to_page)
        self._total = label(role="small")
        self.zoom = named(button("", lambda: canvas.set_zoom(0), "link"), "Fit the width")
        self.zoom.setToolTip("Fit the width (Ctrl+0)")
        tools = row(
            icon_button("widen", "Show or hide the paper list (F9)", self.widen_requested.emit),
            self._outline_button,
            self.page,
            self._total,
            icon_button("minus", "Zoom out (Ctrl+minus)", lambda: canvas.zoom_by(-1)),
            self.zoom,
            icon_button("plus", "Zoom in (Ctrl+plus)", lambda: canvas.zoom_by(1)),
            self.search,
            margins=(6, 3, 6, 3),
            spacing=3,
        )
        tools.setStretchFactor(self.search, 1)
        return panel(tools, "bar")

    def _absence(self) -> tuple[str, str]:
        pdf, advice = self.pdf, "The form works without it. Drop another copy here, or choose one."
        if pdf.version is None:
            return "No PDF yet", "Drop this paper’s PDF here to read it and get suggestions."
        if self._failure:
            return "The PDF cannot be shown", f"{self._failure}. {advice}"
        if pdf.found or pdf.looking:
            return "Opening the PDF…", ""
        where = "It may still be on its way from a colleague, or have left the workspace’s folder"
        cause = where if pdf.missing else pdf.problem
        return "The PDF is not available", f"{pdf.version.pdf_path[-200:]}\n{cause}. {advice}"

    def _open(self) -> None:
        self._remember()
        if self._document:
            self._document.close()
        found = self._shown = self.pdf.found
        self._document, self._failure, self._pending = None, "", None
        self.canvas.show_document(None, Position())
        self.search.look_for("")
        if found and self.pdf.version:
            self._paper = self.pdf.version.id
            source = Source(str(found.path), found.pdf_hash)
            document = self._document = Document(self.session.jobs, source)
            document.opened.connect(self._opened)
            document.failed.connect(self._failed)
            document.searched.connect(self.search.refresh)
            document.outline_read.connect(self.outline.refresh)

    def _opened(self) -> None:
        local = self.session.workspace.local
        self._stack.setCurrentWidget(self._pages)
        saved = local.get("position", Position, Position(), paper=self._paper)
        self.canvas.show_document(self._document, saved)
        self._saved = self.canvas.position
        self.outline.refresh()
        if self._pending:
            self.show_place(self._pending)

    def _failed(self, reason: str) -> None:
        self._failure = reason
        self._paper_changed()

    def _moved(self) -> None:
        if document := self.canvas.document:
            page, total = self.canvas.page + 1, len(document.sizes)
            self.page.setText(str(page))
            self._total.setText(f"of {total:,} ")
            self.zoom.setText(f"{self.canvas.strip.zoom:.0%}")
            self.canvas.setAccessibleDescription(f"Page {page} of {total}")
            self._place_attach()
            self._resting.start()

    def _remember(self) -> None:
        self._resting.stop()
        if self.canvas.document and self.canvas.position != self._saved:
            self._saved = self.canvas.position
            with suppress(ReproDeskError):  # not worth interrupting anyone for
                self.session.workspace.local.set("position", self._saved, paper=self._paper)

    def _go_to_page(self) -> None:
        self.canvas.go_to(int(self.page.text()) - 1)
        self.canvas.setFocus()

    def _mark(self) -> None:
        pdf, dossier = self.pdf, self.session.dossier
        given = dossier.mine(Evidence) if dossier else []
        current = pdf.current if pdf.current and not pdf.current.outdated(pdf.pdf_hash) else None
        self.canvas.mark([e for e in given if not e.outdated(pdf.pdf_hash)], pdf.places, current)
        self.attach.setVisible(bool(pdf.selection and pdf.target))
        if pdf.selection and pdf.target:
            self.attach.setText(literal(f"Attach to {pdf.target.name} (Ctrl+L)"))
            self._place_attach()

    def _place_attach(self) -> None:
        if not self.attach.isHidden():
            view = self.canvas.viewport()
            self.attach.adjustSize()
            left = (view.width() - self.attach.width()) // 2
            self.attach.move(left, view.height() - self.attach.height() - 12)

    def _offer_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy", self.canvas.copy).setEnabled(bool(self.pdf.selection))
        groups = {"a question": {q.label: Target(q.key, q.label) for q in QUESTIONS.values()}}
        for each in checklists.available(self.session.workspace).values():
            groups[each.title] = {
                f"{item.key}  {shortened(item.text, 70)}": Target(item.key, item.key, each.key)
                for item in each.items
            }
        for title, targets in groups.items():
            submenu = menu.addMenu(literal(f"Attach to {title}"))
            submenu.setEnabled(bool(self.pdf.attachable))
            for text, target in targets.items():
                submenu.addAction(literal(text), partial(self.pdf.attach, (), target))
        menu.popup(self.canvas.viewport().mapToGlobal(at))
