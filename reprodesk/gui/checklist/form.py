"""The Checklist tab: a verdict, note and page per item, and a summary per criterion."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFocusEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

from reprodesk.gui.reader.grounds import Grounds, menu_link
from reprodesk.gui.reader.state import PaperPdf, Target
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import (
    OneLine,
    column,
    label,
    named,
    panel,
    row,
    say,
    scrolling,
    tab_stops,
)
from reprodesk.gui.widgets.inputs import Choice, SavingLine, Select
from reprodesk.pdf.suggestions import Place
from reprodesk.review.checklist import (
    VERDICTS,
    Checklist,
    ChecklistAnswers,
    Criterion,
    Item,
    Verdict,
    as_answered,
    summarise,
)
from reprodesk.review.dossier import Dossier
from reprodesk.review.evidence import Evidence
from reprodesk.review.finding import Finding
from reprodesk.workspace import suggesting
from reprodesk.workspace.actions import checklists

_OPTIONS = {str(verdict): text for verdict, text in VERDICTS.items()} | {"not_applicable": "N/A"}


class ChecklistForm(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.which, self.summary = Select("Checklist"), label(role="small", wrap=True)
        self.which.activated.connect(lambda: self.refresh(self.dossier))
        self.note, self.page = SavingLine("Note on this item"), SavingLine("Page", "Page")
        self.page.setFixedWidth(64)
        self.choices: dict[str, Choice] = {}
        self.whole: dict[str, QPushButton] = {}
        self.summaries: dict[str, OneLine] = {}
        self.current = ""
        self._visited = ""  # the paper on which `current` was chosen
        self.pdf, self.grounds = PaperPdf.of(session), Grounds(session)
        self.details: dict[str, QLabel] = {}
        self._checklist: Checklist | None = None
        self._scroll = QScrollArea()
        top = row(self.which, self.summary, margins=(12, 6, 12, 6), spacing=10)
        top.setStretch(1, 1)
        QShortcut(QKeySequence("Alt+N"), self, self.note.setFocus)
        notes = row(self.note, self.page, self.grounds.attach, self.grounds.reuse, spacing=4)
        footer = panel(column(self.grounds, notes, margins=(12, 6, 8, 6), spacing=3), "footer")
        self._layout = column(top, self._scroll, footer, spacing=0)
        self.setLayout(self._layout)
        for line in (self.note, self.page):
            line.returnPressed.connect(lambda: self.choices[self.current].setFocus())
        self.pdf.changed.connect(self._paper_changed)

    @property
    def checklist(self) -> Checklist:
        assert self._checklist is not None
        return self._checklist

    def refresh(self, dossier: Dossier) -> None:
        known = checklists.editions(self.session.workspace)
        self.which.offer({key: editions[-1].title for key, editions in known.items()})
        editions = known[self.which.value]
        if editions[-1] != self._checklist:
            self._build(editions[-1])
        answers = dossier.checklist(self.checklist.key)
        worded = {item.key: (item, version) for item, version in as_answered(answers, editions)}
        cited, findings = dossier.mine(Evidence), dossier.all(Finding)
        for key, choice in self.choices.items():
            pages = sorted({e.page + 1 for e in cited if e.supports(key, self.checklist.key)})
            choice.show_value(answers.verdicts.get(key))
            item, version = worded.pop(key)
            details = (
                answers.pages.get(key) and f"p. {answers.pages[key]}",
                answers.notes.get(key),
                pages and f"Evidence on p. {', '.join(map(str, pages))}",
                *(f"Result: {finding.title}" for finding in findings if finding.item == key),
                version and f"Answered as worded in version {version}: {item.text}",
            )
            say(self.details[key], " · ".join(str(detail) for detail in details if detail))
        gone = [_dropped(item, version, answers) for item, version in worded.values()]
        say(self.dropped, "\n\n".join(gone))
        self._dropped_heading.setVisible(bool(gone))
        for criterion in self.checklist.criteria:
            summary = summarise(criterion.items, answers.verdicts)
            self.summaries[criterion.key].setText(
                VERDICTS[summary.verdict] if summary.verdict else f"{summary.unanswered} unanswered"
            )
        self.summary.setText(str(summarise(self.checklist.items, answers.verdicts)))
        self._show_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self.session.dossier:
            self.current, self._visited = watched.objectName(), self.dossier.id
            self._show_current()
        elif event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QLabel):
            self.choices[watched.objectName()].setFocus()
        return False

    def _build(self, checklist: Checklist) -> None:
        self._checklist, self.current = checklist, checklist.items[0].key
        self._visited = ""
        self.choices, self.whole, self.summaries, self.details = {}, {}, {}, {}
        body = column(margins=(12, 0, 8, 10), spacing=3)
        for criterion in checklist.criteria:
            summary = self.summaries[criterion.key] = OneLine("small")
            heading = OneLine("strong")
            heading.setText(f"{criterion.key}  {criterion.title}")
            whole = [self._whole(criterion)] if len(criterion.items) > 1 else []
            body.addLayout(row(heading, None, summary, *whole, margins=(0, 6, 0, 0)))
            for item in criterion.items:
                choice = self.choices[item.key] = Choice(
                    item.text, _OPTIONS, {str(k): v for k, v in VERDICTS.items()}
                )
                choice.chosen.connect(partial(self._judge, [item.key]))
                choice.advanced.connect(self._advance)
                self.details[item.key] = label(role="small", wrap=True)
                # A click on its text goes to the item without answering it.
                for widget in (label(item.text, wrap=True), choice, self.details[item.key]):
                    widget.setObjectName(item.key)
                    widget.installEventFilter(self)
                    body.addWidget(widget)
                body.addSpacing(6)  # so that a text is nearer its own options than the last item's
        self._dropped_heading = label("NO LONGER ON THE CHECKLIST", "section")
        self.dropped = label(role="muted", wrap=True)
        body.addLayout(column(self._dropped_heading, self.dropped))
        body.addStretch()
        old, self._scroll = self._scroll, scrolling(body)
        self._layout.replaceWidget(old, self._scroll)
        self._layout.setStretch(1, 1)
        old.deleteLater()
        # Being newer than the footer, the items would otherwise follow it.
        for before, control in pairwise([self.which, *tab_stops(self._scroll)]):
            self.setTabOrder(before, control)

    def _whole(self, criterion: Criterion) -> QPushButton:
        made, items = menu_link("Set all"), [item.key for item in criterion.items]
        for verdict, text in (*VERDICTS.items(), (None, "Unanswered")):
            made.menu().addAction(text, partial(self._judge, items, verdict))
        self.whole[criterion.key] = named(made, f"Answer all of {criterion.title}")
        return made

    def _show_current(self) -> None:
        paper, checklist, item = self.dossier.id, self.checklist, self.current
        answers = self.dossier.checklist(checklist.key)
        save = partial(
            self.session.do, checklists.note_item, paper=paper, checklist=checklist, item=item
        )
        subject = paper, checklist.key, item
        self.note.setPlaceholderText(f"Note on {item} (Alt+N)")
        self.note.show_value(subject, answers.notes.get(item, ""), lambda text: save(note=text))
        self.page.show_value(subject, answers.pages.get(item, ""), lambda text: save(page=text))
        places: tuple[Place, ...] = ()
        reason = ""
        if self.pdf.extraction:
            lists = checklists.available(self.session.workspace).values()
            places = suggesting.candidates(self.pdf.extraction, lists, item)
            reason = (
                f"Worth reading for {item}:" if places else f"No passage stands out for {item}."
            )
        self.grounds.show_target(Target(item, item, checklist.key), reason, places)

    def showEvent(self, event: QShowEvent) -> None:
        self._paper_changed()  # evidence now goes to this form's item

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Carry on where the reviewer left off, or the next digit would replace a verdict."""
        if self.session.dossier and self.choices:
            unanswered = (key for key, choice in self.choices.items() if choice.value is None)
            fresh = self._visited != self.dossier.id and next(unanswered, None)
            self._focus(fresh or self.current)

    def _focus(self, key: str) -> None:
        self.choices[key].setFocus()
        # Once the items have been laid out, which they have not when the tab is new.
        QTimer.singleShot(
            0, self, lambda: self._scroll.ensureWidgetVisible(self.choices[self.current], 0, 70)
        )

    def _advance(self) -> None:
        keys = list(self.choices)
        for key in keys[keys.index(self.current) + 1 :][:1]:
            self._focus(key)

    def _judge(self, items: list[str], verdict: Verdict | None) -> None:
        self.session.do(
            checklists.judge,
            paper=self.dossier.id,
            checklist=self.checklist,
            items=items,
            verdict=verdict,
        )


def _dropped(item: Item, version: int, answers: ChecklistAnswers) -> str:
    verdict, page = answers.verdicts.get(item.key), answers.pages.get(item.key)
    details = (
        verdict and VERDICTS[verdict],
        page and f"p. {page}",
        answers.notes.get(item.key),
        version and f"version {version}",
    )
    return f"{item.text}\n" + " · ".join(str(detail) for detail in details if detail)
