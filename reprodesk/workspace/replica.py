"""Where this computer keeps its private copy of each workspace, and which file each is bound to."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from reprodesk.common import files
from reprodesk.review.record import new_id
from reprodesk.workspace import profile, schema, shared_file

_BINDING = "binding.json"
_STORED = ("id", "workspace", "file", "me", "founder")


@dataclass(frozen=True)
class Replica:
    id: str
    workspace: str
    file: str  # the only path that it publishes to
    me: str
    founder: bool  # it created the workspace, so it may still be the only replica
    folder: Path

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def database(self) -> Path:
        return self.folder / "replica.sqlite"

    @property
    def local(self) -> Path:
        return self.folder / "local.sqlite"

    def rebound(self, **fields: Any) -> "Replica":
        replica = replace(self, **fields)
        files.write_bytes(
            self.folder / _BINDING,
            msgspec.json.encode({name: getattr(replica, name) for name in _STORED}),
        )
        return replica

    def forget(self) -> None:
        """Delete the private copy and its backups."""
        (self.folder / _BINDING).unlink()
        shutil.rmtree(self.folder)


def create(workspace: str, path: Path, *, founder: bool) -> Replica:
    id = new_id()
    replica = Replica(id, workspace, str(path), profile.load().id, founder, _root() / id)
    replica.folder.mkdir(mode=0o700, parents=True)
    with closing(sqlite3.connect(replica.database, isolation_level=None)) as db:
        shared_file.lay_out(db, workspace, schema.REPLICA)
        # Nobody copies this file, and with a write-ahead log, publishing never blocks an edit.
        db.execute("PRAGMA journal_mode = WAL")
    return replica.rebound()  # the binding comes last, so half a replica is never found


def known() -> list[Replica]:
    """Most recently bound first."""
    bindings = sorted(_root().glob(f"*/{_BINDING}"), key=lambda p: p.stat().st_mtime_ns)
    return [Replica(**msgspec.json.decode(p.read_bytes()), folder=p.parent) for p in bindings[::-1]]


def _root() -> Path:
    # Linux labs often share one home between computers, which a write-ahead log cannot span.
    machine = Path("/etc/machine-id")
    return files.home() / "replicas" / (machine.read_text()[:8].strip() if machine.exists() else "")
