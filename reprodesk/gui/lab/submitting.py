"""Handing in one's rating of a paper."""

from typing import Any

from reprodesk.common.words import shortened
from reprodesk.gui.desk import Desk
from reprodesk.gui.widgets import dialogs
from reprodesk.review.rubric import QUESTIONS
from reprodesk.review.submission import missing
from reprodesk.workspace.actions import dual_review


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
        said = "Others’ answers are now shown" if abstain else "Submitted"
        session.do(dual_review.submit, said, paper=dossier.id, abstain=abstain)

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
        question = f"Submit your rating of “{shortened(dossier.paper.name, 40)}”?"
        dialogs.ask(desk, question, detail, {"Submit": hand_in})
