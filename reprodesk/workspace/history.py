"""Who changed what about a paper, and when."""

from dataclasses import dataclass
from datetime import datetime

from reprodesk.review.dossier import Dossier
from reprodesk.workspace import log
from reprodesk.workspace.changes import EXISTS, Fields, to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.reader import Reader


@dataclass(frozen=True)
class Entry:
    at: datetime
    author: str
    action: str
    kind: str
    reviewer: str  # the id of whoever the record belongs to, if anyone
    values: Fields


def history(reader: Reader, dossier: Dossier) -> list[Entry]:
    """Newest first, and without what blind review withholds."""
    names, visible = reader.names, {record.id for record in dossier.records}
    papers = to_json([paper.id for paper in dossier.versions])
    changes = sorted(log.read(reader.db, f"paper IN {EACH}", papers), key=lambda c: -c.clock)
    return [
        Entry(
            datetime.fromisoformat(change.at),
            names.get(change.author, "Someone"),
            change.action,
            change.kind,
            change.reviewer,
            {name: value for name, value in change.values.items() if name != EXISTS},
        )
        for change in changes
        if not dossier.blind
        or dossier.person(change.reviewer) == dossier.me
        or change.entity in visible
    ]
