"""Logging and correcting time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reprodesk.review.effort import Interval
from reprodesk.review.time_entry import last_day, parse_entry
from reprodesk.workspace.actions.papers import require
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
    """Log a line such as "12h implementing last week". An attempt may begin within its days."""
    me, now = workspace.me, workspace.clock.now()
    interval, dossier = parse_entry(line, now), require(workspace, paper)
    first, last = interval.start.astimezone().date(), last_day(line, now)
    days = [first, *(a.started for a in dossier.attempts if first < a.started <= last)]
    attempt = next(filter(None, (dossier.attempt_on(day, me) for day in days)), "")
    with workspace.edit("Log time") as edit:
        edit.add(replace(interval, paper=paper, reviewer=me, attempt=attempt))


def correct_interval(workspace: Workspace, *, interval: Interval, **fields: Any) -> None:
    with workspace.edit("Correct time") as edit:
        edit.update(interval, **fields)


def remove_interval(workspace: Workspace, *, interval: Interval) -> None:
    with workspace.edit("Remove time") as edit:
        edit.remove(interval)
