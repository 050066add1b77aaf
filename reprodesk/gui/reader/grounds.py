"""Under either form: what is suggested for the current question or item, and its evidence."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from reprodesk.common.words import count
from reprodesk.gui.reader.state import PaperPdf, Target
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import (
    button,
    column,
    icon_button,
    label,
    literal,
    named,
    panel,
    row,
    say,
    styled,
    tip,
)
from reprodesk.pdf.suggestions import Place
from reprodesk.review.evidence import Evidence, reusable
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace import suggesting
from reprodesk.workspace.actions import checklists
from reprodesk.workspace.actions.evidence import remove_evidence

_ROWS = 2  # of evidence; the rest are in a menu


def menu_link(text: str) -> QPushButton:
    """A link with a menu, still empty."""
    made = button(f"{text}   ", lambda: None, "link")  # the spaces leave room for its arrow
    made.setMenu(QMenu(made))
    return made


class Quote(QPushButton):
    """A link that shortens itself to fit."""

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__(literal(text[:300]))
        styled(self, "link").setToolTip(tip(text[:1000]))
        self.clicked.connect(lambda: clicked())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().sizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, elide = QStyleOptionButton(), Qt.TextElideMode.ElideRight
        self.initStyleOption(option)
        option.text = self.fontMetrics().elidedText(self.text(), elide, self.width() - 8)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


class Grounds(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.pdf = session, PaperPdf.of(session)
        self._showing: object = None
        step = self.pdf.step
        self.reason = label(wrap=True)
        self.place = button("", lambda: step(0), "link")
        self.previous = icon_button("previous", "Previous place (Alt+Left)", lambda: step(-1))
        self.next = icon_button("next", "Next place (Alt+Right)", lambda: step(1))
        self.quotes: list[Quote] = []
        self.offer: QPushButton | None = None
        #: For the form to put beside its note.
        self.attach = icon_button("quote", "Attach the selected passage (Ctrl+L)", self.pdf.attach)
        self.reuse = named(menu_link("Reuse"), "Reuse evidence")
        self.reuse.setToolTip("Attach a passage that you gave for something else")
        self.reuse.menu().aboutToShow.connect(self._fill_reuse)
        self._offers: list[Evidence] = []
        self._list = QWidget()
        top = row(self.reason, self.previous, self.place, self.next, spacing=0)
        top.setStretch(0, 1)
        self._layout = column(top, self._list, spacing=1)
        self.setLayout(self._layout)
        self.pdf.pointed.connect(self._show_place)

    def show_target(self, target: Target, reason: str, places: Sequence[Place]) -> None:
        pdf, dossier = self.pdf, self._session.dossier
        say(self.reason, reason)
        pdf.aim(target, places)
        given = dossier.mine(Evidence) if dossier else []
        attached = [e for e in given if e.supports(target.key, target.checklist)]
        related: set[str] = set()
        if given:
            lists = checklists.available(self._session.workspace).values()
            related = suggesting.related(lists, target.key)
        self._offers = reusable(given, target.key, target.checklist, related)
        offered = [e for e in self._offers[:1] if e.target in related and len(attached) < _ROWS]
        if (attached, offered, pdf.pdf_hash) != self._showing:
            self._showing = attached, offered, pdf.pdf_hash
            self._fill(attached, offered)
        self.reuse.setVisible(bool(self._offers))
        self.setVisible(bool(reason or attached or offered))
        self._show_place()

    def _show_place(self) -> None:
        places, current = self.pdf.places, self.pdf.current
        at = f"{places.index(current) + 1} of {len(places)}" if current in places else ""
        self.place.setText(at or count(len(places), "place"))
        self.place.setToolTip(tip(current.quote if current and at else "Show in the PDF"))
        self.place.setVisible(bool(places))
        for step in (self.previous, self.next):
            step.setVisible(len(places) > 1)
        self.attach.setVisible(self.pdf.version is not None)
        self.attach.setEnabled(bool(self.pdf.attachable))

    def _fill(self, attached: list[Evidence], offered: list[Evidence]) -> None:
        rows, self.quotes, self.offer = column(spacing=0), [], None
        for evidence in attached[-_ROWS:]:
            remove = icon_button("close", "Remove this evidence", partial(self._remove, evidence))
            self.quotes.append(Quote(self._words(evidence), partial(self.pdf.show, evidence)))
            rows.addLayout(_stretching(self.quotes[-1], remove))
        if earlier := attached[:-_ROWS]:
            more = menu_link(f"{len(earlier)} more")
            for evidence in earlier:
                entry = more.menu().addMenu(self._short(self._words(evidence)))
                entry.addAction("Show", partial(self.pdf.show, evidence))
                entry.addAction("Remove", partial(self._remove, evidence))
            rows.addLayout(row(more, None))
        for evidence in offered:
            self.offer = button("Use here", partial(self.pdf.attach, [evidence]), "link")
            quote = Quote(self._words(evidence), partial(self.pdf.show, evidence))
            line = _stretching(quote, self.offer)
            line.insertWidget(0, label(f"For {_name(evidence)[:30]}: ", "small"))
            rows.addLayout(line)
        old, self._list = self._list, panel(rows)
        self._layout.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()
        before: QWidget = self.next
        for control in self._list.findChildren(QAbstractButton):
            self.setTabOrder(before, control)
            before = control

    def _fill_reuse(self) -> None:
        menu = self.reuse.menu()
        menu.clear()
        for evidence in self._offers:
            text = self._short(f"{_name(evidence)} · {self._words(evidence)}")
            menu.addAction(text, partial(self.pdf.attach, [evidence]))

    def _remove(self, evidence: Evidence) -> None:
        if self.pdf.current == evidence:
            self.pdf.current = None
        self._session.do(remove_evidence, evidence=evidence)

    def _words(self, evidence: Evidence) -> str:
        outdated = evidence.outdated(self.pdf.pdf_hash)
        return f"⚠ From another version of the PDF, {evidence}" if outdated else str(evidence)

    def _short(self, text: str) -> str:
        return literal(self.fontMetrics().elidedText(text[:300], Qt.TextElideMode.ElideRight, 520))


def _name(evidence: Evidence) -> str:
    question = None if evidence.checklist else QUESTIONS.get(evidence.target)
    return question.label if question else evidence.target


def _stretching(quote: Quote, control: QWidget) -> QHBoxLayout:
    line = row(quote, control, spacing=2)
    line.setStretch(0, 1)
    return line
