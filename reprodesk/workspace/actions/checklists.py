"""Answering a checklist."""

from collections.abc import Iterable

from reprodesk.review.checklist import Checklist, ChecklistAnswers, Verdict, bundled_checklists
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace


def available(workspace: Workspace) -> dict[str, Checklist]:
    """By key."""
    return bundled_checklists()


def judge(
    workspace: Workspace,
    *,
    paper: str,
    checklist: Checklist,
    items: Iterable[str],
    verdict: Verdict | None,
) -> None:
    """Give one verdict to an item or to all of a criterion's, or take it back with None."""
    records = _own(workspace, paper, checklist)
    with workspace.edit("Answer checklist") as edit:
        for item in items:
            edit.put(records, "verdicts", item, verdict)
            edit.put(records, "versions", item, verdict and checklist.version)


def note_item(
    workspace: Workspace,
    *,
    paper: str,
    checklist: Checklist,
    item: str,
    note: str | None = None,
    page: str | None = None,
) -> None:
    """None leaves the note or the page as it is."""
    records = _own(workspace, paper, checklist)
    with workspace.edit("Note on checklist") as edit:
        for name, text in (("notes", note), ("pages", page)):
            if text is not None:
                edit.put(records, name, item, text)


def _own(workspace: Workspace, paper: str, checklist: Checklist) -> list[ChecklistAnswers]:
    dossier = require(workspace, paper)
    records = [a for a in dossier.mine(ChecklistAnswers) if a.checklist == checklist.key]
    return records or [dossier.checklist(checklist.key)]
