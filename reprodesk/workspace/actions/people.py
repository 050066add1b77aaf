"""Reviewers' names."""

from reprodesk.common.errors import InputError
from reprodesk.review.lab import Reviewer
from reprodesk.workspace import profile
from reprodesk.workspace.workspace import Workspace


def set_name(workspace: Workspace, *, name: str) -> None:
    """For this workspace, and for those that this computer joins later."""
    if not (name := " ".join(name.split())):
        raise InputError("Enter a name")
    workspace.my_name = profile.update(name=name).name
    with workspace.edit("Change name", undoable=False) as edit:
        for reviewer in workspace.records(Reviewer):
            if reviewer.id == workspace.me:
                edit.update(reviewer, name=name)


def namesakes(workspace: Workspace) -> list[Reviewer]:
    """Members whom a newcomer may be: the same person on another computer, or imported earlier."""
    name = workspace.my_name.casefold()
    if not name or workspace.has(workspace.me):
        return []
    return [r for r in workspace.records(Reviewer) if r.name.casefold() == name]
