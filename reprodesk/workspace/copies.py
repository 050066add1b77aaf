"""Sending a copy: whole, as a blind packet for one reviewer, or anonymous."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.review.attempt import FrozenForecast
from reprodesk.review.checklist import LabChecklist
from reprodesk.review.finding import Finding
from reprodesk.review.lab import Assignment, Lab, Reviewer
from reprodesk.review.paper import Link, Paper, Purge
from reprodesk.review.record import Record, new_id
from reprodesk.workspace import anonymous, log, merge, shared_file
from reprodesk.workspace.actions.people import identities
from reprodesk.workspace.changes import Change, to_json
from reprodesk.workspace.derive import decode
from reprodesk.workspace.workspace import Workspace

# A copy's id says what it is. A record would not do: it would merge back into the lab's file.
_FOR, _ANONYMOUS = "-for-", "-anonymous"
#: All that a packet holds of other people's work, so that a new kind is withheld until named here.
_COMMON = {kind.KIND for kind in (Paper, Link, Purge, Reviewer, Lab, LabChecklist, Assignment)}
#: Even a reviewer's own may have been made from a colleague's answers, or from the lab's model.
_DERIVED = {FrozenForecast.KIND, Finding.KIND}


def write_whole(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    """Everything, with its history: the same workspace, as in the shared file."""
    _check_target(workspace, path)
    with files.replacing(path) as sibling:
        shared_file.snapshot(workspace.database, sibling, workspace.replica.workspace)
        progress(1, 1, "Writing the copy")  # a cancelled copy never takes the name


def write_packet(
    workspace: Workspace, path: Path, reviewer: str, progress: Progress = silent
) -> None:
    """The papers and one reviewer's own work. Changes keep their ids, so that it merges back."""
    _check_target(workspace, path)
    theirs = {identity.id for identity in identities(workspace, reviewer)}
    if not theirs:
        raise InputError("Choose a member of the lab")
    allowed = _packet_filter(workspace, theirs)
    changes = list(filter(allowed, log.read(workspace.db)))
    partial = {c.batch for c in log.read(workspace.db, "kind != 'paper'") if not allowed(c)}
    named = (_trimmed(c) if c.batch in partial else c for c in changes)
    shared_file.write(path, f"{new_id()}{_FOR}{reviewer}", _counted(named, len(changes), progress))


def write_anonymous(workspace: Workspace, path: Path, progress: Progress = silent) -> None:
    """What the sender can see today, under new ids, without names, history or the trash."""
    _check_target(workspace, path)
    changes = _counted(anonymous.changes(workspace), log.last_seq(workspace.db), progress)
    shared_file.write(path, f"{new_id()}{_ANONYMOUS}", changes)


def addressee(workspace: Workspace) -> str:
    """If this is a blind packet, the id of the reviewer whom it is for."""
    reviewer = workspace.replica.workspace.partition(_FOR)[2]
    return reviewer if reviewer in workspace.names else ""


def is_anonymous(workspace_id: str) -> bool:
    return workspace_id.endswith(_ANONYMOUS)


def _packet_filter(workspace: Workspace, theirs: set[str]) -> Callable[[Change], bool]:
    """It judges whole records, removed ones too, so that undone changes go with them."""
    query = "SELECT kind, data FROM records WHERE reviewer = ?"
    rows = (row for id in theirs for row in workspace.db.execute(query, [id]))
    records = [r for r in decode(rows) if not (r.opinion and r.KIND in _DERIVED)]
    dossiers = {v.id: d for d in workspace.dossiers({r.paper for r in records}) for v in d.versions}

    def sender_sees(record: Record) -> bool:  # or making a packet would be a way to look
        return dossiers[record.paper].may_see(record) if record.paper in dossiers else False

    own = {(r.KIND, r.id) for r in records if sender_sees(r)}

    def allowed(change: Change) -> bool:
        if change.kind == Lab.KIND:
            return "model" not in change.values
        return change.kind in _COMMON or (
            change.reviewer in theirs and (change.kind, change.entity) in own
        )

    return allowed


def _trimmed(change: Change) -> Change:
    """For a change that was made together with something withheld.

    The action's name describes both, and an imported row's fingerprint covers its answers.
    """
    values = change.values
    if change.kind == Paper.KIND:
        values.pop("origin", None)
    return change._replace(action="Edit", fields=to_json(values))


def _counted(changes: Iterable[Change], total: int, progress: Progress) -> Iterator[Change]:
    for done, change in enumerate(changes):
        if done % 1000 == 0:
            progress(done, total, "Writing the copy")
        yield change


def _check_target(workspace: Workspace, path: Path) -> None:
    if path.resolve() == workspace.path or (
        path.exists() and workspace.path.exists() and path.samefile(workspace.path)
    ):
        raise InputError(f"{path.name} is the open workspace. Give the copy another name")
    if not path.exists():
        return
    if shared_file.peek(path).workspace != workspace.replica.workspace:
        raise InputError(f"{path.name} is another workspace. Give the copy another name")
    with shared_file.read(path) as earlier:  # it may have come back with a colleague's work
        merge.attach(workspace, earlier)
        if earlier.count(f"{merge.UNKNOWN} AND NOT ({merge.PURGED})"):
            raise InputError(f"{path.name} has work that this workspace lacks. Merge it first")
