"""Logging obstacles, deviations, contact with the authors, and the environment."""

from dataclasses import replace
from typing import Any, TypeVar

from reprodesk.common.errors import InputError
from reprodesk.review.attempt import Attempt
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import Contact, Deviation, Obstacle
from reprodesk.review.time_entry import parse_entry
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.workspace import Workspace

Entry = TypeVar("Entry", Obstacle, Deviation, Contact)


def log_entry(
    workspace: Workspace, *, attempt: Attempt, entry: Entry, time: str = "", **fields: Any
) -> Entry:
    """Store a new entry, or changes to a stored one.

    `time`, such as "3h debugging", is logged too, as work that an obstacle cost.
    """
    whole: Obstacle | Deviation | Contact = replace(entry, **fields)
    if not (whole.asked if isinstance(whole, Contact) else whole.description).strip():
        raise InputError("Say what was asked" if isinstance(whole, Contact) else "Describe it")
    owner: dict[str, Any] = {
        "paper": attempt.paper,
        "reviewer": workspace.me,
        "attempt": attempt.id,
    }
    with workspace.edit(f"{'Edit' if entry.paper else 'Log'} {entry.KIND}") as edit:
        if time.strip() and isinstance(entry, Obstacle):
            interval = edit.add(replace(parse_entry(time, workspace.clock.now()), **owner))
            fields["intervals"] = (*fields.get("intervals", entry.intervals), interval.id)
        if entry.paper:
            return edit.update(entry, **fields)
        return edit.add(replace(entry, **fields | owner))


def remove_entry(workspace: Workspace, *, entry: Obstacle | Deviation | Contact) -> None:
    """An obstacle's hours stay with the attempt."""
    with workspace.edit(f"Remove {entry.KIND}") as edit:
        edit.remove(entry)


def describe_environment(workspace: Workspace, *, attempt: Attempt, **fields: str) -> None:
    """`fields` are `hardware` and `software`."""
    environment = Logbook(require(workspace, attempt.paper), attempt).environment
    with workspace.edit("Describe environment") as edit:
        edit.update(environment, **fields)
