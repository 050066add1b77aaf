"""Two values for one field, and papers that one person removed while another worked on them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from reprodesk.common.words import duration
from reprodesk.review.dossier import Dossier
from reprodesk.review.record import Record
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace import derive
from reprodesk.workspace.actions.people import departed
from reprodesk.workspace.changes import EXISTS, Fields, flatten, followers, to_json
from reprodesk.workspace.derive import EACH, decode
from reprodesk.workspace.edit import Target
from reprodesk.workspace.overlaps import differences, overlaps
from reprodesk.workspace.workspace import Workspace

_FIELDS = {
    EXISTS: "kept or removed",
    "doi": "DOI",
    "arxiv": "arXiv id",
    "pdf_path": "PDF",
    "seconds": "length",
}


@dataclass(frozen=True)
class Side:
    author: str  # a name
    at: datetime
    text: str
    values: Fields  # what choosing it writes


@dataclass(frozen=True)
class Conflict:
    target: Target
    field: str
    title: str  # of the paper, or "" for the lab's own records
    subject: str
    sides: list[Side]  # the last is the one in use
    also: tuple[Target, ...] = ()  # records that read as one with the target


@dataclass(frozen=True)
class Clash:
    paper: str
    title: str
    removed_by: str  # a name


def conflicts(workspace: Workspace) -> list[Conflict]:
    """Those that this reviewer may see and settle.

    A conflict within one person's opinion is theirs alone, unless they have left.
    """
    mine = {"", workspace.me, *departed(workspace)}
    found = [*_concurrent(workspace, mine), *_combined(workspace, mine)]
    return sorted(found, key=lambda c: (c.title, c.subject, c.target))


def settle(workspace: Workspace, *, conflict: Conflict, side: Side) -> None:
    """Keep one side. The other stays in the history."""
    with workspace.edit("Settle a conflict") as edit:
        for target in (conflict.target, *conflict.also):
            edit.set(target, side.values)


def clashes(workspace: Workspace) -> list[Clash]:
    """Papers that are listed only because of work that whoever removed them had not seen."""
    query = """SELECT o.id FROM overview o WHERE warning != '' AND NOT trashed AND NOT EXISTS (
        SELECT 1 FROM paper_keys k JOIN records r USING (id) WHERE k.main = o.id AND r.live
        AND coalesce(json_extract(r.data, '$.trashed_by'), '') = '')"""
    papers, names = [id for (id,) in workspace.db.execute(query)], workspace.names
    return [
        Clash(d.id, d.paper.name, names.get(d.paper.trashed_by, "The person who added it"))
        for d in workspace.dossiers(papers)
    ]


def _concurrent(workspace: Workspace, mine: set[str]) -> list[Conflict]:
    """Two values in one record, neither of which replaced the other."""
    query = "SELECT paper, kind, data, live, conflicts FROM records WHERE conflicts IS NOT NULL"
    rows = workspace.db.execute(query).fetchall()
    if not rows:
        return []
    papers = {row[0] for row in rows}
    dossiers = {v.id: d for d in workspace.dossiers(papers) for v in d.versions}
    query = f"SELECT id FROM overview WHERE id IN {EACH} AND trashed"
    mains = to_json([dossier.id for dossier in dossiers.values()])
    trashed = {id for (id,) in workspace.db.execute(query, [mains])}
    names, found = workspace.names, []
    for paper, kind, data, live, stored in rows:
        dossier = dossiers.get(paper)
        for record in decode([(kind, data)]):
            if paper and not (dossier and _concerns(dossier, record, mine)):
                continue
            if not paper and record.opinion and record.reviewer != workspace.me:
                continue
            heads = msgspec.json.decode(stored, type=dict[str, list[tuple[str, str, Any]]])
            for name in leading(heads):
                # What is out of sight matters only if somebody wanted it back.
                restored = name == "trashed_by" and not all(value for *_, value in heads[name])
                removed = not (live or record.KEYED) or (dossier and dossier.id in trashed)
                if not removed or restored or name == EXISTS:
                    title = dossier.paper.name if dossier else ""
                    subject, sides = _subject(record, name, names), _sides(heads, name, names)
                    found.append(Conflict(Target.of(record), name, title, subject, sides))
    return found


def _combined(workspace: Workspace, mine: set[str]) -> Iterator[Conflict]:
    """Two values in records that read as one, where the earlier would win unseen."""
    names = workspace.names
    for dossier, parts in overlaps(workspace):
        differing = differences(parts) if _concerns(dossier, parts[0], mine) else {}
        if not differing:
            continue
        logged = derive.histories(workspace.db, [record.id for record in parts])
        for name in leading(differing):
            sides = []
            for record in differing[name][::-1]:
                (change, value), held = derive.heads(logged[record.id])[name][-1], flatten(record)
                values = {field: held.get(field) for field in (name, *followers(name))}
                author, at = names.get(change.author, "Someone"), datetime.fromisoformat(change.at)
                sides.append(Side(author, at, _text(name, value, names), values))
            target, *also = map(Target.of, differing[name])
            subject = _subject(parts[0], name, names)
            yield Conflict(target, name, dossier.paper.name, subject, sides, tuple(also))


def _concerns(dossier: Dossier, record: Record, people: set[str]) -> bool:
    return dossier.may_see(record) and (
        not record.opinion or dossier.person(record.reviewer) in people
    )


def leading(fields: Collection[str]) -> list[str]:
    """Of a record's contested fields, those that a person is asked about."""
    following = {follower for name in fields for follower in followers(name)}
    return [name for name in fields if name not in following]


def _sides(
    heads: Mapping[str, list[tuple[str, str, Any]]], name: str, names: Mapping[str, str]
) -> list[Side]:
    sides = []
    for author, at, value in heads[name]:
        values = {name: value}
        for follower in filter(heads.__contains__, followers(name)):
            theirs = [v for *stamp, v in heads[follower] if stamp == [author, at]]
            values[follower] = theirs[-1] if theirs else heads[follower][-1][2]
        when = datetime.fromisoformat(at)
        sides.append(Side(names.get(author, "Someone"), when, _text(name, value, names), values))
    return sides


def _subject(record: Record, name: str, names: Mapping[str, str]) -> str:
    head, _, key = name.partition(".")
    field = _FIELDS.get(head, head.replace("_", " "))
    if key:
        item = QUESTIONS[key].label if key in QUESTIONS else key
        field = item if head in ("answers", "verdicts") else f"{item} ({field})"
    owner = f" of {names[record.reviewer]}" if record.reviewer in names else ""
    return f"{record.KIND.replace('_', ' ').capitalize()}{owner}: {field}"


def _text(name: str, value: Any, names: Mapping[str, str]) -> str:
    head, _, key = name.partition(".")
    if name == EXISTS:
        return "Kept" if value else "Removed"
    if value in (None, "", []):
        return "(empty)"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return "; ".join(_text(name, part, names) for part in value)
    if head in ("answers", "hindsight") and key in QUESTIONS:
        return QUESTIONS[key].show(value)
    if head in ("state", "verdicts", "choice"):
        return str(value).replace("_", " ").capitalize()
    return duration(value) if name == "seconds" else names.get(str(value), str(value))
