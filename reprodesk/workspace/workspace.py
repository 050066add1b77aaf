"""An open workspace: the one route by which anything is changed."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC

from reprodesk.common.chunks import chunks
from reprodesk.common.clock import Clock
from reprodesk.common.progress import Progress, silent
from reprodesk.review.lab import Reviewer
from reprodesk.review.record import new_id
from reprodesk.workspace import derive, log, overview, pdf_store, profile
from reprodesk.workspace.changes import MAX_CLOCK, Change, to_json
from reprodesk.workspace.edit import Edit
from reprodesk.workspace.errors import StorageError
from reprodesk.workspace.local import LocalStore
from reprodesk.workspace.reader import Reader
from reprodesk.workspace.replica import Replica

_UNDO_DEPTH = 200


@dataclass(frozen=True)
class Notice:
    """What has changed since the last notice, by any hand."""

    papers: frozenset[str]
    kinds: frozenset[str]


class Workspace(Reader):
    """Edits commit to a private replica; `sync` carries them to and from the shared file."""

    def __init__(self, replica: Replica, clock: Clock) -> None:
        super().__init__(replica.database, replica.me)
        self.replica, self.path, self.clock = replica, replica.path, clock
        self.my_name = profile.load().name
        self.local = LocalStore(replica.local)
        #: Called on whichever thread made the change.
        self.listeners: list[Callable[[Notice], None]] = []
        self.syncing = threading.RLock()
        self._writing = threading.RLock()
        self._announced = log.last_seq(self.db)

    def close(self) -> None:
        """Let go of the replica, without syncing."""
        self.local.close()
        super().close()

    @contextmanager
    def edit(
        self, action: str, *, undoable: bool = True, progress: Progress = silent
    ) -> Iterator[Edit]:
        """One transaction, one undo step and one notice. When the block ends, it is on disk.

        `action` is shown in Undo and in the history, so it names no paper and no answer.
        """
        spans: list[tuple[int, int]] = []
        with ExitStack() as held:

            def write() -> None:
                if not edit.pending:
                    return
                if not spans:
                    held.enter_context(self.transaction())
                    self._join()
                spans.append(self.commit(edit, action, progress))
                edit.pending.clear()

            edit = Edit(write)
            yield edit
            write()
            if spans and undoable:
                self._add_undo_step(action, spans[0][0], spans[-1][1])
        if spans:
            self.announce()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        db = self.db
        with self._writing:
            try:
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.execute("COMMIT")
            except sqlite3.OperationalError as error:
                raise StorageError(f"The change could not be saved: {error}") from error
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")

    def commit(self, edit: Edit, action: str, progress: Progress = silent) -> tuple[int, int]:
        """Inside a transaction, log an edit. Returns its first and last position in the log."""
        db, batch = self.db, new_id()
        at = self.clock.now().astimezone(UTC).isoformat(timespec="seconds")
        clock = db.execute("SELECT coalesce(max(clock), 0) FROM changes").fetchone()[0]
        first, done = log.last_seq(db) + 1, 0
        for chunk in chunks(edit.pending.items(), 2000):
            progress(done, len(edit.pending), "Saving")
            histories = derive.histories(db, [target.entity for target, _ in chunk])
            changes = []
            for target, values in chunk:
                done += 1
                heads = derive.heads(histories[target.entity]) if target.entity in histories else {}
                replaces = {
                    c.id for name, set_by in heads.items() if name in values for c, _ in set_by
                }
                stamp = f"{batch}{done:06x}", min(clock + done, MAX_CLOCK), at, batch, action
                content = to_json(values), to_json(sorted(replaces))
                changes.append(Change(*stamp, self.me, self.replica.id, *target, *content))
            self.append(changes, own=True)
        return first, log.last_seq(db)

    def append(self, changes: Sequence[Change], *, own: bool) -> int:
        """Inside a transaction, add changes. `own` ones are this replica's to deliver."""
        before = log.last_seq(self.db)
        if purging := {change.paper for change in changes if change.kind == "purge"}:
            pdf_store.note_purged(self, purging)
        gained, papers = log.append(self.db, changes)
        if own:
            query = "INSERT OR REPLACE INTO own_changes SELECT seq FROM changes WHERE seq > ?"
            self.db.execute(query, [before])
        overview.refresh(self, papers)
        return gained

    def checkpoint(self) -> None:
        """Fold the replica's write-ahead log into it, without holding up an edit."""
        self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def announce(self) -> None:
        """Tell the listeners of anything new, which includes edits by another process."""
        query = """SELECT max(seq), json_group_array(DISTINCT paper),
            json_group_array(DISTINCT kind) FROM changes WHERE seq > ?"""
        last, papers, kinds = self.db.execute(query, [self._announced]).fetchone()
        if last is not None:
            self._announced = last
            notice = Notice(frozenset(json.loads(papers)), frozenset(json.loads(kinds)))
            for listener in self.listeners:
                listener(notice)

    def become(self, reviewer: str) -> None:
        """Work as an existing member: one person on a second computer."""
        self.replica = self.replica.rebound(me=reviewer)
        self.me = reviewer
        self.refresh_overview()

    def refresh_overview(self) -> None:
        if overview.outdated(self):
            with self.transaction():
                overview.refresh(self, ())

    def _join(self) -> None:
        if not self.has(self.me):
            joining = Edit()
            joining.add(Reviewer(id=self.me, name=self.my_name))
            self.commit(joining, "Join")

    def _add_undo_step(self, action: str, first: int, last: int) -> None:
        self.db.execute("DELETE FROM undo_steps WHERE undone")
        query = "INSERT INTO undo_steps (action, first, last) VALUES (?, ?, ?)"
        position = self.db.execute(query, [action, first, last]).lastrowid
        self.db.execute("DELETE FROM undo_steps WHERE position <= ? - ?", [position, _UNDO_DEPTH])
