"""Reading and writing workspace files. Others' files are untrusted, and only their log is read."""

import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from reprodesk.common import files
from reprodesk.common.chunks import chunks
from reprodesk.workspace import log, migrations, schema
from reprodesk.workspace.changes import Change, checked
from reprodesk.workspace.errors import RefusedFile, StorageError


@dataclass(frozen=True)
class Header:
    workspace: str
    version: int


@dataclass(frozen=True)
class Foreign:
    """A checked private copy of someone's file, in the current format."""

    header: Header
    db: sqlite3.Connection

    def changes(self, where: str = "1") -> Iterator[Change]:
        """The well-formed ones."""
        rows = self.db.execute(f"SELECT {schema.COLUMNS} FROM main.changes WHERE {where}")
        return filter(None, map(checked, rows))

    def count(self, where: str = "1") -> int:
        return self.db.execute(f"SELECT count(*) FROM main.changes WHERE {where}").fetchone()[0]


def peek(path: Path) -> Header:
    """Which workspace a file says it is, without reading the rest."""
    path.open("rb").close()  # the system explains a missing or locked file better than SQLite
    # SQLite takes no host in an address, so a Windows network path needs an empty one before it.
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    with _refusing(path), closing(sqlite3.connect(f"{address}?immutable=1", uri=True)) as db:
        return _header(db, path)


@contextmanager
def read(path: Path) -> Iterator[Foreign]:
    """Copy the file, so that nobody can change it under us, and check the copy."""
    with files.scratch(files.home()) as copy:
        shutil.copyfile(path, copy)
        with closing(sqlite3.connect(copy, timeout=60, isolation_level=None)) as db:
            with _refusing(path):
                header = _header(db, path)
                db.execute("PRAGMA ignore_check_constraints = ON")
                # SQLite would read the missing end of a last page as zeros.
                if copy.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
                    raise RefusedFile(f"{path.name} is damaged: its end is missing")
                if db.execute("PRAGMA quick_check(changes)").fetchone() != ("ok",):
                    raise RefusedFile(f"{path.name} is damaged")
                if header.version < migrations.current():
                    query = "SELECT type, name FROM sqlite_master WHERE type IN ('trigger', 'view')"
                    for kind, name in db.execute(query).fetchall():
                        db.execute(f'DROP {kind} IF EXISTS "{name.replace(chr(34), chr(34) * 2)}"')
                    migrations.upgrade(db, header.version)
                db.execute(f"SELECT {schema.COLUMNS} FROM changes LIMIT 0")
            # Text that is not UTF-8 stays bytes, and fails the check of its own row.
            db.text_factory = _text
            yield Foreign(header, db)


def lay_out(db: sqlite3.Connection, workspace: str, tables: str = schema.DERIVED) -> None:
    db.execute("PRAGMA page_size = 16384")  # abstracts waste less of a large page
    db.executescript(f"""BEGIN;
        PRAGMA application_id = {schema.APPLICATION_ID};
        PRAGMA user_version = {migrations.current()};
        {schema.LOG} {tables}""")
    db.execute("INSERT INTO workspace VALUES (?)", [workspace])
    db.execute("COMMIT")


def write(path: Path, workspace: str, changes: Iterable[Change]) -> None:
    """Make a workspace file that holds exactly these changes."""
    with (
        files.replacing(path) as sibling,
        _building(sibling, workspace, schema.DERIVED + schema.LOG_INDEXES) as db,
    ):
        db.execute("BEGIN")
        for chunk in chunks(changes, 5000):
            log.append(db, chunk)
        db.execute("COMMIT")


def snapshot(replica: Path, target: Path, workspace: str, *, own_only: bool = False) -> int:
    """Fill the empty file `target` from a replica. Returns the last position that it holds."""
    with _building(target, workspace, "" if own_only else schema.DERIVED) as db:
        db.execute("ATTACH ? AS replica", [str(replica)])
        db.execute("BEGIN")
        if own_only:
            db.execute("INSERT INTO changes SELECT * FROM replica.changes WHERE seq IN own_changes")
        else:
            for table in ("changes", "records", "paper_keys"):
                db.execute(f"INSERT INTO main.{table} SELECT * FROM replica.{table}")
        db.execute("COMMIT")
        return log.last_seq(db)


@contextmanager
def _building(path: Path, workspace: str, tables: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as db:
            # Nobody sees the file until it is whole, synced and renamed.
            db.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"
            )
            lay_out(db, workspace, tables)
            yield db
    except sqlite3.OperationalError as error:
        raise StorageError(f"Could not write to {path.parent}: {error}") from error


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise RefusedFile(f"{path.name} is damaged or not a ReproDesk workspace: {error}") from None


def _header(db: sqlite3.Connection, path: Path) -> Header:
    db.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,) or version < 1:
        raise RefusedFile(f"{path.name} is not a ReproDesk workspace")
    if version > migrations.current():
        raise RefusedFile(f"{path.name} was saved by a newer ReproDesk; upgrade to open it")
    for table in ("workspace", "changes"):
        # A view, virtual table or computed column would run the sender's SQL when read.
        query = "SELECT type = 'table' AND rootpage > 0 FROM sqlite_master WHERE name = ?"
        computed = "SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden"
        if (
            db.execute(query, [table]).fetchall() != [(1,)]
            or db.execute(computed, [table]).fetchall()
        ):
            raise RefusedFile(f"{path.name} is damaged: {table!r} is not an ordinary table")
    ids = db.execute("SELECT id FROM workspace LIMIT 2").fetchall()
    if len(ids) != 1 or not isinstance(ids[0][0], str):
        raise RefusedFile(f"{path.name} is damaged: it has no workspace id")
    return Header(ids[0][0], version)


def _text(raw: bytes) -> str | bytes:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw
