"""Numbers and dates as the product writes them."""

from datetime import date


def count(number: float, noun: str, plural: str = "") -> str:
    """For example "1 paper" or "1,200 papers"."""
    whole = round(number)
    return f"{whole:,} {noun if whole == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """A chance, never rounded to a certainty."""
    if chance > 0.995:
        return ">99%"
    return "<1%" if chance < 0.005 else f"{chance:.0%}"


def duration(seconds: float) -> str:
    """For example "3 h 05 min", "12 min" or "40 s"."""
    if 0 < seconds < 59.5:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours:,} h {minutes:02} min" if hours else f"{minutes} min"


def day_name(day: date) -> str:
    """For example "2 Jan 2027", which no country misreads."""
    return f"{day.day} {day:%b %Y}"


def shortened(text: str, longest: int = 30) -> str:
    """On one line, and with an ellipsis if it is too long for a label."""
    text = " ".join(text.split())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
