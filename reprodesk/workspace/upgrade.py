"""Bringing a replica and its shared file to the current format, with a backup first."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.chunks import chunks
from reprodesk.workspace import (
    backups,
    log,
    migrations,
    overview,
    profile,
    schema,
    shared_file,
    sync,
)
from reprodesk.workspace.errors import RefusedFile
from reprodesk.workspace.local import LocalStore
from reprodesk.workspace.reader import Reader
from reprodesk.workspace.replica import Replica
from reprodesk.workspace.workspace import Workspace


def other_members(path: Path, mine: Replica | None) -> list[str]:
    """Who else will need the new version once the file is upgraded."""
    me = mine.me if mine else profile.load().id
    with shared_file.read(path) as old:
        changes = old.changes("kind = 'reviewer'")
        names = {c.entity: c.values["name"] for c in changes if c.values.get("name")}
    return sorted(name for id, name in names.items() if id != me)


def current(replica: Replica) -> Replica:
    """Rebuild an older replica from its migrated log, unsynced changes included."""
    with closing(sqlite3.connect(replica.database, timeout=60)) as db:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version == migrations.current():
            db.execute("PRAGMA journal_mode = WAL")  # an interrupted upgrade leaves it off
            return replica
        if version > migrations.current():
            raise RefusedFile(
                f"{replica.path.name} was opened by a newer ReproDesk; upgrade to open it"
            )
        db.execute("PRAGMA journal_mode = DELETE")  # so that the one file holds everything
    _keep(replica.database, replica, f"format {version} on this computer")
    with shared_file.read(replica.database) as old, files.replacing(replica.database) as rebuilt:
        reader = Reader(rebuilt, replica.me)
        with closing(reader):
            db = reader.db
            shared_file.lay_out(db, replica.workspace, schema.REPLICA)
            db.execute("BEGIN")
            for chunk in chunks(old.changes(), 5000):
                overview.refresh(reader, log.append(db, chunk)[1])
            # Positions have changed, so everything is delivered afresh.
            db.execute("INSERT INTO own_changes SELECT seq FROM changes")
            db.execute("COMMIT")
            db.execute("PRAGMA journal_mode = WAL")
        with closing(LocalStore(replica.local)) as local:
            local.set("sync", sync.SyncState())
    return replica


def shared(workspace: Workspace) -> None:
    """Publish in the current format, which a sync does for any older file."""
    _keep(workspace.path, workspace.replica, f"format {shared_file.peek(workspace.path).version}")
    sync.sync(workspace)


def _keep(path: Path, replica: Replica, name: str) -> None:
    backups.folder(replica).mkdir(exist_ok=True)
    with files.replacing(backups.folder(replica) / f"0 before upgrading {name}.sqlite") as copy:
        shutil.copyfile(path, copy)
