"""Automatic backups, kept beside the replica. Each is a whole workspace file."""

import sqlite3
from collections.abc import Collection
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from reprodesk.common import files
from reprodesk.review.record import new_id
from reprodesk.workspace import grouping, log, shared_file
from reprodesk.workspace.replica import Replica
from reprodesk.workspace.workspace import Workspace

KEEP = 10  # of each reason


def folder(replica: Replica) -> Path:
    return replica.folder / "backups"


def existing(workspace: Workspace) -> list[Path]:
    """Newest first."""
    return sorted(folder(workspace.replica).glob("*.sqlite"), reverse=True)


def take(workspace: Workspace, reason: str) -> Path:
    kept, now = folder(workspace.replica), workspace.clock.now().astimezone()
    kept.mkdir(exist_ok=True)
    # One command can merge several files within a second.
    while (path := kept / f"{now:%Y-%m-%d %H.%M.%S} {reason}.sqlite").exists():
        now += timedelta(seconds=1)
    older = [old for old in existing(workspace) if old.stem.endswith(reason)]
    with files.replacing(path) as sibling:
        shared_file.snapshot(workspace.database, sibling, workspace.replica.workspace)
    for old in older[KEEP - 1 :]:
        with suppress(OSError):  # it is open elsewhere, and goes next time
            old.unlink()
    return path


def take_daily(workspace: Workspace) -> None:
    today = workspace.clock.today().isoformat()
    if not any(path.name.startswith(today) for path in existing(workspace)):
        take(workspace, "daily")


def restore(backup: Path, target: Path) -> None:
    """Write a backup out as a separate workspace, which later changes will not flow back into."""
    with shared_file.read(backup) as old:
        _, dash, sort = old.header.workspace.partition("-")  # a packet or anonymous copy stays one
        shared_file.write(target, f"{new_id()}{dash}{sort}", old.changes())


def erase(workspace: Workspace, papers: Collection[str]) -> None:
    """Take purged papers out of every backup. A damaged one cannot be cleared, so it goes."""
    files.sweep(folder(workspace.replica), age=0)
    for path in existing(workspace):
        try:
            _erase(path, papers)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            path.unlink()


def _erase(path: Path, papers: Collection[str]) -> None:
    with closing(sqlite3.connect(path)) as db:
        with db:
            log.erase(db, papers)
            grouping.regroup(db, papers)
            db.execute("DROP TABLE IF EXISTS overview")  # a replica's, from before an upgrade
        db.execute("VACUUM")
