"""Creating and opening workspaces."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.clock import Clock
from reprodesk.common.progress import Progress, silent
from reprodesk.review.record import new_id
from reprodesk.workspace import backups, migrations, replica, shared_file, sync, upgrade
from reprodesk.workspace.errors import RefusedFile, UpgradeNeeded
from reprodesk.workspace.replica import Replica
from reprodesk.workspace.workspace import Workspace


def create(path: Path, *, clock: Clock | None = None) -> Workspace:
    workspace = Workspace(replica.create(new_id(), path.resolve(), founder=True), clock or Clock())
    try:
        sync.write_anew(workspace)
    except BaseException:
        workspace.close()
        workspace.replica.forget()
        raise
    return workspace


def load(path: Path, *, clock: Clock | None = None, may_upgrade: bool = False) -> Workspace:
    """Open this computer's replica of a file, quickly and without syncing.

    A file that was opened before and is now missing or damaged still opens, with the local work
    in it; `sync` then says what is wrong.
    """
    path = path.resolve()
    bound = [known for known in replica.known() if known.path == path]
    try:
        header = files.patiently(lambda: shared_file.peek(path))
    except (OSError, RefusedFile):
        if not bound:
            raise
        return Workspace(upgrade.current(bound[0]), clock or Clock())
    mine = next((known for known in bound if known.workspace == header.workspace), None)
    outdated = header.version < migrations.current()
    if outdated and not may_upgrade:
        raise UpgradeNeeded(path.name, upgrade.other_members(path, mine))
    if mine is None:
        mine = replica.create(header.workspace, path, founder=False)
    workspace = Workspace(upgrade.current(mine), clock or Clock())
    if outdated:
        upgrade.shared(workspace)
    return workspace


@contextmanager
def opened(
    path: Path, *, may_create: bool = False, progress: Progress = silent
) -> Iterator[Workspace]:
    """For commands and scripts: up to date on entry, and saved to the file on leaving."""
    workspace = create(path) if may_create and not path.exists() else load(path)
    try:
        sync.sync(workspace, progress=progress)
        yield workspace
        sync.sync(workspace, progress=progress)
    finally:
        workspace.close()


def known_elsewhere(path: Path) -> Replica | None:
    """The replica of the same workspace at another path, if this path is new: moved, or a copy?"""
    path = path.resolve()
    try:
        workspace = shared_file.peek(path).workspace
    except (OSError, RefusedFile):
        return None
    same = [known for known in replica.known() if known.workspace == workspace]
    return None if any(known.path == path for known in same) else next(iter(same), None)


def moved(known: Replica, path: Path) -> None:
    """Publish to the new path from now on, unsynced work included."""
    known.rebound(file=str(path.resolve()))


def separate(path: Path) -> None:
    """Give a copy an id of its own, so that it never syncs with the original."""
    backups.restore(path, path)
