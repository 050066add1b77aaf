"""Student's t for 95% intervals. Importing SciPy for it would stall the window."""

import math
from functools import cache

_MOST_DEGREES = 200  # from here on, it is within 0.7% of its limit


def critical(degrees: float) -> float:
    """The 97.5th percentile. Degrees of freedom are rounded down, which errs on the wide side."""
    return _critical(max(1, int(min(degrees + 1e-9, _MOST_DEGREES))))


@cache
def _critical(degrees: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, degrees) < 0.95 else (low, angle)
    return math.sqrt(degrees) * math.tan(low)


def _within(angle: float, degrees: int) -> float:
    """P(|T| < sqrt(degrees) tan(angle)), which for whole degrees is a finite series."""
    odd, cosine = degrees % 2, math.cos(angle)
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series
