"""Carrying changes between the replica and the shared folder. docs/architecture.md says why so."""

import os
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.errors import ReproDeskError
from reprodesk.common.progress import Progress, silent
from reprodesk.workspace import backups, log, merge, migrations, pdf_store, replica, shared_file
from reprodesk.workspace.errors import RefusedFile, StorageError
from reprodesk.workspace.workspace import Workspace

_TRIES = 3
_GRACE = timedelta(seconds=60)
Signature = tuple[int, int, int]


@dataclass(frozen=True)
class SyncState:
    saved_at: datetime | None = None
    saved: int = 0  # own changes up to this position in the log are in the folder
    published: int = 0  # all changes up to this position are in the file as last seen
    behind_since: datetime | None = None
    purges: int = 0
    must_rewrite: bool = False  # the file holds purged text, or has an older format
    seen: dict[str, Signature] = field(default_factory=dict)


class _Overtaken(Exception):
    """Somebody else published while we were writing."""


def state(workspace: Workspace) -> SyncState:
    return workspace.local.get("sync", SyncState, SyncState())


def unsaved(workspace: Workspace) -> bool:
    """Whether some of this computer's work has yet to reach the shared folder."""
    return _last_own(workspace) > state(workspace).saved


def sync(workspace: Workspace, *, patient: bool = False, progress: Progress = silent) -> None:
    """Take in what is new, then publish if the shared file lacks anything.

    A `patient` sync leaves colleagues a minute to publish their own changes, which spares sync
    clients from conflicts. Raises `RefusedFile` or `StorageError`; nothing is lost either way.
    """
    with workspace.syncing:
        run = _Sync(workspace, progress)
        try:
            run.exchange(patient)
        except FileNotFoundError as error:
            raise StorageError(
                f"{workspace.path} is missing, or its drive is not connected"
            ) from error
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) and error.strerror else error
            raise StorageError(f"{workspace.path.name} cannot be reached: {reason}") from error
        finally:
            run.remember()
            workspace.announce()


def write_anew(workspace: Workspace) -> None:
    """Write the shared file where there is none: for a new workspace, or a deleted file."""
    if workspace.path.exists():
        raise StorageError(f"{workspace.path.name} already exists")
    with files.replacing(workspace.path) as sibling:
        shared_file.snapshot(workspace.database, sibling, workspace.replica.workspace)


def outbox_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}.sync")


class _Sync:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace, self.progress, self.path = workspace, progress, workspace.path
        self.id, self.folder = workspace.replica.workspace, outbox_folder(workspace.path)
        self.state = self._stored = state(workspace)

    def remember(self) -> None:
        if self.state != self._stored:
            self.workspace.local.set("sync", self.state)

    def exchange(self, patient: bool) -> None:
        workspace = self.workspace
        workspace.refresh_overview()
        workspace.checkpoint()
        own = _last_own(workspace)
        self._apply_purges()
        for _ in range(_TRIES):
            self._pull_shared()
            self._pull_others()
            if self._apply_purges():
                self._pull_shared()
                self._pull_others()
            with suppress(_Overtaken):
                if self._due(own, patient):
                    self._publish()
                break
        # Checked after the rename: a replica that could have raced us made the folder first.
        if own and self.folder.is_dir():
            self._post()
        elif self.state.published < own:
            raise StorageError(f"{self.path.name} keeps changing; it will be tried again")
        if own > self.state.saved:
            self.state = replace(self.state, saved=own, saved_at=workspace.clock.now())

    def _pull_shared(self) -> None:
        signature = _signature(self.path)
        if self.state.seen.get("") == signature:
            return
        with shared_file.read(self.path) as other:
            if other.header.workspace != self.id:
                raise RefusedFile(f"{self.path.name} has been replaced by another workspace")
            merge.attach(self.workspace, other)
            merge.merge(self.workspace, other, own=False, progress=self.progress)
            last = log.last_seq(self.workspace.db)
            query = """SELECT min(seq) FROM ours.changes o
                WHERE NOT EXISTS (SELECT 1 FROM main.changes t WHERE t.id = o.id)"""
            missing = other.db.execute(query).fetchone()[0]
            self.state = replace(
                self.state,
                published=last if missing is None else missing - 1,
                must_rewrite=other.header.version < migrations.current()
                or bool(self.state.purges and other.count(merge.PURGED)),
                seen=self.state.seen | {"": signature},
            )

    def _pull_others(self) -> None:
        """Merge colleagues' own-change files, and the copies that a sync client left."""
        seen = {"": self.state.seen[""]}
        for path in self._others():
            # One that is half-synced, locked or gone is tried again when it next changes.
            with suppress(OSError, StorageError):
                signature = _signature(path)
                if self.state.seen.get(path.name) != signature:
                    with suppress(RefusedFile):
                        self._pull(path)
                seen[path.name] = signature
        self.state = replace(self.state, seen=seen)

    def _pull(self, path: Path) -> None:
        beside = path.parent == self.path.parent
        if shared_file.peek(path).workspace != self.id:
            return
        # A copy that the user has opened as a workspace is no conflicted copy.
        if beside and any(known.path == path for known in replica.known()):
            return
        with shared_file.read(path) as other:
            merge.attach(self.workspace, other)
            merge.merge(self.workspace, other, own=False, progress=self.progress)
            if self.state.purges and other.count(merge.PURGED):
                shared_file.write(path, self.id, other.changes(f"NOT ({merge.PURGED})"))

    def _others(self) -> list[Path]:
        stem, suffix = self.path.stem, self.path.suffix
        with os.scandir(self.path.parent) as entries:
            names = [e.name for e in entries if e.name.startswith(stem) and e.name.endswith(suffix)]
        copies = [self.path.with_name(name) for name in names if name != self.path.name]
        posted = self.folder.glob("*.changes")
        return copies + [p for p in posted if not p.name.startswith(self.workspace.replica.id)]

    def _apply_purges(self) -> bool:
        """Erase newly purged papers from what this computer keeps, and look at every file again."""
        workspace = self.workspace
        papers = log.purged(workspace.db)
        pdf_store.discard_purged(workspace, papers)
        if len(papers) == self.state.purges:
            return False
        backups.erase(workspace, papers)
        workspace.local.erase(papers)
        workspace.db.execute("VACUUM")
        workspace.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.state = replace(self.state, purges=len(papers), seen={})
        return True

    def _due(self, own: int, patient: bool) -> bool:
        now = self.workspace.clock.now()
        if self.state.must_rewrite or own > self.state.published:
            return True
        behind = log.last_seq(self.workspace.db) > self.state.published
        since = (self.state.behind_since or now) if behind else None
        self.state = replace(self.state, behind_since=since)
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        return since is not None and writable and not (patient and abs(now - since) < _GRACE)

    def _publish(self) -> None:
        workspace = self.workspace
        if not os.access(self.path, os.W_OK):  # a rename would get round that
            raise StorageError(f"{self.path.name} is read-only")
        if not workspace.replica.founder and not self.folder.is_dir():
            self.folder.mkdir(exist_ok=True)
            files.copy_access(self.path.parent, self.folder)
        with suppress(ReproDeskError, OSError):  # a full local disk must not block the shared one
            backups.take_daily(workspace)
        for folder in (self.path.parent, self.folder, files.home()):
            files.sweep(folder)
        with files.replacing(self.path) as sibling:
            published = shared_file.snapshot(workspace.database, sibling, self.id)
            signature = _signature(sibling)
            if _signature(self.path) != self.state.seen[""]:
                raise _Overtaken
        seen = self.state.seen | {"": signature}
        self.state = replace(self.state, published=published, must_rewrite=False, seen=seen)

    def _post(self) -> None:
        """Write our own changes under a new name, so that no rename can race for them."""
        workspace, me = self.workspace, self.workspace.replica.id
        # Listed first, so that none is newer than ours, even from another process.
        older = set(self.folder.glob(f"{me}-*.changes"))
        path = self.folder / f"{me}-{_last_own(workspace)}-{len(log.purged(workspace.db))}.changes"
        if not path.exists():
            with files.replacing(path) as sibling:
                files.copy_access(self.path, sibling)
                shared_file.snapshot(workspace.database, sibling, self.id, own_only=True)
        for old in older - {path}:  # one that a colleague has open goes at a later sync
            with suppress(OSError):
                old.unlink()


def _last_own(workspace: Workspace) -> int:
    return workspace.db.execute("SELECT coalesce(max(seq), 0) FROM own_changes").fetchone()[0]


def _signature(path: Path) -> Signature:
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino % 2**63
