"""Logging and correcting time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reprodesk.review.effort import Interval, parse_entry
from reprodesk.workspace.workspace import Workspace


def log_intervals(workspace: Workspace, intervals: Iterable[Interval]) -> None:
    """Each goes to the attempt that its reviewer was part of that day, if any."""
    with workspace.edit("Log time") as edit:
        for interval in intervals:
            dossier = workspace.dossier(interval.paper)
            day = interval.start.astimezone().date()
            attempt = dossier.attempt_on(day, interval.reviewer) if dossier else ""
            edit.add(replace(interval, attempt=attempt, seconds=round(interval.seconds, 3)))


def enter_time(workspace: Workspace, *, paper: str, line: str) -> None:
    """Log a line such as "12h implementing last week"."""
    interval = parse_entry(line, workspace.clock.now())
    log_intervals(workspace, [replace(interval, paper=paper, reviewer=workspace.me)])


def correct_interval(workspace: Workspace, *, interval: Interval, **fields: Any) -> None:
    with workspace.edit("Correct time") as edit:
        edit.update(interval, **fields)


def remove_interval(workspace: Workspace, *, interval: Interval) -> None:
    with workspace.edit("Remove time") as edit:
        edit.remove(interval)
