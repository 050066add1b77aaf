"""Who uses this computer, and what they had open."""

from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from reprodesk.common import files
from reprodesk.review.record import new_id

_FILE = "profile.json"


@dataclass(frozen=True)
class Profile:
    id: str = field(default_factory=new_id)
    name: str = ""
    recent: tuple[str, ...] = ()  # workspace paths, the latest first
    window: dict[str, str] = field(default_factory=dict)  # sizes and choices


def load() -> Profile:
    try:
        return msgspec.json.decode((files.home() / _FILE).read_bytes(), type=Profile)
    except (FileNotFoundError, msgspec.DecodeError):
        return _save(Profile())


def update(**fields: Any) -> Profile:
    return _save(replace(load(), **fields))


def remember(**window: str) -> None:
    update(window=load().window | window)


def _save(profile: Profile) -> Profile:
    files.write_bytes(files.home() / _FILE, msgspec.json.encode(profile))
    return profile
