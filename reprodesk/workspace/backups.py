"""Automatic backups, kept beside the replica. Each is a whole workspace file."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from reprodesk.common import files
from reprodesk.review.record import new_id
from reprodesk.workspace import grouping, log, shared_file
from reprodesk.workspace.workspace import Workspace

KEEP = 10  # of each reason


def existing(workspace: Workspace) -> list[Path]:
    """Newest first."""
    return sorted((workspace.replica.folder / "backups").glob("*.sqlite"), reverse=True)


def take(workspace: Workspace, reason: str) -> Path:
    folder = workspace.replica.folder / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"{workspace.clock.now().astimezone():%Y-%m-%d %H.%M.%S} {reason}.sqlite"
    with files.replacing(path) as sibling:
        shared_file.snapshot(workspace.database, sibling, workspace.replica.workspace)
    for old in [p for p in existing(workspace) if p.stem.endswith(reason) and p != path][
        KEEP - 1 :
    ]:
        old.unlink()
    return path


def take_daily(workspace: Workspace) -> None:
    today = workspace.clock.today().isoformat()
    if not any(path.name.startswith(today) for path in existing(workspace)):
        take(workspace, "daily")


def restore(backup: Path, target: Path) -> None:
    """Write a backup out as a separate workspace, which later changes will not flow back into."""
    with shared_file.read(backup) as old:
        shared_file.write(target, new_id(), old.changes())


def erase(workspace: Workspace, papers: Collection[str]) -> None:
    for path in existing(workspace):
        with closing(sqlite3.connect(path)) as db:
            with db:
                log.erase(db, papers)
                grouping.regroup(db, papers)
            db.execute("VACUUM")
