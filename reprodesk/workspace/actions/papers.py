"""Adding, editing, tagging and removing papers."""

from collections.abc import Iterable
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.review.dossier import Dossier
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.paper import Paper, Purge
from reprodesk.workspace.changes import EXISTS
from reprodesk.workspace.edit import Target
from reprodesk.workspace.overview import others_work
from reprodesk.workspace.workspace import Workspace


def require(workspace: Workspace, paper: str) -> Dossier:
    dossier = workspace.dossier(paper)
    if dossier is None:
        raise InputError("That paper is no longer in the workspace")
    return dossier


def add_paper(workspace: Workspace, **details: Any) -> Paper:
    """`details` are fields of `Paper`."""
    paper = Paper(**_tidy(details))
    if not (paper.title or paper.doi or paper.arxiv):
        raise InputError("Give the paper a title, a DOI or an arXiv id")
    with workspace.edit("Add paper") as edit:
        return edit.add(paper)


def edit_paper(workspace: Workspace, *, paper: Paper, **details: Any) -> None:
    """Change the details that differ from `paper`, which is what the user was shown."""
    changed = {name: v for name, v in _tidy(details).items() if v != getattr(paper, name)}
    main, *duplicates = require(workspace, paper.id).versions
    with workspace.edit("Edit paper") as edit:
        edit.update(main, **changed)
        for other in duplicates:  # or a cleared field would be filled in again from them
            edit.update(other, **{n: v for n, v in changed.items() if not v or n == "tags"})


def tag_papers(
    workspace: Workspace, *, papers: Iterable[str], tag: str, remove: bool = False
) -> None:
    with workspace.edit("Remove tag" if remove else "Add tag") as edit:
        for dossier in workspace.dossiers(papers):
            for paper in dossier.versions:
                kept = (
                    [other for other in paper.tags if other != tag]
                    if remove
                    else [*paper.tags, tag]
                )
                edit.update(paper, **_tidy({"tags": kept}))


def trash_papers(workspace: Workspace, *, papers: Iterable[str]) -> None:
    with workspace.edit("Move to trash") as edit:
        for dossier in workspace.dossiers(papers):
            for paper in dossier.versions:
                seen = others_work(workspace, paper.id, workspace.me)
                edit.set(Target.of(paper), {"trashed_by": workspace.me, "trashed_seen": seen})


def restore_papers(workspace: Workspace, *, papers: Iterable[str]) -> None:
    with workspace.edit("Restore") as edit:
        for dossier in workspace.dossiers(papers):
            for paper in dossier.versions:
                edit.set(Target.of(paper), {EXISTS: True, "trashed_by": None, "trashed_seen": None})


def purge_papers(workspace: Workspace, *, papers: Iterable[str]) -> None:
    """Delete permanently, for everyone. The next sync clears the files and backups."""
    with workspace.edit("Delete permanently", undoable=False) as edit:
        for dossier in workspace.dossiers(papers):
            for paper in dossier.versions:
                edit.add(Purge(paper=paper.id))


def _tidy(details: dict[str, Any]) -> dict[str, Any]:
    tidy = {n: " ".join(v.split()) if n in ("title", "venue") else v for n, v in details.items()}
    for name in ("authors", "tags"):
        if name in tidy:
            parts = [part.strip() for part in tidy[name] if part.strip()]
            tidy[name] = tuple(dict.fromkeys(parts) if name == "tags" else parts)
    for name, normal, words in (
        ("doi", normal_doi, "a DOI"),
        ("arxiv", normal_arxiv, "an arXiv id"),
    ):
        if name in tidy:
            text = tidy[name].strip()
            tidy[name] = normal(text)
            if text and not tidy[name]:
                raise InputError(f"{text!r} is not {words}")
    return tidy
