"""What the lab has to tell a reviewer wherever they are: blindness, assignments, conflicts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from reprodesk.common.words import count, day_name
from reprodesk.gui.desk import Desk
from reprodesk.gui.lab.submitting import submit
from reprodesk.review.lab import Assignment
from reprodesk.review.rubric import QUESTIONS
from reprodesk.review.submission import Submission, missing
from reprodesk.workspace import conflicts, inbox
from reprodesk.workspace.workspace import Notice


class Notices(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self._workspace = desk.session.workspace
        self._shown: dict[str, object] = {}
        self._recount = QTimer(self, singleShot=True, interval=300)
        self._recount.timeout.connect(self._count_conflicts)
        self._session.changed.connect(self._changed)
        self._session.paper_changed.connect(self._show_blind)
        desk.page_bar.currentChanged.connect(self._show_blind)
        self._recount.start()
        self._show_blind()
        self._look_for_assignments()

    def _banner(self, key: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        if self._shown.get(key, ("", [])) != (shown := (text, list(answers) if text else [])):
            self._shown[key] = shown
            # Conflicts come and go unasked, and must not move the form or the tabs when they do.
            self._desk.set_banner(key, text, answers, below=key == "conflicts")

    def _changed(self, notice: Notice) -> None:
        self._recount.start()
        if notice.kinds & {Assignment.KIND, Submission.KIND}:
            self._look_for_assignments()

    def _look_for_assignments(self) -> None:
        workspace = self._workspace
        self._session.jobs.in_thread(
            "", lambda _: inbox.unheard(workspace), self._show_assignments, key=inbox
        )

    def _show_assignments(self, new: list[Assignment]) -> None:
        def close() -> None:
            inbox.hear(self._workspace, new)
            self._desk.set_banner("assigned")

        def show() -> None:
            close()
            self._go_to("Work")

        papers = len({assignment.paper for assignment in new})
        text = f"You have been assigned {count(papers, 'paper')} to rate." if new else ""
        self._desk.set_banner("assigned", text, {"Show": show, "Close": close}, below=True)

    def _show_blind(self) -> None:
        desk, dossier = self._desk, self._session.dossier
        if not (dossier and dossier.blind and desk.page_bar.currentIndex() == 0):
            self._banner("blind", "", {})
            return
        text = "Blind review: others’ answers are hidden until you submit."
        if dues := [a.due for a in dossier.mine(Assignment) if a.due]:
            text += f" Due {day_name(min(dues))}."
        if gaps := missing(dossier, self._workspace.lab.required):
            more = f" and {len(gaps) - 3} more" if gaps[3:] else ""
            text += f" Still required: {', '.join(QUESTIONS[k].label for k in gaps[:3])}{more}."
        answers = {"Submit": partial(submit, desk)}
        if not (dossier.mine(Assignment) or dossier.rating.answers):
            answers = {"I will not rate it": partial(submit, desk, abstain=True), **answers}
        self._banner("blind", text, answers)

    def _count_conflicts(self) -> None:
        workspace = self._workspace
        if not self._session.closed:
            self._session.jobs.in_thread(
                "",
                lambda _: len(conflicts.conflicts(workspace)) + len(conflicts.clashes(workspace)),
                self._show_conflicts,
                key=self,
            )

    def _show_conflicts(self, number: int) -> None:
        text = f"{count(number, 'conflict')}: the same thing was changed twice. Nothing is lost."
        review = partial(self._go_to, "Conflicts")
        self._banner("conflicts", text if number else "", {"Review": review})

    def _go_to(self, tab: str) -> None:
        page: Any = self._desk.show_page("Lab")
        page.tabs.tabBar().setFocus()
        page.tabs.reveal(tab)
