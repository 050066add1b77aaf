"""A replica's private values: running timers, reading positions and caches."""

import sqlite3
import threading
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.errors import StorageError


class LocalStore:
    """In a file of its own, so that a long import never holds up a timer's heartbeat."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._db = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
        self._db.executescript("""
            PRAGMA secure_delete = ON;
            CREATE TABLE IF NOT EXISTS items (key TEXT, paper TEXT, value TEXT, UNIQUE (paper, key))
        """)

    def get(self, key: str, kind: Any, default: Any = None, *, paper: str = "") -> Any:
        """The value as the type `kind`, or `default` if there is none of that shape."""
        rows = self._run("SELECT value FROM items WHERE key = ? AND paper = ?", key, paper)
        try:
            return msgspec.json.decode(rows[0][0], type=kind) if rows else default
        except msgspec.ValidationError:
            return default

    def set(self, key: str, value: object, *, paper: str = "") -> None:
        """Name the paper that a value is about, so that it goes when the paper is purged."""
        self._run("INSERT OR REPLACE INTO items VALUES (?, ?, ?)", key, paper, to_json(value))

    def erase(self, papers: Collection[str]) -> None:
        self._run(f"DELETE FROM items WHERE paper IN {EACH}", to_json(list(papers)))

    def close(self) -> None:
        self._db.close()

    def _run(self, query: str, *parameters: str) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, parameters).fetchall()
        except sqlite3.OperationalError as error:
            raise StorageError(f"This computer’s copy could not be updated: {error}") from error
