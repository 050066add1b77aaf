"""Saying that two papers are, or are not, the same."""

from collections.abc import Iterable
from itertools import pairwise, product

from reprodesk.review.paper import Link
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.edit import Target
from reprodesk.workspace.workspace import Workspace


def link_papers(workspace: Workspace, *, pairs: Iterable[tuple[str, str]]) -> None:
    """Show each pair as one paper. Both keep their identifiers, PDFs and answers."""
    apart = {link.id for link in workspace.records(Link) if link.same is False}
    with workspace.edit("Link papers") as edit:
        for one, other in pairs:
            for a, b in product(_versions(workspace, one), _versions(workspace, other)):
                link = Link.between(a, b)
                if (a, b) == (one, other) or link.id in apart:
                    edit.set(Target.of(link), {"same": True})


def keep_apart(workspace: Workspace, *, pairs: Iterable[tuple[str, str]]) -> None:
    """Remember that these are different papers, so that they are not suggested again."""
    with workspace.edit("Mark as different papers") as edit:
        for pair in pairs:
            edit.set(Target.of(Link.between(*pair)), {"same": False})


def unlink_paper(workspace: Workspace, *, paper: str) -> None:
    """Take one version out of its group, even if they share an identifier."""
    others = [id for id in _versions(workspace, paper) if id != paper]
    with workspace.edit("Unlink paper") as edit:
        for other in others:
            edit.set(Target.of(Link.between(paper, other)), {"same": False})
        for pair in pairwise(others):  # it may have been all that held them together
            edit.set(Target.of(Link.between(*pair)), {"same": True})


def _versions(workspace: Workspace, paper: str) -> list[str]:
    return [version.id for version in require(workspace, paper).versions]
