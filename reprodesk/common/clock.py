"""The time, passed in so that tests can set it."""

import time
from datetime import UTC, date, datetime


class Clock:
    def now(self) -> datetime:
        """The wall clock, which users and networks may set back or forward."""
        return datetime.now(UTC)

    def steady(self) -> float:
        """Seconds that only go forward. They include sleep on Windows, but not elsewhere."""
        return time.monotonic()

    def today(self) -> date:
        return self.now().astimezone().date()
