"""The format's version, and the steps from each older one.

Only the log is migrated, since all else is derived from it. A step is only ever applied to a
private copy. Add one, even an empty one, whenever a record gains a kind or a field: older
programs would drop changes that they cannot check.
"""

import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

#: STEPS[0] takes format 1 to format 2, and so on.
STEPS: list[Callable[["Database"], None]] = []


def current() -> int:
    return len(STEPS) + 1


def upgrade(db: sqlite3.Connection, version: int) -> None:
    if version < current():
        from sqlite_utils import Database  # it imports pandas, so not at start-up

        for step in STEPS[version - 1 :]:
            step(Database(db, execute_plugins=False))
