"""How slow work reports on itself."""

from collections.abc import Callable

#: Called as progress(done, total, what). It raises `Cancelled` to stop the work.
Progress = Callable[[int, int, str], None]


def silent(done: int, total: int, what: str) -> None:
    """The default for callers that show no progress."""
