"""Reading a workspace as one reviewer sees it."""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from reprodesk.common.chunks import chunks
from reprodesk.common.errors import InputError
from reprodesk.review.dossier import Dossier
from reprodesk.review.lab import Lab, LabModel, Reviewer, display_names, same_people
from reprodesk.review.record import Record
from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH, decode

if TYPE_CHECKING:
    from reprodesk.forecast.model import Model

R = TypeVar("R", bound=Record)
_GROUP = f"""
SELECT k.main, r.kind, r.data FROM paper_keys k JOIN records r ON r.paper = k.id
WHERE k.main IN {EACH} AND (r.live OR r.kind = 'paper') ORDER BY r.born, r.id
"""


class Reader:
    """Safe to use from any thread. Everything about papers comes through `Dossier`, so blind
    review holds in the window, exports and the command line alike."""

    def __init__(self, database: Path, me: str) -> None:
        self.database, self.me = database, me
        self._connections: dict[int, sqlite3.Connection] = {}

    @property
    def db(self) -> sqlite3.Connection:
        """This thread's connection."""
        thread = threading.get_ident()
        if thread not in self._connections:
            db = sqlite3.connect(
                self.database, timeout=60, isolation_level=None, check_same_thread=False
            )
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
                "PRAGMA cache_size = -24000; PRAGMA journal_size_limit = 8000000;"
                "PRAGMA wal_autocheckpoint = 0"  # left to sync, so that no edit waits for one
            )
            self._connections[thread] = db
        return self._connections[thread]

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def dossier(self, paper: str) -> Dossier | None:
        """For any paper of a group; None if it is gone."""
        return next(self.dossiers([paper]), None)

    def dossiers(self, papers: Iterable[str] | None = None) -> Iterator[Dossier]:
        """For these papers, or for all that are not in the trash, in the order added."""
        if papers is None:
            query = "SELECT id FROM overview WHERE NOT trashed ORDER BY row"
            mains = [id for (id,) in self.db.execute(query)]
        else:
            query = (
                "SELECT main FROM json_each(?) j JOIN paper_keys k ON k.id = j.value ORDER BY j.key"
            )
            rows = self.db.execute(query, [to_json(list(papers))])
            mains = list(dict.fromkeys(main for (main,) in rows))
        blind, people = self.lab.blind, self.people
        for chunk in chunks(mains, 500):
            groups = defaultdict(list)
            for main, kind, data in self.db.execute(_GROUP, [to_json(chunk)]):
                groups[main].append((kind, data))
            for main in chunk:
                if main in groups:
                    yield Dossier(
                        main, decode(groups[main]), self.me, blind_lab=blind, people=people
                    )

    def dossiers_with(self, *kinds: type[Record]) -> Iterator[Dossier]:
        """Only the papers outside the trash that have such a record: quick in a large library."""
        query = f"""SELECT id FROM overview WHERE id IN (SELECT main FROM paper_keys WHERE id IN (
            SELECT paper FROM records WHERE kind IN {EACH} AND kind != 'paper' AND live
        )) AND NOT trashed ORDER BY row"""
        rows = self.db.execute(query, [to_json([kind.KIND for kind in kinds])])
        return self.dossiers([id for (id,) in rows])

    def records(self, kind: type[R]) -> list[R]:
        """The records of a kind that belong to no paper, oldest first."""
        query = """SELECT kind, data FROM records
            WHERE kind = ? AND kind != 'paper' AND +paper = '' AND live ORDER BY born, id"""
        return [r for r in decode(self.db.execute(query, [kind.KIND])) if isinstance(r, kind)]

    def title(self, paper: str) -> str:
        query = "SELECT title FROM overview WHERE id = (SELECT main FROM paper_keys WHERE id = ?)"
        return next((title for (title,) in self.db.execute(query, [paper])), "A removed paper")

    def has(self, id: str) -> bool:
        """Whether a record with this id was ever stored, even if since removed."""
        return bool(self.db.execute("SELECT 1 FROM records WHERE id = ?", [id]).fetchone())

    @property
    def lab(self) -> Lab:
        return next((lab for lab in self.records(Lab) if lab.id == Lab.id), Lab())

    @property
    def names(self) -> dict[str, str]:
        """By reviewer id. People who share a name are numbered."""
        return display_names(self.records(Reviewer))

    @property
    def people(self) -> dict[str, str]:
        """For each id that is not a person's main one, the main one."""
        return same_people(self.records(Reviewer), self.me)

    @property
    def model(self) -> "Model":
        """The lab's chosen model, or the bundled one."""
        from reprodesk.forecast.model import bundled

        chosen = self.lab.model
        stored = [m.content for m in self.records(LabModel) if m.id == chosen] if chosen else []
        return (stored and _lab_model(stored[0])) or bundled()

    def model_for(self, dossier: Dossier) -> "Model":
        """A lab's model may have learnt from answers on this paper that are still hidden."""
        from reprodesk.forecast.model import bundled

        return bundled() if dossier.hides_training_data else self.model


@lru_cache(2)
def _lab_model(content: str) -> "Model | None":
    from reprodesk.forecast.model import from_json

    try:
        return from_json(content)
    except InputError:  # a colleague's broken model must not stop everyone's work
        return None
