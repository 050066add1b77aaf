"""Groups duplicate papers under the oldest, by identifier and by what people have said."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence

from reprodesk.common.groups import Groups
from reprodesk.review.paper import Link
from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH, decode

KEYS = ("doi", "arxiv", "pdf_hash")
_VALUES = ", ".join(f"nullif(json_extract(data, '$.{key}'), '')" for key in KEYS)
# Undoing a paper's creation leaves it listed if a colleague has worked on it meanwhile.
_LIST = f"""
INSERT INTO paper_keys SELECT id, id, born, {_VALUES} FROM records p
WHERE id IN {EACH} AND kind = 'paper'
AND (live OR EXISTS (SELECT 1 FROM records r WHERE r.paper = p.id AND r.live))
"""
_NEIGHBOURS = " UNION ".join(
    f"SELECT id FROM paper_keys WHERE {key} IN "
    f"(SELECT {key} FROM paper_keys WHERE id IN (SELECT value FROM json_each(:papers)))"
    for key in (*KEYS, "main")
)


def regroup(db: sqlite3.Connection, papers: Collection[str]) -> set[str]:
    """Bring `paper_keys` up to date for these papers. Returns all whose group may have changed."""
    query = "SELECT kind, data FROM records WHERE kind = 'link' AND kind != 'paper' AND live"
    links = [r for r in decode(db.execute(query)) if isinstance(r, Link) and len(r.papers) == 2]
    before = _connected(db, papers, links)
    db.execute(f"DELETE FROM paper_keys WHERE id IN {EACH}", [to_json(list(papers))])
    db.execute(_LIST, [to_json(list(papers))])
    affected = _connected(db, before, links)
    query = (
        f"SELECT id, main, {', '.join(KEYS)} FROM paper_keys WHERE id IN {EACH} ORDER BY born, id"
    )
    rows = db.execute(query, [to_json(list(affected))]).fetchall()
    mains = _mains(rows, links)
    moved = [(mains[id], id) for id, main, *_ in rows if mains[id] != main]
    db.executemany("UPDATE paper_keys SET main = ? WHERE id = ?", moved)
    return affected


def _connected(db: sqlite3.Connection, papers: Collection[str], links: Sequence[Link]) -> set[str]:
    seen: set[str] = set()
    frontier = set(papers)
    while frontier:
        seen |= frontier
        near = {id for (id,) in db.execute(_NEIGHBOURS, {"papers": to_json(list(frontier))})}
        near.update(
            id for link in links if frontier.intersection(link.papers) for id in link.papers
        )
        frontier = near - seen
    return seen


def _mains(rows: Sequence[tuple[str, ...]], links: Sequence[Link]) -> dict[str, str]:
    """Each paper's main, for rows given oldest first."""
    age = {row[0]: position for position, row in enumerate(rows)}
    groups = Groups[str](age.__getitem__)
    known = sorted((link for link in links if set(link.papers) <= age.keys()), key=lambda k: k.id)
    apart = [link.papers for link in known if link.same is False]

    def join(one: str, other: str) -> bool:
        mains = {groups.main(one), groups.main(other)}
        if any(set(map(groups.main, pair)) == mains for pair in apart):
            return False
        groups.join(one, other)
        return True

    for link in known:
        if link.same:
            join(*link.papers)
    holders: dict[tuple[int, str], list[str]] = defaultdict(list)
    for id, _, *values in rows:
        for key in enumerate(values):
            if key[1] and not any(join(holder, id) for holder in holders[key]):
                holders[key].append(id)
    return {id: groups.main(id) for id in age}
