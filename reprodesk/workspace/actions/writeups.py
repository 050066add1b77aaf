"""Writing a report's prose, and adding its images and links."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from reprodesk.common.errors import InputError
from reprodesk.review.writeup import (
    MAX_IMAGES,
    Cover,
    Illustration,
    Repository,
    Section,
    is_web_address,
)
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.reader import Reader
from reprodesk.workspace.workspace import Workspace

Part = TypeVar("Part", Section, Illustration, Repository)
_NOUNS = {Section: "section", Illustration: "image", Repository: "link"}


def save_part(workspace: Workspace, *, paper: str, part: Part, **fields: Any) -> Part:
    """Store a new part of the write-up, or changes to the stored one with its id."""
    dossier = require(workspace, paper)
    stored = next((other for other in dossier.all(type(part)) if other.id == part.id), None)
    whole = replace(stored or part, **fields)
    if isinstance(whole, Repository) and not is_web_address(whole.url):
        raise InputError("Give a web address that starts with https://, without a password in it")
    adds_image = isinstance(whole, Illustration) and not stored
    if adds_image and len(dossier.all(Illustration)) >= MAX_IMAGES:
        raise InputError(f"This paper is at the limit of {MAX_IMAGES} images")
    with workspace.edit(f"{'Edit' if stored else 'Add'} {_NOUNS[type(part)]}") as edit:
        if stored:
            return edit.update(stored, **fields)
        # One that was removed while it was being written comes back under its own name.
        fields |= {"paper": part.paper or dossier.id, "reviewer": part.reviewer or workspace.me}
        return edit.add(replace(part, **fields))


def remove_part(workspace: Workspace, *, part: Section | Illustration | Repository) -> None:
    with workspace.edit(f"Remove {_NOUNS[type(part)]}") as edit:
        edit.remove(part)


def cover_for(workspace: Reader, papers: Sequence[str], *, nearest: bool = False) -> Cover:
    """One's own for exactly these papers or, with `nearest`, for the most of them that has one."""
    blank = Cover.blank(workspace.me, papers)
    if blank.paper:
        dossier = workspace.dossier(blank.paper)
        return next(iter(dossier.mine(Cover) if dossier else ()), blank)
    own = [cover for cover in workspace.records(Cover) if cover.reviewer == workspace.me]
    if exact := next((cover for cover in own if cover.id == blank.id), None):
        return exact
    chosen = set(papers)
    fewer = [cover for cover in own if nearest and chosen > {*cover.papers}]
    return max(fewer, key=lambda cover: len(cover.papers), default=blank)


def save_cover(
    workspace: Workspace,
    *,
    papers: Sequence[str],
    title: str = "",
    introduction: str = "",
    conclusions: str = "",
) -> None:
    cover = cover_for(workspace, papers)
    texts = {"title": title, "introduction": introduction, "conclusions": conclusions}
    if any(texts.values()) or cover.papers:
        with workspace.edit("Edit report") as edit:
            edit.update(cover, papers=tuple(sorted(papers)), **texts)
