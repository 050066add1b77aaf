"""Assignments that this reviewer has yet to hear of."""

from reprodesk.review.lab import Assignment
from reprodesk.workspace.derive import histories
from reprodesk.workspace.workspace import Workspace

_HEARD = "assignments heard of"


def unheard(workspace: Workspace) -> list[Assignment]:
    """Those that a colleague gave, of papers still to be submitted."""
    heard = workspace.local.get(_HEARD, set[str], set())
    waiting = {
        assignment.id: (assignment, dossier)
        for dossier in workspace.dossiers_with(Assignment)
        if not dossier.rating.submitted
        for assignment in dossier.mine(Assignment)
        if assignment.id not in heard
    }
    givers = {id: log[0].author for id, log in histories(workspace.db, waiting).items()}
    return [a for a, d in waiting.values() if d.person(givers.get(a.id, d.me)) != d.me]


def hear(workspace: Workspace, assignments: list[Assignment]) -> None:
    heard = workspace.local.get(_HEARD, set[str], set())
    workspace.local.set(_HEARD, heard | {assignment.id for assignment in assignments})
