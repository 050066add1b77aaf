"""The Annotate tab: every question of the rubric, with the current one's definition below."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel

from reprodesk.common.errors import InputError
from reprodesk.common.words import count
from reprodesk.gui import theme
from reprodesk.gui.annotate.editors import TypedAnswer, choice_for, definition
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
from reprodesk.review.dossier import Dossier
from reprodesk.review.rating import Reading
from reprodesk.review.rubric import QUESTIONS, Question
from reprodesk.workspace.actions import ratings


class AnnotateForm(PaperView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editors: dict[str, Choice | TypedAnswer] = {}
        self.current = next(iter(QUESTIONS))
        self._marks: dict[str, QLabel] = {}
        self._flags: dict[str, OneLine] = {}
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

        self.help = label(role="small", wrap=True)
        self.note = SavingLine("Note on this answer")
        self.note.returnPressed.connect(lambda: self.editors[self.current].setFocus())
        QShortcut(QKeySequence("Alt+N"), self, self.note.setFocus)
        footer = panel(column(self.help, self.note, margins=(12, 6, 12, 8)), "footer")
        layout = column(self._scroll, footer, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.editors[self.current])

    def focus(self, key: str) -> None:
        self.editors[key].setFocus()
        self._scroll.ensureWidgetVisible(self.editors[key], 0, 40)

    def refresh(self, dossier: Dossier) -> None:
        rating, forecast = dossier.rating, self.session.forecast
        outside = forecast.outlook.outside if forecast else []
        for key, editor in self.editors.items():
            answer = rating.answers.get(key)
            if isinstance(editor, Choice):
                editor.show_value(None if answer is None else str(answer))
            else:
                text = "" if answer is None else str(answer)
                editor.show_value(dossier.id, text, partial(self._answer, dossier.id, key))
            mark, note = self._marks[key], rating.notes.get(key, "")
            if mark.toolTip() != tip(note):
                mark.setToolTip(tip(note))
                mark.setPixmap(theme.icon("note", "muted").pixmap(14 if note else 0))
        for key, flag in self._flags.items():
            flag.setText("⚠ Outside the study’s range" if key in outside else "")
        self.readings.setText(count(len(dossier.mine(Reading)), "reading"))
        self._show_current()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self.session.dossier:
            self.current = watched.objectName()
            self._show_current()
        return False

    def _add(self, grid: QGridLayout, question: Question) -> None:
        key, line = question.key, grid.rowCount()
        editor = self.editors[key] = (
            choice_for(question) if question.choices else TypedAnswer(question)
        )
        editor.setObjectName(key)
        editor.installEventFilter(self)
        if isinstance(editor, Choice):
            editor.chosen.connect(lambda value: self._answer(self.dossier.id, key, value))
            editor.advanced.connect(self._advance)
        else:
            editor.returnPressed.connect(self._advance)
        name = label(f"{question.label} (est.)" if question.hindsight else question.label)
        name.setToolTip(tip(definition(question)))
        self._marks[key] = label()
        self._marks[key].setFixedWidth(14)
        grid.addWidget(name, line, 0)
        grid.addWidget(self._marks[key], line, 2)
        if question.numeric:
            self._flags[key] = OneLine("warning")
            grid.addLayout(row(editor, self._flags[key], None), line, 1)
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
        self.note.setPlaceholderText(f"Note on {question.label.lower()} (Alt+N)")
        save = partial(self._note, dossier.id, question.key)
        self.note.show_value(
            (dossier.id, question.key), dossier.rating.notes.get(question.key, ""), save
        )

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
            self.session.do(ratings.answer, paper=paper, answers={key: value})

    def _note(self, paper: str, key: str, note: str) -> None:
        self.session.do(ratings.note_answer, paper=paper, question=key, note=note)

    def _log_reading(self) -> None:
        self.session.do(ratings.log_reading, paper=self.dossier.id)
