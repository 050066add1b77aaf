"""Attaching passages to answers and checklist items."""

from collections.abc import Iterable
from dataclasses import replace

from reprodesk.review.evidence import Evidence
from reprodesk.review.record import new_id
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace


def attach_evidence(
    workspace: Workspace,
    *,
    paper: str,
    passages: Iterable[Evidence],
    target: str,
    checklist: str = "",
) -> int:
    """Give passages, new or given elsewhere, for a target. Returns how many it did not have."""
    dossier = require(workspace, paper)
    had = {e.passage for e in dossier.mine(Evidence) if e.supports(target, checklist)}
    new = {e.passage: e for e in passages if e.passage not in had}
    with workspace.edit("Attach evidence") as edit:
        for passage in new.values():
            owned = replace(passage, id=new_id(), paper=dossier.id, reviewer=workspace.me)
            edit.add(replace(owned, target=target, checklist=checklist))
    return len(new)


def remove_evidence(workspace: Workspace, *, evidence: Evidence) -> None:
    with workspace.edit("Remove evidence") as edit:
        edit.remove(evidence)
