"""Merging is set union by change id: in any order, any number of times."""

from dataclasses import dataclass

from reprodesk.common.chunks import chunks
from reprodesk.common.progress import Progress, silent
from reprodesk.workspace import log
from reprodesk.workspace.shared_file import Foreign
from reprodesk.workspace.workspace import Workspace

#: Conditions on a foreign file's changes, for use once `attach` has been called.
PURGED = "kind != 'purge' AND paper IN (SELECT paper FROM ours.changes WHERE kind = 'purge')"
UNKNOWN = "NOT EXISTS (SELECT 1 FROM ours.changes o WHERE o.id = main.changes.id)"


@dataclass(frozen=True)
class Merged:
    gained: int
    ignored: int  # malformed, or about a purged paper


def attach(workspace: Workspace, other: Foreign) -> None:
    """Let queries on the other file see our log as `ours`. Theirs is never attached to ours."""
    other.db.execute("ATTACH ? AS ours", [str(workspace.database)])


def merge(
    workspace: Workspace, other: Foreign, *, own: bool, progress: Progress = silent
) -> Merged:
    """Take in an attached file's changes, with one notice.

    Any subset of a log is a valid log, so short transactions let the user's edits in between.
    """
    other.db.execute("DROP TABLE IF EXISTS temp.wanted")
    other.db.execute(f"CREATE TEMP TABLE wanted AS SELECT id FROM main.changes WHERE {UNKNOWN}")
    total = other.db.execute("SELECT count(*) FROM temp.wanted").fetchone()[0]
    size = 50 if total < 5000 else 200 if log.last_seq(workspace.db) else 5000
    gained = 0
    try:
        # "+" reads in the file's order and not by id, so that colleagues' lists look alike.
        for chunk in chunks(other.changes("+id IN temp.wanted") if total else (), size):
            progress(gained, total, "Merging")
            with workspace.transaction():
                gained += workspace.append(chunk, own=own)
            workspace.checkpoint()
    finally:
        workspace.announce()
    return Merged(gained, total - gained)
