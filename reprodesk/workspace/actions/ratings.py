"""Answering the rubric."""

from collections.abc import Mapping

from reprodesk.review.dossier import Dossier
from reprodesk.review.rating import Rating, Reading
from reprodesk.review.rubric import QUESTIONS, Answer
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace


def own_ratings(dossier: Dossier) -> list[Rating]:
    """The records to write to, for `Edit.put`."""
    return dossier.mine(Rating) or [dossier.rating]


def answer(
    workspace: Workspace,
    *,
    paper: str,
    answers: Mapping[str, Answer | None],
    suggested: bool = False,
) -> None:
    """Give answers, or take one back with None. Suggested ones never replace a person's."""
    dossier = require(workspace, paper)
    ratings, given = own_ratings(dossier), dossier.rating.answers
    action = "Accept suggestions" if suggested else "Answer questions"
    if len(answers) == 1:
        action = f"{'Accept' if suggested else 'Answer'} {QUESTIONS[next(iter(answers))].label}"
    with workspace.edit(action) as edit:
        for key, value in answers.items():
            if value != given.get(key) and not (suggested and key in given):
                edit.put(ratings, "answers", key, value)
                edit.put(ratings, "suggested", key, suggested or None)


def note_answer(workspace: Workspace, *, paper: str, question: str, note: str) -> None:
    with workspace.edit(f"Note on {QUESTIONS[question].label}") as edit:
        edit.put(own_ratings(require(workspace, paper)), "notes", question, note)


def log_reading(workspace: Workspace, *, paper: str) -> None:
    with workspace.edit("Log a reading") as edit:
        edit.add(Reading(paper=paper, reviewer=workspace.me, day=workspace.clock.today()))
