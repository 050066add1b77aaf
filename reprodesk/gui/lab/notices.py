"""What the lab has to tell a reviewer wherever they are: blindness, conflicts, and who they are."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer

from reprodesk.common.words import count, day_name
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.review.lab import Assignment
from reprodesk.review.rubric import QUESTIONS
from reprodesk.review.submission import missing
from reprodesk.workspace import conflicts, copies
from reprodesk.workspace.actions import dual_review, people
from reprodesk.workspace.errors import StorageError
from reprodesk.workspace.workspace import Notice, Workspace

_ASKED = "identity asked"


class Notices(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self._workspace = desk.session.workspace
        self._shown: dict[str, object] = {}
        self._asking = False
        if not self._workspace.listeners:  # closed as soon as it was opened
            return
        self._recount = QTimer(self, singleShot=True, interval=300)
        self._recount.timeout.connect(self._count_conflicts)
        self._session.changed.connect(self._changed)
        self._session.paper_changed.connect(self._show_blind)
        self._session.syncing.synced.connect(self._synced)
        desk.page_bar.currentChanged.connect(self._show_blind)
        self._recount.start()
        self._show_blind()
        self._ask_who()

    def _banner(self, key: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        if self._shown.get(key, ("", [])) != (shown := (text, list(answers) if text else [])):
            self._shown[key] = shown
            self._desk.set_banner(key, text, answers)

    def _changed(self, notice: Notice) -> None:
        self._recount.start()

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
        if workspace.listeners:
            self._session.jobs.in_thread(
                "",
                lambda _: len(conflicts.conflicts(workspace)) + len(conflicts.clashes(workspace)),
                self._show_conflicts,
                key=self,
            )

    def _show_conflicts(self, number: int) -> None:
        def review() -> None:
            page: Any = self._desk.show_page("Lab")
            page.tabs.reveal("Conflicts")

        text = f"{count(number, 'conflict')}: the same thing was changed twice. Nothing is lost."
        self._banner("conflicts", text if number else "", {"Review": review})

    def _synced(self) -> None:
        """Only now are all the members known, of whom a newcomer may be one."""
        self._ask_who()
        workspace = self._workspace
        if workspace.has(workspace.me) or (self._asking and not workspace.local.get(_ASKED, bool)):
            return
        # Looking at an anonymous copy, or at someone's packet, must leave no name in it.
        if not (copies.is_anonymous(workspace.replica.workspace) or copies.addressee(workspace)):
            with suppress(StorageError):  # nobody asked for it, and the next sync tries again
                people.introduce(workspace)

    def _ask_who(self) -> None:
        workspace = self._workspace
        if workspace.local.get(_ASKED, bool):
            people.sign(workspace)
            return
        if self._asking:
            return
        addressee, names = copies.addressee(workspace), workspace.names
        if addressee and workspace.people.get(addressee, addressee) != workspace.me:
            # Not recorded as the same person: whoever opened it may be its sender.
            question = f"This is a blind packet for {names[addressee]}."
            detail = "Work under that name, so that your answers count as theirs when it is merged?"
            answers: dict[str, Callable[[], object]] = {
                f"Work as {names[addressee]}": partial(self._become, Workspace.become, addressee)
            }
            decline = "Stay as myself"
        elif alike := people.namesakes(workspace):
            question = f"This workspace already has a {workspace.my_name}. Is that you?"
            detail = "If so, your work on this computer counts as the same person’s."
            answers = {
                f"I am {names[r.id]}": partial(self._become, people.join_as, r.id)
                for r in alike[:4]
            }
            decline = "I am someone else"
        else:
            people.sign(workspace)
            return
        self._asking = True
        answers[decline] = partial(workspace.local.set, _ASKED, True)
        dialogs.ask(self._desk, question, detail, answers, cancel="Ask next time")

    def _become(self, action: Callable[..., None], reviewer: str) -> None:
        session, workspace = self._session, self._workspace

        def became(_: None) -> None:
            session.select(session.dossier.id if session.dossier else None)
            session.changed.emit(Notice(frozenset(), frozenset({"lab", "reviewer"})))

        # Every row of the list is worked out again, for the new pair of eyes.
        self._desk.wait_for(
            session.jobs.in_thread(
                "Joining", lambda _: action(workspace, reviewer=reviewer), became
            )
        )


def submit(desk: Desk, *, abstain: bool = False) -> None:
    session, dossier = desk.session, desk.session.dossier
    if dossier is None:
        return
    if focused := desk.focusWidget():  # an answer that is being typed is saved on leaving it
        focused.clearFocus()
        focused.setFocus()
    dossier = session.dossier or dossier
    gaps = [] if abstain else missing(dossier, session.workspace.lab.required)

    def hand_in() -> None:
        session.do(dual_review.submit, paper=dossier.id, abstain=abstain)
        if session.dossier and session.dossier.rating.submitted:
            session.said.emit("Others’ answers are now shown" if abstain else "Submitted")

    if dossier.rating.submitted:
        session.said.emit("You have already submitted this paper")
    elif gaps:
        desk.show_page("Papers")
        form: Any = desk.papers.forms.reveal("Annotate")
        form.focus(gaps[0])
        session.said.emit(f"Answer these first: {', '.join(QUESTIONS[k].label for k in gaps)}")
    elif not (abstain or dossier.rating.answers):
        session.said.emit("Answer at least one question first")
    elif abstain:
        detail = "Any answers that you give it later will not count towards agreement."
        dialogs.ask(desk, "See the others’ answers without rating?", detail, {"Show them": hand_in})
    else:
        detail = (
            "You will see the others’ answers. Agreement is measured on yours as they are now, "
            "so this cannot be undone."
        )
        box = dialogs.ask(desk, "Submit your rating?", detail, {"Submit": hand_in})
        next(button for button in box.buttons() if button.text() == "Submit").setFocus()
