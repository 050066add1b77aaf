"""One user action's changes, gathered before they are committed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from reprodesk.common.errors import InputError
from reprodesk.review.record import Record
from reprodesk.workspace.changes import EXISTS, Fields, flatten, initial_fields, invalid_field

R = TypeVar("R", bound=Record)


class Target(NamedTuple):
    kind: str
    entity: str
    paper: str
    reviewer: str

    @classmethod
    def of(cls, record: Record) -> "Target":
        return cls(record.KIND, record.id, record.paper, record.reviewer)


class Edit:
    """Nothing is committed until the `with workspace.edit(...)` block ends."""

    def __init__(self, write_so_far: Callable[[], None] = lambda: None) -> None:
        self.pending: dict[Target, Fields] = {}
        #: Moves what is pending into the open transaction, for an edit too large to hold.
        self.write_so_far = write_so_far

    def add(self, record: R) -> R:
        self.set(Target.of(record), initial_fields(record))
        return record

    def update(self, record: R, **fields: Any) -> R:
        """Store only what differs from `record`, so a colleague's edit since then survives."""
        updated = replace(record, **fields)
        old, new = flatten(record), flatten(updated)
        self.set(Target.of(record), {n: new.get(n) for n in old | new if old.get(n) != new.get(n)})
        return updated

    def put(self, records: list[R], name: str, key: str, value: object) -> None:
        """Set one key of a dict field, or clear it with None or "".

        `records` are one person's keyed records on a paper's duplicates, which read as one.
        """
        holders = [record for record in records if key in getattr(record, name)]
        value = None if value == "" else value
        for record in holders or records[:1]:
            if getattr(record, name).get(key) != value:
                self.set(Target.of(record), {f"{name}.{key}": value})

    def remove(self, record: Record) -> None:
        unset = dict.fromkeys(flatten(record)) if record.KEYED else {EXISTS: None}
        self.set(Target.of(record), unset)

    def set(self, target: Target, values: Fields) -> None:
        """Write fields as the log holds them, even if they seem unchanged."""
        if (name := invalid_field(target.kind, values)) is not None:
            raise InputError(f"{values[name]!r} is not a valid value for {name.rpartition('.')[2]}")
        if values:
            self.pending[target] = {**self.pending.get(target, {}), **values}
