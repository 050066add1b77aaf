"""Which file is a paper's PDF."""

from reprodesk.review.paper import Paper
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace

_FILLED = ("title", "authors", "year", "venue")


def link_pdf(
    workspace: Workspace, *, paper: str, pdf_path: str, pdf_hash: str, read: Paper | None = None
) -> None:
    """Link a stored file. The details `read` from it fill gaps, and replace nothing."""
    known = require(workspace, paper).paper
    gaps = {n: getattr(read, n) for n in _FILLED if read and not getattr(known, n)}
    with workspace.edit("Link PDF") as edit:
        edit.update(_version(workspace, paper), pdf_path=pdf_path, pdf_hash=pdf_hash, **gaps)


def unlink_pdf(workspace: Workspace, *, paper: str) -> None:
    """The file stays, so that this can be undone."""
    with workspace.edit("Unlink PDF") as edit:
        edit.update(_version(workspace, paper), pdf_path="", pdf_hash="")


def follow_pdf(workspace: Workspace, *, paper: Paper, pdf_path: str) -> None:
    """Record where a moved file was found. Nobody asked for this, so it is no step to undo."""
    now = _version(workspace, paper.id)
    if (now.pdf_path, now.pdf_hash) == (paper.pdf_path, paper.pdf_hash):
        with workspace.edit("Follow moved PDF", undoable=False) as edit:
            edit.update(now, pdf_path=pdf_path)


def _version(workspace: Workspace, paper: str) -> Paper:
    """Each of a group's duplicates keeps its own PDF."""
    return next(version for version in require(workspace, paper).versions if version.id == paper)
