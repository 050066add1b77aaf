"""Who is in the lab, and who is who."""

from reprodesk.common.errors import InputError
from reprodesk.review.lab import Assignment, Reviewer
from reprodesk.workspace import profile
from reprodesk.workspace.workspace import Workspace


def set_name(workspace: Workspace, *, name: str) -> None:
    """For this workspace, and for those that this computer joins later."""
    name = _tidy(name)
    workspace.my_name = profile.update(name=name).name
    with workspace.edit("Change name", undoable=False) as edit:
        for reviewer in identities(workspace, workspace.me):
            edit.update(reviewer, name=name)


def identities(workspace: Workspace, reviewer: str) -> list[Reviewer]:
    """All of one person's records, oldest first."""
    people = workspace.people
    person = people.get(reviewer, reviewer)
    return [r for r in workspace.records(Reviewer) if people.get(r.id, r.id) == person]


def members(workspace: Workspace, *, former: bool = False) -> dict[str, str]:
    """Each person's name, once, by their main id. A newcomer is among them."""
    people, names = workspace.people, workspace.names
    gone = set() if former else departed(workspace)
    found = {people.get(id, id): name for id, name in names.items()}
    found.setdefault(workspace.me, workspace.my_name or "You")
    return {id: name for id, name in found.items() if id not in gone}


def departed(workspace: Workspace) -> set[str]:
    people = workspace.people
    return {people.get(r.id, r.id) for r in workspace.records(Reviewer) if r.left}


def namesakes(workspace: Workspace) -> list[Reviewer]:
    """Members whom a newcomer may be: the same person on another computer, or imported earlier."""
    name, people = workspace.my_name.casefold(), workspace.people
    if not name or _named(workspace):
        return []
    alike = [r for r in workspace.records(Reviewer) if r.name.casefold() == name]
    return list({people.get(r.id, r.id): r for r in alike}.values())


def _named(workspace: Workspace) -> bool:
    """A command can make someone a member before the window has asked their name."""
    return any(reviewer.name for reviewer in identities(workspace, workspace.me))


def sign(workspace: Workspace) -> None:
    """Put this user's name to work that they did before giving it."""
    if workspace.my_name and workspace.has(workspace.me) and not _named(workspace):
        set_name(workspace, name=workspace.my_name)


def introduce(workspace: Workspace) -> None:
    """List a newcomer among their colleagues, so that they can be assigned papers."""
    if not workspace.has(workspace.me) and workspace.my_name and workspace.names:
        with workspace.edit("Join", undoable=False) as edit:
            edit.add(Reviewer(id=workspace.me, name=workspace.my_name))


def join_as(workspace: Workspace, *, reviewer: str) -> None:
    """A newcomer says which member they are."""
    newcomer = workspace.me
    workspace.become(reviewer)
    # On record, so that a copy or a restored backup on this computer knows them too.
    with workspace.edit("Join from another computer", undoable=False) as edit:
        edit.add(Reviewer(id=newcomer, name=workspace.my_name, same_as=reviewer))


def add_member(workspace: Workspace, *, name: str) -> Reviewer:
    """Someone who has yet to open the workspace, so that papers can be assigned to them."""
    with workspace.edit("Add member", undoable=False) as edit:
        return edit.add(Reviewer(name=_tidy(name)))


def unite(workspace: Workspace, *, one: str, other: str) -> None:
    """Count two members as one person. Nothing that either recorded is rewritten."""
    ones, others = identities(workspace, one), identities(workspace, other)
    if ones == others:
        raise InputError("Choose two different members")
    with workspace.edit("Count as one person") as edit:
        if not (ones and others):
            edit.add(
                Reviewer(id=workspace.me, name=workspace.my_name, same_as=(ones or others)[0].id)
            )
        else:
            for reviewer in others:
                edit.update(reviewer, same_as=ones[0].id)


def separate(workspace: Workspace, *, reviewer: str) -> None:
    """Count each of a person's ids as a person again."""
    with workspace.edit("Count as separate people") as edit:
        for identity in identities(workspace, reviewer):
            edit.update(identity, same_as="")


def leave(workspace: Workspace, *, reviewer: str, successor: str = "") -> None:
    """Their work stays. Unsubmitted assignments pass to `successor`, or lapse."""
    with workspace.edit("Mark as left") as edit:
        for identity in identities(workspace, reviewer):
            edit.update(identity, left=True)
        for dossier in workspace.dossiers_with(Assignment):
            theirs = dossier.by(reviewer, Assignment)
            if theirs and not dossier.submitted.get(dossier.person(reviewer)):
                for assignment in theirs:
                    edit.remove(assignment)
                if successor and not dossier.by(successor, Assignment):
                    edit.add(Assignment(paper=dossier.id, reviewer=successor, due=theirs[0].due))


def rejoin(workspace: Workspace, *, reviewer: str) -> None:
    with workspace.edit("Mark as back") as edit:
        for identity in identities(workspace, reviewer):
            edit.update(identity, left=False)


def _tidy(name: str) -> str:
    if not (name := " ".join(name.split())):
        raise InputError("Enter a name")
    return name
