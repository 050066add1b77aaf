"""Dates and times of day as people write them, with the day or the month first."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone

from reprodesk.exchange.tables.cells import TYPED

# English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_CLOCK = re.compile(
    r"(?:^|(?<=[\st,]))(?P<hour>\d{1,2})"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?|(?=\s*[ap]\.?m))"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?\s*"
    r"(?P<zone>(?:z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)$"
)
_FILLER = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th|t)\b|\bde\b")
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # 1954 to 2091
_LONGEST = 60


def moments(cell: str) -> dict[bool, datetime]:
    """The cell's date and time with the day first (True) and the month first (False)."""
    text = cell.removeprefix(TYPED).casefold()
    if len(text) > _LONGEST:
        return {}
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return dict.fromkeys((True, False), _SPREADSHEET_EPOCH + timedelta(seconds=seconds))
    clock: time | None = time()
    if found := _CLOCK.search(text):
        clock, text = _time(found), text[: found.start()]
    if clock is None:
        return {}
    return {order: datetime.combine(day, clock) for order, day in _days(text).items()}


def time_of_day(cell: str) -> time | None:
    """The time in a cell that holds one, alone or after a date."""
    found = _CLOCK.search(cell.casefold()) if len(cell) <= _LONGEST else None
    return _time(found) if found and (found.start() == 0 or moments(cell)) else None


def orders_shown(values: Iterable[dict[bool, datetime]]) -> set[bool]:
    """The orders without which some of these values would not be dates."""
    return {order for value in values if len(value) == 1 for order in value}


def _time(found: re.Match[str]) -> time | None:
    hour = int(found["hour"])
    if found["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + 12 * (found["half"] == "p")
    zone = UTC if found["zone"] else None
    micro = int((found["fraction"] or "").ljust(6, "0")[:6])
    try:
        if found["sign"]:
            offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
            zone = timezone(-offset if found["sign"] == "-" else offset)
        return time(hour, int(found["minute"] or 0), int(found["second"] or 0), micro, zone)
    except ValueError:
        return None


def _days(text: str) -> dict[bool, date]:
    parts = re.findall(r"\d+|[^\W\d_年月日]+", _FILLER.sub(" ", text))
    if len(parts) == 1 and re.fullmatch(r"(19|20)\d{6}", parts[0]):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if first.isdecimal() and len(first) == 4:
        orders = dict.fromkeys((True, False), (first, second, third))
    elif second.isalpha():
        orders = dict.fromkeys((True, False), (third, second, first))
    elif first.isalpha():
        orders = dict.fromkeys((True, False), (third, first, second))
    else:
        orders = {True: (third, second, first), False: (third, first, second)}
    return {order: day for order, fields in orders.items() if (day := _day(*fields))}


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4):
        return None
    if month.isalpha():
        named = [n for n, names in enumerate(_MONTHS, 1) if f" {month}" in f" {names}"]
        if len(month) < 3 or len(named) != 1:
            return None
        month = str(named[0])
    try:
        century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
        return date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
