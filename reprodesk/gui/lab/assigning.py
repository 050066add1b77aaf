"""Dialogs for assigning papers and for the lab's review rules."""

from datetime import timedelta

from PySide6.QtWidgets import QCheckBox

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.words import count
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets.basic import button, row
from reprodesk.gui.widgets.dialogs import FormDialog
from reprodesk.gui.widgets.inputs import DayEdit, Ticks
from reprodesk.review.rubric import QUESTIONS, UP_FRONT
from reprodesk.workspace.actions import dual_review, people

_QUICK = 50  # assignments that commit within a frame or two


class AssignDialog(FormDialog):
    def __init__(self, desk: Desk, papers: list[str]) -> None:
        intro = (
            f"Each person rates {'this paper' if len(papers) == 1 else count(len(papers), 'paper')}"
            " without seeing the others’ answers. Colleagues are listed once they open the "
            "workspace, or you add them under Lab > Members."
        )
        super().__init__(desk, "Assign", "Assign", intro)
        self._desk, self._papers = desk, papers
        workspace = desk.session.workspace
        self.reviewers = Ticks("Reviewers", people.members(workspace))
        self.reviewers.setFixedHeight(170)
        self.due = DayEdit("Due", workspace.clock.today() + timedelta(14))
        self.undated = QCheckBox("No due date")
        self.undated.toggled.connect(self.due.setDisabled)
        self.add("Reviewers", self.reviewers)
        self.add("Due", row(self.due, self.undated, None))
        self.reviewers.setFocus()

    def save(self) -> None:
        session, papers, reviewers = self._desk.session, self._papers, self.reviewers.ticked
        if not reviewers:
            raise InputError("Tick at least one reviewer")
        due = None if self.undated.isChecked() else self.due.day

        def assign(progress: Progress = silent) -> None:
            dual_review.assign(
                session.workspace, papers=papers, reviewers=reviewers, due=due, progress=progress
            )

        if len(papers) * len(reviewers) > _QUICK:
            job = session.jobs.in_thread("Assigning", assign)
            self._desk.wait_for(job)
        else:
            assign()


class RulesDialog(FormDialog):
    def __init__(self, desk: Desk) -> None:
        intro = "These hold for everyone. A rating cannot be submitted without a required answer."
        super().__init__(desk, "Review rules", intro=intro)
        self._session, lab = desk.session, desk.session.workspace.lab
        self.blind = QCheckBox("Every paper, not only assigned ones")
        self.blind.setChecked(lab.blind)
        labels = {key: QUESTIONS[key].label for key in UP_FRONT}
        self.required = Ticks("Required questions", labels, lab.required)
        self.required.setFixedHeight(280)
        everything = button("All", lambda: self.required.tick(UP_FRONT), "link")
        nothing = button("None", lambda: self.required.tick(()), "link")
        self.add("Blind review", self.blind)
        self.add("Required", self.required)
        self.form.addRow("", row(everything, nothing, None))

    def save(self) -> None:
        blind, required = self.blind.isChecked(), self.required.ticked
        # Changing who is blind rewrites the row of every rated paper.
        self._session.do_slowly(dual_review.set_rules, blind=blind, required=required)


def assign_selected(desk: Desk) -> None:
    AssignDialog(desk, desk.papers.library.selected()).open()
