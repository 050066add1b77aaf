"""The time, passed in so that tests can set it."""

import os
import sys
import time
from datetime import UTC, date, datetime
from pathlib import Path

_IMPORTED_AT = time.monotonic()


class Clock:
    def now(self) -> datetime:
        """The wall clock, which users and networks may set back or forward."""
        return datetime.now(UTC)

    def steady(self) -> float:
        """Seconds that only go forward. They include sleep on Windows, but not elsewhere."""
        return time.monotonic()

    def today(self) -> date:
        return self.now().astimezone().date()


def process_age() -> float:
    """Seconds since the process started, or where that is not known, since this module loaded."""
    status = Path("/proc/self/stat")
    if sys.platform != "linux" or not status.exists():
        return time.monotonic() - _IMPORTED_AT
    ticks = int(status.read_text().rpartition(")")[2].split()[19])
    return time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
