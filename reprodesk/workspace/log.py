"""Adding changes to a database, with everything that follows from them."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence

from reprodesk.review.paper import Link
from reprodesk.workspace import derive, grouping
from reprodesk.workspace.changes import Change, to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.schema import COLUMNS

INSERT = f"INSERT INTO changes ({COLUMNS}) VALUES ({', '.join('?' * len(Change._fields))})"


def append(db: sqlite3.Connection, changes: Sequence[Change]) -> tuple[int, set[str]]:
    """Add the changes that are new, inside the caller's transaction.

    Returns how many those were, and the papers that they affect.
    """
    query = f"SELECT id FROM changes WHERE id IN {EACH}"
    known = {id for (id,) in db.execute(query, [to_json([change.id for change in changes])])}
    fresh = {change.id: change for change in changes if change.id not in known}
    purging = {change.paper for change in fresh.values() if change.kind == "purge"}
    gone = purged(db) | purging
    new = [c for c in fresh.values() if c.kind == "purge" or c.paper not in gone]
    db.executemany(INSERT, new)
    if purging:
        erase(db, purging)
    derive.refresh(db, {change.entity for change in new})
    papers = {change.paper for change in new if change.paper}
    papers.update(id for c in new if c.kind == Link.KIND for id in Link(id=c.entity).papers)
    return len(new), grouping.regroup(db, papers)


def purged(db: sqlite3.Connection) -> set[str]:
    return {paper for (paper,) in db.execute("SELECT paper FROM changes WHERE kind = 'purge'")}


def erase(db: sqlite3.Connection, papers: Collection[str]) -> None:
    for table in ("changes", "records"):
        query = f"DELETE FROM {table} WHERE paper IN {EACH} AND kind != 'purge'"
        db.execute(query, [to_json(list(papers))])


def last_seq(db: sqlite3.Connection) -> int:
    return db.execute("SELECT coalesce(max(seq), 0) FROM changes").fetchone()[0]


def read(db: sqlite3.Connection, where: str = "1", *parameters: object) -> Iterator[Change]:
    query = f"SELECT {COLUMNS} FROM changes WHERE {where} ORDER BY seq"
    return map(Change._make, db.execute(query, parameters))
