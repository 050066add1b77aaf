"""Assigning papers, submitting ratings and settling disagreements."""

from collections.abc import Collection, Iterable
from datetime import date

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.review.lab import Assignment
from reprodesk.review.rating import Consensus
from reprodesk.review.rubric import QUESTIONS, UP_FRONT, Answer
from reprodesk.review.submission import Submission, missing
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.actions.ratings import own_ratings
from reprodesk.workspace.workspace import Workspace


def assign(
    workspace: Workspace,
    *,
    papers: Iterable[str],
    reviewers: Collection[str],
    due: date | None = None,
    progress: Progress = silent,
) -> None:
    """Give each paper to each reviewer. One who has it already gets the new due date."""
    with workspace.edit("Assign", progress=progress) as edit:
        for dossier in workspace.dossiers(papers):
            for reviewer in reviewers:
                existing = dossier.by(reviewer, Assignment)
                for assignment in existing:
                    edit.update(assignment, due=due)
                if not existing:
                    edit.add(Assignment(paper=dossier.id, reviewer=reviewer, due=due))


def unassign(workspace: Workspace, *, paper: str, reviewer: str) -> None:
    with workspace.edit("Remove assignment") as edit:
        for assignment in require(workspace, paper).by(reviewer, Assignment):
            edit.remove(assignment)


def set_rules(workspace: Workspace, *, blind: bool, required: Collection[str]) -> None:
    with workspace.edit("Change the review rules") as edit:
        edit.update(
            workspace.lab, blind=blind, required=tuple(k for k in UP_FRONT if k in required)
        )


def submit(workspace: Workspace, *, paper: str, abstain: bool = False) -> None:
    """Hand in one's rating, and see the others'. What has been seen cannot be undone.

    Someone who was not assigned the paper, such as an adjudicator, may `abstain` from rating it.
    """
    dossier = require(workspace, paper)
    if dossier.rating.submitted:
        return
    if abstain and dossier.mine(Assignment):
        raise InputError("This paper is assigned to you: rate it, or remove the assignment")
    if not abstain:
        if gaps := missing(dossier, workspace.lab.required):
            raise InputError(f"Answer these first: {', '.join(QUESTIONS[k].label for k in gaps)}")
        if not dossier.rating.answers:
            raise InputError("Answer at least one question first")
    with workspace.edit("Submit", undoable=False) as edit:
        edit.update(own_ratings(dossier)[0], submitted=True)
        edit.add(
            Submission(paper=dossier.id, reviewer=workspace.me, answers=dossier.rating.answers)
        )


def agree(workspace: Workspace, *, paper: str, question: str, answer: Answer | None) -> None:
    """Record the lab's answer, or reopen the question with None. The reviewers' own stay."""
    dossier = require(workspace, paper)
    if dossier.blind:
        raise InputError("Submit your own rating of this paper first")
    with workspace.edit("Settle a disagreement") as edit:
        edit.put(dossier.all(Consensus) or [dossier.consensus], "answers", question, answer)
