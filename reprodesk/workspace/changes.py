"""A change in the log: how a record becomes fields, and which changes are well formed."""

import re
from dataclasses import MISSING, fields
from datetime import datetime
from functools import cache, lru_cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from reprodesk.review.record import Record, kinds

EXISTS = "exists"  # the field that creates a record and, when unset, removes it
MAX_CLOCK = 2**53
Fields = dict[str, Any]
_IDENTITY = ("id", "paper", "reviewer")
#: Fields that mean nothing apart from another, and so are chosen and undone with it.
_FOLLOWERS = {
    "answers": ("suggested",),
    "verdicts": ("versions",),
    "trashed_by": ("trashed_seen",),
    "pdf_path": ("pdf_hash",),
    "found": ("found_at", "found_on"),
    "state": ("ended",),
}
_KEY = re.compile(r"[\w.:-]+\Z")
_Id = Annotated[str, Meta(pattern=r"^[\w./:-]*\Z", max_length=300)]


class Change(NamedTuple):
    id: _Id
    clock: Annotated[int, Meta(ge=0, le=MAX_CLOCK)]
    at: str  # UTC by the author's computer; shown, never used for ordering
    batch: _Id
    action: str
    author: _Id
    replica: _Id
    kind: str
    entity: _Id
    paper: _Id
    reviewer: _Id
    fields: str  # JSON: each changed field's new value, null to unset it
    replaces: str  # JSON: the ids of the changes that set those fields before

    @property
    def values(self) -> Fields:
        return msgspec.json.decode(self.fields)

    @property
    def replaced(self) -> list[str]:
        return msgspec.json.decode(self.replaces)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def flatten(record: Record) -> Fields:
    """A record's fields as the log holds them: "answers.pages" for a key of `answers`."""
    flat, shape = {}, _shape(record.KIND)
    for name, value in msgspec.to_builtins(record).items():
        if name in shape and shape[name][0]:
            flat.update({f"{name}.{key}": item for key, item in value.items()})
        elif name not in _IDENTITY:
            flat[name] = value
    return flat


def initial_fields(record: Record) -> Fields:
    """What creates the record. Empty defaults go without saying."""
    empty = _empty_defaults(record.KIND)
    flat = flatten(record)
    flat = {n: v for n, v in flat.items() if v or (v is not None and empty.get(n, MISSING) != v)}
    return flat if record.KEYED else {EXISTS: True, **flat}


def nest(flat: Fields) -> Fields:
    nested: Fields = {}
    for name, value in flat.items():
        head, dot, key = name.partition(".")
        if dot:
            nested.setdefault(head, {})[key] = value
        else:
            nested[name] = value
    return nested


def followers(name: str) -> list[str]:
    head, dot, key = name.partition(".")
    return [f"{follower}{dot}{key}" for follower in _FOLLOWERS.get(head, ())]


def invalid_field(kind: str, values: Fields) -> str | None:
    """The name of the first field that the kind does not have or cannot hold."""
    for name, value in values.items():
        # Levels and counts recur by the hundred thousand in an import.
        recurs = type(value) in (int, bool) or (type(value) is str and len(value) < 12)
        if not (_recurring if recurs else _valid)(kind, name, value):
            return name
    return None


def _valid(kind: str, name: str, value: Any) -> bool:
    record, (head, dot, key) = kinds()[kind], name.partition(".")
    if name == EXISTS:
        return not record.KEYED and (value is None or value is True)
    is_dict, annotation = _shape(kind).get(head, (None, None))
    if is_dict != bool(dot) or (dot and not _KEY.match(key)):
        return False
    try:
        return value is None or record.accepts(head, key, msgspec.convert(value, annotation))
    except msgspec.ValidationError:
        return False


_recurring = lru_cache(4096, typed=True)(_valid)


def checked(row: tuple[Any, ...]) -> Change | None:
    """A row of someone else's file as a change, or None if it is malformed."""
    try:
        change = msgspec.convert(row, Change)
        values = msgspec.json.decode(change.fields, type=Fields)
        msgspec.json.decode(change.replaces, type=list[str])
        year = datetime.fromisoformat(change.at).year
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    if (
        change.kind not in kinds()
        or invalid_field(change.kind, values) is not None
        or not 1970 <= year < 2900
    ):
        return None
    misfiled = change.kind == "paper" and change.entity != change.paper
    return (
        None
        if misfiled or not change.entity or (change.kind == "purge" and not change.paper)
        else change
    )


@cache
def _shape(name: str) -> dict[str, tuple[bool, Any]]:
    """Per field, whether it is a dict, and the type of its value or values."""
    kind = kinds()[name]
    hints = get_type_hints(kind, include_extras=True)
    types = {f.name: hints[f.name] for f in fields(kind) if f.name not in _IDENTITY}
    return {
        name: (True, get_args(hint)[1]) if get_origin(hint) is dict else (False, hint)
        for name, hint in types.items()
    }


@cache
def _empty_defaults(name: str) -> Fields:
    return {f.name: f.default for f in fields(kinds()[name]) if not f.default}
