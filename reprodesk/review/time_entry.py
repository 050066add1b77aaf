"""Time entered in one line, such as "12h implementing last week"."""

import re
from datetime import UTC, date, datetime, time, timedelta

from reprodesk.common.errors import InputError
from reprodesk.review.effort import ACTIVITIES, MAX_HOURS, UNATTENDED, Interval
from reprodesk.review.rubric import fold

_UNITS = {"d": 86_400, "h": 3600, "m": 60}
_AMOUNT = r"(\d+(?:[.,]\d{1,2})?)\s*(days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"
_LENGTH = re.compile(rf"(?:{_AMOUNT}\s*)+|(?P<hours>\d+):(?P<minutes>[0-5]\d)\b", re.I)
_WHEN = re.compile(r"\b(\d{4}-\d\d-\d\d|today|yesterday|(?:last|this) week)\b", re.I)
_OTHER_DATE = re.compile(r"\b\d{1,4}(/\d{1,2}|\.\d{1,2}\.)[/\d]*")
_EXAMPLE = "as in “12h implementing last week”"


def parse_entry(line: str, now: datetime) -> Interval:
    """Read a line such as "12h implementing last week" or "3d running 2026-12-01 on the cluster".

    The length comes first and the activity second. What is not a date becomes the note.
    """
    length = _LENGTH.match(line := line.strip())
    if not length:
        raise InputError(f"Begin with a length of time, {_EXAMPLE}")
    word, _, rest = line[length.end() :].strip().partition(" ")
    matches = [key for key in ACTIVITIES if len(fold(word)) > 2 and key.startswith(fold(word))]
    if not matches:
        raise InputError(f"After the length, name an activity: {', '.join(ACTIVITIES)}")
    amounts = [
        (float(n.replace(",", ".")), u[0].lower()) for n, u in re.findall(_AMOUNT, length[0], re.I)
    ]
    if matches[0] not in UNATTENDED and any(unit == "d" for _, unit in amounts):
        raise InputError("Give hands-on work in hours: a day could mean 8 or 24")
    if length["hours"]:
        amounts = [(float(length["hours"]), "h"), (float(length["minutes"]), "m")]
    seconds = round(sum(number * _UNITS[unit] for number, unit in amounts), 3)
    if not 0 < seconds <= MAX_HOURS * 3600:
        raise InputError(f"The length must be above zero and at most {MAX_HOURS:,} hours")

    when = _WHEN.search(rest)
    if not when and (other := _OTHER_DATE.search(rest)):
        raise InputError(f"Write the date {other[0]} year first, as in {now:%Y-%m-%d}")
    start = now - timedelta(seconds=seconds)
    if when:
        start = datetime.combine(_day(when[0].lower(), now.astimezone().date()), time(9))
    note = " ".join(_WHEN.sub("", rest, count=1).split()).removeprefix("on authors").strip()
    return Interval(activity=matches[0], start=start.astimezone(UTC), seconds=seconds, note=note)


def last_day(line: str, now: datetime) -> date:
    """The last day on which the work in such a line may have been done."""
    today, when = now.astimezone().date(), _WHEN.search(line)
    words = when[0].lower() if when else "today"
    return min(_day(words, today) + timedelta(6 if words.endswith("week") else 0), today)


def _day(words: str, today: date) -> date:
    back = {"today": 0, "yesterday": 1, "this week": today.weekday()}
    back["last week"] = back["this week"] + 7
    try:
        day = today - timedelta(back[words]) if words in back else date.fromisoformat(words)
    except ValueError:
        raise InputError(f"{words} is not a date") from None
    if not date(1971, 1, 2) <= day <= today:
        raise InputError(f"{words} is not between 1971 and today")
    return day
