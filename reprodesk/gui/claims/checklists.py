"""Plots of many papers on a checklist, and adding a lab's own checklist."""

from pathlib import Path

from shiboken6 import isValid

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.results import Result
from reprodesk.gui.claims.parts import ResultsDialog
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.gui.widgets.basic import label
from reprodesk.gui.widgets.inputs import Select
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.review.checklist import ChecklistAnswers
from reprodesk.study.checklist_results import checklist_results
from reprodesk.workspace.actions.checklists import add_checklist, available


def choose_checklist(desk: Desk) -> None:
    def add(paths: list[Path]) -> None:
        if added := desk.session.do(add_checklist, path=paths[0]):
            desk.session.said.emit(f"“{added.title}”, version {added.version}, is in the workspace")

    dialogs.pick_files(desk, "Add a checklist", "Checklists (*.toml)", add)


def open_plots(desk: Desk) -> None:
    PlotsDialog(desk).open()


class PlotsDialog(ResultsDialog):
    def __init__(self, desk: Desk) -> None:
        session = self._session = desk.session
        self._checklists, self._selected = (
            available(session.workspace),
            desk.papers.library.selected(),
        )
        scopes = {False: "All papers"}
        if len(self._selected) > 1:
            scopes[True] = f"The {len(self._selected):,} selected papers"
        checklist = Select("Checklist", {key: c.title for key, c in self._checklists.items()})
        scope = Select("Papers", scopes, True)
        advice = "Answer this checklist for some papers, on the Checklist tab, or choose another."
        view = ResultsView(session, "No answers to plot", advice)
        super().__init__(desk, "Checklist plots", view, label("Checklist"), checklist, scope)
        self.checklist, self.scope = checklist, scope
        for select in (checklist, scope):
            select.activated.connect(self._compute)
        self._compute()

    def _compute(self) -> None:
        workspace, checklist = self._session.workspace, self._checklists[self.checklist.value]
        papers = self._selected if self.scope.value else None

        def work(_: object) -> list[Result]:
            dossiers = (
                workspace.dossiers(papers) if papers else workspace.dossiers_with(ChecklistAnswers)
            )
            try:
                return checklist_results(checklist, dossiers)
            except NotEnoughData:
                return []

        def show(results: list[Result]) -> None:
            if isValid(self):
                self.view.show_results(results)

        self._session.jobs.in_thread("Reading checklists", work, show, key=PlotsDialog)
