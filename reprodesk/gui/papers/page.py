"""The Papers page: the table, the paper and its explanations, and the forms."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from reprodesk.gui.papers.library import Library
from reprodesk.gui.session import Session
from reprodesk.gui.widgets.basic import OneLine, button, column, empty_state, panel
from reprodesk.gui.widgets.tabs import Lazy, Tabs
from reprodesk.review.record import kinds

_FOR_A_FORECAST = ("numpy.fft", "numpy.ma", "reprodesk.workspace.forecasts")
_VIEWS = ("forecast.card", "annotate.form", "reader.view")


class PapersPage(QSplitter):
    add_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        self._session, self._preparing = session, False
        self.library = Library(session)
        self.title, self._byline = OneLine("title"), OneLine("muted")
        #: Wide views of the paper, in the middle; and its forms, on the right.
        self.views, self.forms = Tabs("Views of the paper"), Tabs("Forms")
        self.views.add("Why", self.view("forecast.why:WhyView"))
        self.views.add("What if", self.view("forecast.what_if:WhatIfView"))
        self.views.add("Overall", self.view("forecast.overall:OverallView"))
        self.forms.add("Annotate", self.view("annotate.form:AnnotateForm"))
        self.forms.add("Checklist", self.view("checklist.form:ChecklistForm"))
        self.forms.add("Attempt", self.view("attempt.form:AttemptForm"))
        self.card = Lazy(self._build_card)

        heading = column(self.title, self._byline, margins=(12, 8, 12, 0), spacing=0)
        side = column(self.card, self.forms, spacing=0)
        side.setStretch(1, 1)
        self._paper = QSplitter(Qt.Orientation.Horizontal, handleWidth=1, childrenCollapsible=False)
        self._paper.addWidget(panel(column(heading, self.views, spacing=0), "surface"))
        self._paper.addWidget(panel(side, "surface"))
        self._paper.setStretchFactor(0, 1)
        self._paper.setSizes([540, 425])

        first = button("Add a paper", self.add_requested.emit, "primary", "plus")
        text = "Drop PDFs, a folder, a reference file or a spreadsheet here, or add one by hand."
        self._empty = empty_state("No papers yet", text, first)
        self._none = empty_state("No paper matches", "Clear the search, or show all papers.")
        text = "Papers that you trash wait here until you restore or delete them."
        self._no_trash = empty_state("The trash is empty", text)
        self._right = QStackedWidget()
        blank = panel(column(), "surface")
        for widget in (blank, self._empty, self._none, self._no_trash, self._paper):
            self._right.addWidget(widget)
        self.addWidget(self.library)
        self.addWidget(self._right)
        self.setStretchFactor(1, 1)
        self.setSizes([400, 966])
        self.setCollapsible(0, True)

        self.library.reload()
        session.paper_changed.connect(self._show)
        self.library.listed.connect(self._show)
        session.syncing.status_changed.connect(lambda: None if session.dossier else self._show())
        QTimer.singleShot(1, self, self._show)  # the list is painted before the model loads

    def view(self, name: str) -> Callable[[], QWidget]:
        """Builds the class "module:Name" of this package from the session, when called."""
        return lambda: resolve_name(f"reprodesk.gui.{name}")(self._session)

    def _build_card(self) -> QWidget:
        card: Any = self.view("forecast.card:ForecastCard")()
        card.question_wanted.connect(self._go_to_question)
        return card

    def _go_to_question(self, key: str) -> None:
        form: Any = self.forms.reveal("Annotate")
        form.focus(key)

    def _load_model(self, _: object) -> object:
        for name in _FOR_A_FORECAST:
            import_module(name)
        kinds()
        return self._session.workspace.model

    def _prepare(self, _: object) -> None:
        """While there is no paper, build what the first will need, a piece at each turn."""
        lazies = [self.card, self.forms.widget(0), self.views.widget(0), self.views.currentWidget()]
        steps: list[Callable[[], object]] = [
            partial(import_module, f"reprodesk.gui.{name}") for name in _VIEWS
        ]
        for lazy in lazies:
            if isinstance(lazy, Lazy):
                steps += [partial(getattr, lazy, "content"), lazy.ensurePolished, lazy.sizeHint]

        def step() -> None:
            if steps and not self._session.closed:
                steps.pop(0)()
                QTimer.singleShot(1, self, step)

        step()

    def _instead_of_a_paper(self) -> QWidget:
        if self.library.in_trash and not self.library.search.text().strip():
            return self._no_trash
        return self._none if self.library.filtered else self._empty

    def _show(self) -> None:
        dossier = self._session.dossier
        if dossier is None and self._session.syncing.opening:
            return
        if dossier is None:
            if not (self._preparing or self._session.closed):
                self._preparing = True
                self._session.jobs.in_thread("", self._load_model, self._prepare)
            self._right.setCurrentWidget(self._instead_of_a_paper())
            return
        paper = dossier.paper
        self.title.setText(paper.name)
        details = (
            paper.byline,
            str(paper.year or ""),
            paper.doi,
            paper.arxiv and f"arXiv:{paper.arxiv}",
        )
        self._byline.setText(" · ".join(filter(None, details)) or "No details yet")
        self._right.setCurrentWidget(self._paper)
