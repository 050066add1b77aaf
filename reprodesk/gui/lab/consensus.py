"""The Consensus tab: each disagreement, with every side's notes and evidence."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress
from reprodesk.common.results import Cell
from reprodesk.common.words import count
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.cards import Cards, card
from reprodesk.gui.lab.view import TableView
from reprodesk.gui.reader.state import PaperPdf
from reprodesk.gui.widgets.basic import button, label, named, row
from reprodesk.gui.widgets.inputs import Select
from reprodesk.review.evidence import Evidence
from reprodesk.review.lab import Assignment
from reprodesk.review.rubric import QUESTIONS, Answer
from reprodesk.workspace import lab_summary
from reprodesk.workspace.actions import dual_review
from reprodesk.workspace.lab_summary import Dispute

_COLUMNS = "Paper", "Question", "Answers", "Moves the chance", "Agreed"
_Loaded = tuple[list[Dispute], int, list[list[Cell]]]


class ConsensusView(TableView[Dispute]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Disagreements")
        self.only_open = QCheckBox("Hide settled ones")
        self.only_open.toggled.connect(self.reload)
        self.level, self.typed = Select("Agreed answer"), named(QLineEdit(), "Agreed answer")
        self.typed.setFixedWidth(220)
        self.level.setMinimumWidth(160)
        self.level.activated.connect(lambda: self._agree(self.level.value or None))
        self.typed.editingFinished.connect(self._typed)
        kept = label("Everyone’s own answer stays as it is.", "small")
        show = button("Open the paper", self._open)
        self.cards = Cards(label("Agreed answer"), self.level, self.typed, kept, None, show)
        advice = "When two people answer a question differently, it is listed here to settle."
        self.lay_out(
            row(self.only_open, None, self.summary), ("No disagreements", advice), self.cards
        )
        self.table.activated.connect(lambda: self._open())

    def loader(self) -> Callable[[Progress], _Loaded]:
        workspace, only_open = self.workspace, self.only_open.isChecked()

        def load(_: Progress) -> _Loaded:
            found, withheld = lab_summary.disputes(workspace)
            found = [d for d in found if d.agreed is None or not only_open]
            names = workspace.names
            return found, withheld, [_row(dispute, names) for dispute in found]

        return load

    def present(self, loaded: _Loaded) -> None:
        found, withheld, rows = loaded
        text = f"{sum(d.agreed is None for d in found):,} to settle"
        hidden = f"; {count(withheld, 'paper')} hidden until you submit" if withheld else ""
        self.summary.setText(text + hidden)
        self.show_items(found, _COLUMNS, rows)

    def key(self, item: Dispute) -> object:
        return item.dossier.id, item.question

    def show_item(self, item: Dispute | None) -> None:
        if item is None:
            return
        question, names = QUESTIONS[item.question], self.workspace.names
        cards = [self._card(item, person, names.get(person, "Someone")) for person in item.answers]
        self.cards.show_cards(f"{question.label}: {question.help}", cards)
        levels = {level.value: str(level) for level in question.choices}
        self.level.offer({"": "Not settled", **levels}, item.agreed or "")
        self.level.setVisible(bool(levels))
        self.typed.setVisible(not levels)
        if not (self.typed.hasFocus() and self.typed.isModified()):
            self.typed.setText("" if item.agreed is None else str(item.agreed))

    def _card(self, item: Dispute, person: str, name: str) -> QFrame:
        dossier, answer = item.dossier, item.answers[person]
        rating, pdf = dossier.ratings[person], dossier.paper.pdf_hash
        if dossier.by(person, Assignment) and not rating.submitted:
            name += " (not yet submitted)"
        grounds = [e for e in dossier.by(person, Evidence) if e.supports(item.question)]
        details = [rating.notes.get(item.question, "")]
        details += [f"{e}{' (from another PDF)' if e.outdated(pdf) else ''}" for e in grounds]
        jumps = [
            button(f"Show p. {e.page + 1}", partial(self._open, e), "link")
            for e in grounds[:3]
            if pdf and not e.outdated(pdf)
        ]
        if item.question in rating.suggested:
            details.append("Began as a suggestion.")
        use = button(
            "✓ Agreed" if answer == item.agreed else "Use this", partial(self._use, answer)
        )
        named(use, f"Use the answer of {name}").setEnabled(answer != item.agreed)
        shown = QUESTIONS[item.question].show(answer)
        return card(name, shown, details if any(details) else ["No note or evidence."], *jumps, use)

    def _use(self, answer: Answer) -> None:
        self._agree(answer)
        self.table.setFocus()
        self.table.selectRow(min((self.table.current or 0) + 1, len(self.items) - 1))

    def _typed(self) -> None:
        if self.item and self.typed.isModified():
            self.typed.setModified(False)
            try:
                self._agree(QUESTIONS[self.item.question].parse(self.typed.text()))
            except InputError as error:
                self.session.said.emit(f"Not saved: {error}")

    def _agree(self, answer: Answer | None) -> None:
        if item := self.item:
            self.session.do(
                dual_review.agree, paper=item.dossier.id, question=item.question, answer=answer
            )

    def _open(self, place: Evidence | None = None) -> None:
        if self.item:
            self.desk.show_paper(self.item.dossier.id)
            if place:
                self._jump(self.item.dossier.id, place)

    def _jump(self, paper: str, place: Evidence) -> None:
        pdf, dossier = PaperPdf.of(self.session), self.session.dossier
        if dossier is None or dossier.id != paper:
            return
        if pdf.looking:  # the reader forgets a place that comes before its file
            QTimer.singleShot(20, self, partial(self._jump, paper, place))
        else:
            pdf.show(place)


def _row(dispute: Dispute, names: dict[str, str]) -> list[Cell]:
    question = QUESTIONS[dispute.question]
    sides = (f"{question.show(a)} ({names.get(p, 'Someone')})" for p, a in dispute.answers.items())
    return [
        dispute.dossier.paper.name,
        question.label,
        ", ".join(sides),
        count(100 * dispute.shift, "point") if dispute.shift >= 0.005 else "",
        "" if dispute.agreed is None else question.show(dispute.agreed),
    ]
