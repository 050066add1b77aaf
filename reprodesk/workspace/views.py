"""The documented views, over only what this reviewer may see."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

from reprodesk.review.dossier import Dossier
from reprodesk.workspace import schema
from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.reader import Reader

Table = tuple[list[str], list[tuple[Any, ...]]]


def read_views(reader: Reader, dossiers: Iterable[Dossier]) -> dict[str, Table]:
    """Each view's columns and rows, for these papers."""
    from sqlite_utils import Database  # it imports pandas, so not at start-up

    visible = to_json([record.id for dossier in dossiers for record in dossier.records])
    with closing(Database(memory=True, execute_plugins=False)) as db:
        db.executescript(schema.DERIVED)
        db.attach("replica", reader.database)
        wanted = f"id IN {EACH} OR kind = 'reviewer' ORDER BY born, id"
        db.execute(
            f"INSERT INTO main.records SELECT * FROM replica.records WHERE {wanted}", [visible]
        )
        db.execute(
            f"INSERT INTO main.paper_keys SELECT * FROM replica.paper_keys WHERE id IN {EACH}",
            [visible],
        )
        return {
            name: (
                [c.name for c in db.view(name).columns],
                db.execute(f"SELECT * FROM {name}").fetchall(),
            )
            for name in schema.VIEWS
        }
