"""The Annotate tab: every question of the rubric, with the current one's definition below."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFocusEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QScrollArea

from reprodesk.common.errors import InputError
from reprodesk.common.words import count
from reprodesk.gui.annotate.editors import ChosenAnswer, TypedAnswer, definition
from reprodesk.gui.annotate.suggested import Mark, SuggestionBar, reason, standing
from reprodesk.gui.reader.grounds import Grounds
from reprodesk.gui.reader.state import PaperPdf, Target
from reprodesk.gui.session import PaperView, Session
from reprodesk.gui.widgets.basic import (
    OneLine,
    button,
    column,
    form_grid,
    label,
    panel,
    row,
    scrolling,
    tip,
)
from reprodesk.gui.widgets.inputs import Choice, SavingLine
from reprodesk.pdf.suggestions import Suggestion
from reprodesk.review.dossier import Dossier
from reprodesk.review.evidence import Evidence
from reprodesk.review.rating import Reading
from reprodesk.review.rubric import QUESTIONS, UP_FRONT, Question
from reprodesk.workspace import suggesting
from reprodesk.workspace.actions import ratings


class AnnotateForm(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editors: dict[str, ChosenAnswer | TypedAnswer] = {}
        self.pdf = PaperPdf.of(session)
        self.bar = SuggestionBar(lambda unsure: self.accept_all(unsure=unsure))
        self.current = next(iter(QUESTIONS))
        self._visited = ""  # the paper on which `current` was chosen
        self.marks: dict[str, Mark] = {}
        self._flags: dict[str, OneLine] = {}
        self._standings: dict[str, OneLine] = {}
        self.readings = label(role="small")
        self.log_reading = button("Log a reading", self._log_reading, "link")
        grid = form_grid()
        group = ""
        for question in QUESTIONS.values():
            if question.group != group:
                heading = row(label((group := question.group).upper(), "section"), None)
                if not self.editors:
                    heading.addWidget(self.readings)
                    heading.addWidget(self.log_reading)
                grid.addLayout(heading, grid.rowCount(), 0, 1, 3)
            self._add(grid, question)
        self._scroll = scrolling(column(grid, None, margins=(12, 2, 0, 10)))
        self._scroll.installEventFilter(self)

        self.help = label(role="small", wrap=True)
        self.grounds = Grounds(session)
        self.note = SavingLine("Note on this answer")
        self.note.returnPressed.connect(lambda: self.editors[self.current].setFocus())
        QShortcut(QKeySequence("Alt+N"), self, self.note.setFocus)
        notes = row(self.note, self.grounds.attach, self.grounds.reuse, spacing=2)
        footer = column(self.help, self.grounds, notes, margins=(12, 5, 8, 6), spacing=3)
        layout = column(self.bar, self._scroll, panel(footer, "footer"), spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.pdf.changed.connect(self._paper_changed)

    @property
    def open_suggestions(self) -> dict[str, Suggestion]:
        """Those for questions that this reviewer has not answered."""
        given = self.dossier.rating.answers
        return {key: s for key, s in self.pdf.suggestions.items() if key not in given}

    def accept_all(self, *, unsure: bool = False) -> None:
        """Accept the confident suggestions, or all, and go to the first question left."""
        for editor in self.editors.values():
            if isinstance(editor, TypedAnswer):
                editor.flush()
        wanted = {k: s for k, s in self.open_suggestions.items() if s.confident or unsure}
        answers = suggesting.values(wanted)
        nothing = f"No {'' if unsure else 'confident '}suggestion to accept"
        said = f"Accepted {count(len(answers), 'suggestion')}" if answers else nothing
        self.session.do(
            ratings.answer, said, paper=self.dossier.id, answers=answers, suggested=True
        )
        if key := self._first_unanswered():
            self.focus(key)

    def focus(self, key: str) -> None:
        self.editors[key].setFocus()
        self._keep_in_view()

    def refresh(self, dossier: Dossier) -> None:
        rating, forecast = dossier.rating, self.session.forecast
        outside = forecast.outlook.outside if forecast else []
        offered = self.open_suggestions
        cited = {e.target for e in dossier.mine(Evidence) if not e.checklist}
        for key, editor in self.editors.items():
            answer = rating.answers.get(key)
            if isinstance(editor, Choice):
                editor.show_value(None if answer is None else str(answer))
            else:
                text = "" if answer is None else str(answer)
                editor.show_value(dossier.id, text, partial(self._answer, dossier.id, key))
            editor.offer(offered.get(key))
            self.marks[key].describe(rating, key, key in cited, offered.get(key))
        for key, flag in self._flags.items():
            warning = key in outside and "⚠ Outside the study’s range"
            flag.setText(warning or "")
            self._standings[key].setText("" if warning else standing(offered.get(key)))
        self.bar.offer(offered, self.pdf)
        self.readings.setText(count(len(dossier.mine(Reading)), "reading"))
        self._show_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and watched.objectName() and self.session.dossier:
            self.current, self._visited = watched.objectName(), self.dossier.id
            self._show_current()
            self._keep_in_view()
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QScrollArea):
            if self.editors[self.current].hasFocus():
                self._keep_in_view()
        elif event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QLabel):
            watched.buddy().setFocus()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._paper_changed()  # evidence now goes to this form's question

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Carry on where the reviewer left off, or the next digit would replace an answer."""
        if self.session.dossier:
            fresh = self._visited != self.dossier.id and self._first_unanswered()
            self.focus(fresh or self.current)

    def _first_unanswered(self) -> str | None:
        return next((key for key in UP_FRONT if key not in self.dossier.rating.answers), None)

    def _keep_in_view(self) -> None:
        # Under a click, scrolling would move the option away before the button is let go.
        if QApplication.mouseButtons():
            return
        # Once the footer has taken its new height.
        QTimer.singleShot(
            0, self, lambda: self._scroll.ensureWidgetVisible(self.editors[self.current], 0, 30)
        )

    def _add(self, grid: QGridLayout, question: Question) -> None:
        key, line = question.key, grid.rowCount()
        editor = self.editors[key] = (
            ChosenAnswer(question) if question.choices else TypedAnswer(question)
        )
        editor.setObjectName(key)
        editor.installEventFilter(self)
        if isinstance(editor, Choice):
            editor.chosen.connect(lambda value: self._answer(self.dossier.id, key, value))
            editor.advanced.connect(self._advance)
        editor.returnPressed.connect(self._accept_one)
        name = label(f"{question.label} (est.)" if question.hindsight else question.label)
        name.setToolTip(tip(definition(question)))
        self.marks[key] = Mark()
        for part in (name, self.marks[key]):  # a click goes to the question without answering it
            part.setBuddy(editor)
            part.installEventFilter(self)
        grid.addWidget(name, line, 0)
        grid.addWidget(self.marks[key], line, 2)
        if question.numeric:
            self._flags[key], self._standings[key] = OneLine("warning"), OneLine("small")
            grid.addLayout(row(editor, self._standings[key], self._flags[key], None), line, 1)
        elif len(question.choices) > 4:  # too wide to sit beside its name
            grid.addWidget(editor, line + 1, 0, 1, 2)
        else:
            grid.addWidget(editor, line, 1)

    def _show_current(self) -> None:
        question, dossier = QUESTIONS[self.current], self.dossier
        text = definition(question)
        if later := dossier.rating.hindsight.get(question.key):
            text += f"\nThis is your estimate. In hindsight you said {question.show(later)}."
        self.help.setText(text)
        suggestion = self.pdf.suggestions.get(question.key)
        self.grounds.show_target(
            Target(question.key, question.label),
            reason(question, suggestion, dossier.rating),
            suggestion.places if suggestion else (),
        )
        self.note.setPlaceholderText(f"Note on {question.label.lower()} (Alt+N)")
        save = partial(self._note, dossier.id, question.key)
        self.note.show_value(
            (dossier.id, question.key), dossier.rating.notes.get(question.key, ""), save
        )

    def _accept_one(self) -> None:
        key, editor = self.current, self.editors[self.current]
        offered = suggesting.values(self.open_suggestions)
        if key in offered and not (isinstance(editor, TypedAnswer) and editor.text()):
            answers = {key: offered[key]}
            self.session.do(ratings.answer, paper=self.dossier.id, answers=answers, suggested=True)
        self._advance()

    def _advance(self) -> None:
        """Move to the next unanswered question, or failing that simply the next."""
        keys = list(self.editors)
        later = keys[keys.index(self.current) + 1 :]
        unanswered = [key for key in later if key not in self.dossier.rating.answers]
        if later:
            self.focus((unanswered or later)[0])

    def _answer(self, paper: str, key: str, text: str | None) -> None:
        try:
            value = QUESTIONS[key].parse(text) if QUESTIONS[key].kind != "text" else text or None
        except InputError as error:
            self.session.said.emit(f"{QUESTIONS[key].label} was not saved: {error}")
            self.session.paper_changed.emit()
        else:
            # Choosing or typing what was on offer is accepting it.
            in_view = self.session.dossier is not None and self.dossier.id == paper
            offered = suggesting.values(self.open_suggestions) if in_view else {}
            suggested = key in offered and offered[key] == value
            self.session.do(ratings.answer, paper=paper, answers={key: value}, suggested=suggested)

    def _note(self, paper: str, key: str, note: str) -> None:
        self.session.do(ratings.note_answer, paper=paper, question=key, note=note)

    def _log_reading(self) -> None:
        self.session.do(ratings.log_reading, paper=self.dossier.id)
