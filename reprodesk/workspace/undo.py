"""Undo and redo append the opposite of one's own edit. They never erase a colleague's."""

from collections.abc import Sequence

from reprodesk.common.progress import Progress, silent
from reprodesk.workspace import derive, log
from reprodesk.workspace.changes import EXISTS, Change, Fields, followers
from reprodesk.workspace.edit import Edit, Target
from reprodesk.workspace.workspace import Workspace

_CHUNK = 2000
_NEXT = {
    False: "SELECT * FROM undo_steps WHERE NOT undone ORDER BY position DESC LIMIT 1",
    True: "SELECT * FROM undo_steps WHERE undone ORDER BY position LIMIT 1",
}


def next_action(workspace: Workspace, *, redo: bool = False) -> str | None:
    """The name of what Undo, or Redo, would reverse."""
    step = workspace.db.execute(_NEXT[redo]).fetchone()
    return step[1] if step else None


def next_size(workspace: Workspace, *, redo: bool = False) -> int:
    """How many changes that would take."""
    step = workspace.db.execute(_NEXT[redo]).fetchone()
    return step[3] - step[2] + 1 if step else 0


def undo(workspace: Workspace, *, redo: bool = False, progress: Progress = silent) -> None:
    with workspace.transaction() as db:
        step = db.execute(_NEXT[redo]).fetchone()
        if step is None:
            return
        position, action, first, last, _ = step
        name = f"{'Redo' if redo else 'Undo'}: {action}"
        begin = log.last_seq(db) + 1
        for start in range(first, last + 1, _CHUNK):
            progress(start - first, last - first + 1, "Saving")
            changes = list(
                log.read(db, "seq BETWEEN ? AND ?", start, min(start + _CHUNK - 1, last))
            )
            workspace.commit(_opposite(workspace, changes), name)
        query = "UPDATE undo_steps SET first = ?, last = ?, undone = NOT undone WHERE position = ?"
        db.execute(query, [begin, log.last_seq(db), position])
    workspace.announce()


def _opposite(workspace: Workspace, changes: Sequence[Change]) -> Edit:
    edit, histories = Edit(), derive.histories(workspace.db, [change.entity for change in changes])
    for change in changes:
        target = Target(change.kind, change.entity, change.paper, change.reviewer)
        edit.set(target, _reversal(change, histories[change.entity], workspace.me))
    return edit


def _reversal(change: Change, history: Sequence[Change], me: str) -> Fields:
    # A new record's fields stay, in case a colleague has come to need them.
    values = {EXISTS: True} if change.values.get(EXISTS) else change.values
    replaced, heads = set(change.replaced), derive.heads(history)
    before = {n: v for c in history if c.id in replaced for n, v in c.values.items()}
    # A field that someone has set since, or meanwhile, is theirs now, even to the same value.
    theirs = {
        name
        for name, value in values.items()
        for head, current in heads.get(name, ())
        if current != value or head.author not in (me, change.author)
    }
    theirs.update([follower for name in theirs for follower in followers(name)])
    return {name: before.get(name) for name in values if name not in theirs}
