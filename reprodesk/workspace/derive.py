"""From the log to the `records` table. The result does not depend on the order of arrival."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

import msgspec

from reprodesk.review.record import Record, kinds
from reprodesk.workspace.changes import EXISTS, Change, nest, to_json
from reprodesk.workspace.schema import COLUMNS

#: Follows "IN", to match any number of values passed as one JSON array.
EACH = "(SELECT value FROM json_each(?))"
Heads = dict[str, list[tuple[Change, Any]]]


def histories(db: sqlite3.Connection, entities: Collection[str]) -> dict[str, list[Change]]:
    """Each entity's changes, by clock."""
    found: dict[str, list[Change]] = defaultdict(list)
    query = f"SELECT {COLUMNS} FROM changes WHERE entity IN {EACH} ORDER BY +clock, +id"
    for change in map(Change._make, db.execute(query, [to_json(list(entities))])):
        history = found[change.entity]
        # The first change says what the entity is; one that disagrees has no effect.
        if not history or _identity(change) == _identity(history[0]):
            history.append(change)
    return found


def heads(history: Sequence[Change]) -> Heads:
    """Per field, the changes that nothing has replaced, with their values. The last one wins."""
    setters: Heads = defaultdict(list)
    replaced: dict[str, set[str]] = defaultdict(set)
    for change in history:
        earlier = change.replaced
        for name, value in change.values.items():
            setters[name].append((change, value))
            replaced[name].update(earlier)
    return {
        name: [pair for pair in pairs if pair[0].id not in replaced[name]] or pairs[-1:]
        for name, pairs in setters.items()
    }


def refresh(db: sqlite3.Connection, entities: Collection[str]) -> None:
    rows = map(_row, histories(db, entities).values())
    db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def decode(rows: Iterable[tuple[str, str]]) -> list[Record]:
    """Records from their kind and data. One whose creation has yet to arrive is left out."""
    records = []
    for kind, data in rows:
        try:
            records.append(_decoder(kind).decode(data))
        except msgspec.ValidationError:
            continue
    return records


def _row(history: Sequence[Change]) -> tuple[object, ...]:
    first = history[0]
    conflicts = {}
    if len(history) == 1:
        values = first.values
    else:
        current = heads(history)
        values = {name: pairs[-1][1] for name, pairs in current.items()}
        conflicts = {
            name: [(change.author, change.at, value) for change, value in pairs]
            for name, pairs in current.items()
            if any(value != values[name] for _, value in pairs)
        }
    values = {name: value for name, value in values.items() if value is not None}
    live = bool(values) if kinds()[first.kind].KEYED else values.pop(EXISTS, False)
    data = {"id": first.entity, "paper": first.paper, "reviewer": first.reviewer, **nest(values)}
    clashes = to_json(conflicts) if conflicts else None
    return first.entity, *_identity(first), first.clock, live, to_json(data), clashes


def _identity(change: Change) -> tuple[str, str, str]:
    return change.kind, change.paper, change.reviewer


@cache
def _decoder(kind: str) -> msgspec.json.Decoder[Record]:
    return msgspec.json.Decoder(kinds()[kind])
