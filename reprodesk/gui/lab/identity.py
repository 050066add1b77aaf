"""Who the person at this computer is to a workspace: a newcomer, a member, or an addressee."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject

from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.workspace import copies
from reprodesk.workspace.actions import people
from reprodesk.workspace.errors import StorageError
from reprodesk.workspace.workspace import Notice, Workspace

_ASKED = "identity asked"


class Identity(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self._workspace = desk.session.workspace
        self._asking = False
        self._session.syncing.synced.connect(self._synced)
        self._ask_who()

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
        addressee, alike = copies.addressee(workspace), people.namesakes(workspace)
        names = workspace.names  # last, since the sync on opening may be adding members
        if addressee and workspace.people.get(addressee, addressee) != workspace.me:
            # Not recorded as the same person: whoever opened it may be its sender.
            question = f"This is a blind packet for {names[addressee]}."
            detail = "Work under that name, so that your answers count as theirs when it is merged?"
            answers: dict[str, Callable[[], object]] = {
                f"Work as {names[addressee]}": partial(self._become, Workspace.become, addressee)
            }
            decline = "Stay as myself"
        elif alike:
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
