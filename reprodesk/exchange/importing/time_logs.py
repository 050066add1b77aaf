"""The rows of a time tracker's export, such as Toggl's or Clockify's, as intervals."""

import math
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.exchange.importing.mapping import Choices
from reprodesk.exchange.importing.study import is_name
from reprodesk.exchange.references.fields import one_line
from reprodesk.exchange.tables.numbers import is_blank
from reprodesk.exchange.tables.table import Table
from reprodesk.review.effort import MAX_HOURS, Activity, Interval
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.workspace.incoming import Entry, Spent

_LENGTH = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
_NO_PROJECT = re.compile(r"\(?(?:no|without) (?:project|task|description)\)?", re.IGNORECASE)
_ACTIVITY = re.compile(
    r"\b(?:(?P<reading>(?:re-?)?read(?:ing)?)|(?P<setup>set(?:ting)?[ -]?up|install\w*)"
    r"|(?P<data>data(?:sets?)?|preprocess\w*)|(?P<implementing>(?:re-?)?implement\w*|cod(?:e|ing))"
    r"|(?P<debugging>debug\w*|fix(?:ing)?)|(?P<writing>writ(?:e|ing)|report(?:ing)?)"
    # These two are not hands-on hours, so a passing mention is not enough.
    r"|^(?P<running>running)|^(?P<waiting>waiting))\b",
    re.IGNORECASE,
)
_DEFAULT: Activity = "implementing"
_TEXTS = ("key", "reviewer", "title", "doi", "activity", "task", "description")


def time_entries(table: Table, choices: Choices) -> Iterator[Entry]:
    """An ambiguous date or number is raised before this returns."""
    targets, faults = choices.by_target, dict[int, str]()
    if not targets.keys() & {"duration", "seconds", "end_time", "end_date"}:
        raise InputError(f"{table.name} has a start but neither a duration nor an end")
    starts = _moments(table, targets["start_date"], targets.get("start_time"), faults)
    lengths = _lengths(table, targets, starts, faults)
    texts = [table.text(targets[t]) if t in targets else [""] * len(table) for t in _TEXTS]
    rows = zip(table.lines, starts, lengths, *texts, strict=True)
    return (_entry(line, faults.get(line, ""), *row) for line, *row in rows)


def _entry(line: int, fault: str, start: datetime | None, seconds: float, *texts: str) -> Entry:
    key, reviewer, *rest = texts
    cells = ("" if is_blank(text) or _NO_PROJECT.fullmatch(text) else text for text in rest)
    project, doi, labels, task, description = cells
    rest_of_it = _ACTIVITY.sub("", description, count=1).strip()  # "Reading: Deep nets"
    clues = tuple(dict.fromkeys(filter(None, (doi, description, rest_of_it, task, project))))
    name = one_line(project or doi or description or task)
    if fault or start is None or not Interval.accepts("start", "", start):
        return Entry(line, fault=fault or "it has no start date from 1971 on")
    if not 0 < seconds <= MAX_HOURS * 3600:
        return Entry(line, fault=f"its length is not above zero and at most {MAX_HOURS:,} hours")
    if not name:
        return Entry(line, fault="it has no project or description to tell which paper it is for")
    details = {"title": name, "doi": normal_doi(doi or name), "arxiv": normal_arxiv(name)}
    named = next(filter(None, map(_ACTIVITY.search, (labels, task, description))), None)
    activity: Any = named.lastgroup if named else _DEFAULT
    return Entry(
        line,
        {field: value for field, value in details.items() if value},
        remark="" if named else f"it names no activity, so it counts as {_DEFAULT}",
        by_title=True,
        key=key,
        reviewer=reviewer if is_name(reviewer) else "",
        spent=Spent(activity, start, round(seconds, 3), description, clues),
    )


def _moments(
    table: Table, dates: str, times: str | None, faults: dict[int, str]
) -> list[datetime | None]:
    days = table.datetimes(dates, faults)
    if times is None:
        return days
    pairs = zip(days, table.times(times, faults), strict=True)
    return [datetime.combine(day, time) if day and time else day for day, time in pairs]


def _lengths(
    table: Table, targets: dict[str, str], starts: list[datetime | None], faults: dict[int, str]
) -> list[float]:
    """Seconds. A stated duration is preferred, as it holds across a change of the clocks."""
    if "seconds" in targets:
        return table.floats(targets["seconds"], faults)
    if "duration" in targets:
        clocks = list(map(_LENGTH.fullmatch, table.text(targets["duration"])))
        hours = [math.nan] * len(table)
        if not all(clocks):
            wrong: dict[int, str] = {}
            hours = table.floats(targets["duration"], wrong)
            unread = (line for line, clock in zip(table.lines, clocks, strict=True) if not clock)
            faults |= {line: wrong[line] for line in unread if line in wrong}
        return [
            int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3] or 0) if clock else h * 3600
            for clock, h in zip(clocks, hours, strict=True)
        ]
    dates = targets.get("end_date", targets["start_date"])
    lengths = []
    for start, end in zip(
        starts, _moments(table, dates, targets.get("end_time"), faults), strict=True
    ):
        if not (start and end and all(Interval.accepts("start", "", m) for m in (start, end))):
            lengths.append(math.nan)
            continue
        if "end_date" not in targets and end.astimezone() < start.astimezone():
            end += timedelta(days=1)  # past midnight
        lengths.append(end.timestamp() - start.timestamp())
    return lengths
