"""Deciding on papers, and recording their links."""

from collections.abc import Iterable

from reprodesk.review.shortlist import ArtifactLink, Choice, Decision, Status, web_address
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace


def decide(workspace: Workspace, *, papers: Iterable[str], choice: Choice | None) -> None:
    _change_decisions(workspace, papers, "Decide", choice=choice)


def give_reason(workspace: Workspace, *, paper: str, reason: str) -> None:
    _change_decisions(workspace, [paper], "Give a reason", reason=reason)


def set_link(workspace: Workspace, *, paper: str, artifact: str, url: str) -> None:
    """`artifact` is "code" or "data". Nothing is fetched."""
    url = web_address(url) if url.strip() else ""
    dossier = require(workspace, paper)
    with workspace.edit("Edit link") as edit:
        for link in ArtifactLink.stored(dossier, artifact) or [ArtifactLink.of(dossier, artifact)]:
            edit.update(link, url=url)


def mark_links(
    workspace: Workspace, *, found: Iterable[tuple[ArtifactLink, Status | None]]
) -> None:
    """Record what a check, or a person, found at each link's address."""
    with workspace.edit("Mark links") as edit:
        for link, status in found:
            day = workspace.clock.today() if status else None
            edit.update(link, found=status, found_at=link.url if status else "", found_on=day)


def _change_decisions(
    workspace: Workspace, papers: Iterable[str], action: str, **fields: object
) -> None:
    with workspace.edit(action) as edit:
        for dossier in workspace.dossiers(papers):
            for decision in dossier.all(Decision) or [Decision.of(dossier)]:
                edit.update(decision, **fields)
