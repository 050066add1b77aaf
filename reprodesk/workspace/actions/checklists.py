"""A lab's checklists, and answering them."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from reprodesk.common.errors import InputError
from reprodesk.review.checklist import (
    MAX_BYTES,
    Checklist,
    ChecklistAnswers,
    LabChecklist,
    Verdict,
    bundled_checklists,
    parse_checklist,
)
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.reader import Reader
from reprodesk.workspace.workspace import Workspace


def available(workspace: Reader) -> dict[str, Checklist]:
    """The latest version of each, by key."""
    return {key: versions[-1] for key, versions in editions(workspace).items()}


def editions(workspace: Reader) -> dict[str, list[Checklist]]:
    """Every version of each, oldest first."""
    own: dict[str, list[Checklist]] = {}
    for record in workspace.records(LabChecklist):
        if (checklist := _parsed(record.content)) and checklist.key not in bundled_checklists():
            own.setdefault(checklist.key, []).append(checklist)
    bundled = {key: [checklist] for key, checklist in bundled_checklists().items()}
    return bundled | {key: sorted(found, key=lambda c: c.version) for key, found in own.items()}


def add_checklist(workspace: Workspace, *, path: Path) -> Checklist:
    """Add a lab's checklist, or a new version of one. Adding the same again changes nothing."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    checklist, known = parse_checklist(content, path.name), editions(workspace)
    earlier = known.pop(checklist.key, [])
    if earlier and checklist == earlier[-1]:
        return checklist
    if checklist.key in bundled_checklists():
        raise InputError(f"{path.name}: the key {checklist.key!r} is taken; choose another")
    if earlier and checklist.version <= earlier[-1].version:
        raise InputError(
            f"{path.name}: the workspace has version {earlier[-1].version} of this checklist; "
            f"to change it, set version = {earlier[-1].version + 1}"
        )
    owners = dict.fromkeys(QUESTIONS, "the rubric")
    owners |= {i.key: other.title for all_ in known.values() for other in all_ for i in other.items}
    own = {item.key for item in checklist.items}
    for item in checklist.items:
        place = f"{path.name}, item {item.key!r}"
        if item.key in owners:
            raise InputError(f"{place}: {owners[item.key]} has that key too; choose another")
        if unknown := [key for key in item.related if key not in owners and key not in own]:
            raise InputError(f"{place}: the related key {unknown[0]!r} is no question or item")
    with workspace.edit("Add checklist") as edit:
        edit.add(LabChecklist(reviewer=workspace.me, content=content.decode("utf-8-sig")))
    return checklist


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


@lru_cache(64)
def _parsed(content: str) -> Checklist | None:
    try:
        return parse_checklist(content, "")
    except InputError:  # a colleague's broken checklist must not stop everyone's work
        return None
