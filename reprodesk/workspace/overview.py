"""The paper list: one indexed row per group of duplicates, as this reviewer sees it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import msgspec

from reprodesk import __version__
from reprodesk.common.chunks import chunks
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.rubric import UP_FRONT
from reprodesk.workspace.changes import to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.reader import Reader

_ACCENTS = re.compile("[\u0300-\u036f]+")
Chance = tuple[float | None, str]  # and by when
Order = Literal["added", "title", "year", "progress", "chance", "seconds"]
# `words` begins with the title, so its index serves both searching and sorting by title.
_ORDERS: dict[Order, tuple[str, ...]] = {
    "added": (),
    "title": ("words",),
    "year": ("year",),
    "progress": ("answered", "checked"),
    "chance": ("chance",),
    "seconds": ("seconds",),
}


class Row(NamedTuple):
    id: str
    trashed: bool
    year: int | None
    answered: int
    checked: int
    chance: float | None  # by the model's horizon; None while nothing that it uses is answered
    horizon: str
    seconds: float  # hands-on
    state: str  # of the attempt, or ""
    warning: str
    words: str
    title: str
    byline: str
    tags: str  # JSON

    @property
    def tag_list(self) -> list[str]:
        return msgspec.json.decode(self.tags)


_UPSERT = f"""
INSERT INTO overview ({", ".join(Row._fields)}) VALUES ({", ".join("?" * len(Row._fields))})
ON CONFLICT (id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in Row._fields[1:])}
"""


def searchable(text: str) -> str:
    """Without case or accents."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return text.casefold().replace("\0", " ")


def find(
    reader: Reader,
    search: str = "",
    *,
    tag: str = "",
    trashed: bool = False,
    order: Order = "added",
    descending: bool = False,
) -> list[int]:
    """The row numbers of the papers that hold every word of the search."""
    words = searchable(search).split()[:20] + ([f"\x1f{searchable(tag)}\x1f"] if tag else [])
    where = " AND ".join(["trashed = ?", *["instr(words, ?)"] * len(words)])
    # With a search, one pass through the table and a sort beat a look-up for every index entry.
    scan = "NOT INDEXED" if words and order != "title" else ""
    keys = ", ".join([*_ORDERS[order], "row"])
    query = f"""SELECT json_group_array(row)
        FROM (SELECT row FROM overview {scan} WHERE {where} ORDER BY {keys})"""
    rows = msgspec.json.decode(reader.db.execute(query, [trashed, *words]).fetchone()[0])
    return rows[::-1] if descending else rows


def rows(reader: Reader, numbers: Sequence[int]) -> dict[int, Row]:
    query = f"SELECT row, {', '.join(Row._fields)} FROM overview WHERE row IN {EACH}"
    return {row[0]: Row._make(row[1:]) for row in reader.db.execute(query, [to_json(numbers)])}


def ids(reader: Reader, numbers: Sequence[int]) -> list[str]:
    query = f"SELECT id FROM overview WHERE row IN {EACH}"
    return [id for (id,) in reader.db.execute(query, [to_json(numbers)])]


def size(reader: Reader) -> int:
    """At least the number of papers, at no cost."""
    return reader.db.execute("SELECT coalesce(max(row), 0) FROM overview").fetchone()[0]


def row_number(reader: Reader, paper: str) -> int | None:
    query = "SELECT row FROM overview WHERE id = (SELECT main FROM paper_keys WHERE id = ?)"
    return next((row for (row,) in reader.db.execute(query, [paper])), None)


def tags(reader: Reader) -> list[str]:
    query = "SELECT DISTINCT tags FROM overview WHERE tags != '[]' AND NOT trashed"
    found = {tag for (cell,) in reader.db.execute(query) for tag in msgspec.json.decode(cell)}
    return sorted(found, key=searchable)


def others_work(reader: Reader, paper: str, reviewer: str) -> int:
    """How many changes other people have made to what is recorded about a paper."""
    query = "SELECT count(*) FROM changes WHERE paper = ? AND author != ? AND kind != 'paper'"
    return reader.db.execute(query, [paper, reviewer]).fetchone()[0]


def stamp(reader: Reader) -> str:
    """All that the rows depend on besides their own papers."""
    lab = reader.lab
    return to_json(
        [__version__, reader.me, reader.people, lab.blind, lab.model and reader.model.id]
    )


def outdated(reader: Reader) -> bool:
    return reader.db.execute("SELECT stamp FROM overview_stamp").fetchone() != (stamp(reader),)


def refresh(reader: Reader, papers: Collection[str]) -> None:
    """Rewrite these papers' rows, inside the caller's transaction."""
    db = reader.db
    if outdated(reader):
        worked_on = db.execute("SELECT DISTINCT paper FROM records WHERE kind != 'paper'")
        papers = {*papers, *(paper for (paper,) in worked_on)}
        db.execute("DELETE FROM overview_stamp")
        db.execute("INSERT INTO overview_stamp VALUES (?)", [stamp(reader)])
    listed = to_json(list(papers))
    db.execute(
        f"""DELETE FROM overview WHERE id IN {EACH} AND NOT EXISTS
        (SELECT 1 FROM paper_keys k WHERE k.id = overview.id AND k.main = k.id)""",
        [listed],
    )
    oldest_first = db.execute(
        f"SELECT id FROM paper_keys WHERE id IN {EACH} ORDER BY born, id", [listed]
    )
    for dossiers in chunks(reader.dossiers(id for (id,) in oldest_first), 2000):
        versions = to_json([paper.id for dossier in dossiers for paper in dossier.versions])
        query = f"SELECT id FROM records WHERE id IN {EACH} AND NOT live"
        unmade = {id for (id,) in db.execute(query, [versions])}
        query = f"SELECT id FROM records WHERE conflicts IS NOT NULL AND paper IN {EACH}"
        conflicted = {id for (id,) in db.execute(query, [versions])}
        chances = _chances(reader, dossiers)
        db.executemany(
            _UPSERT,
            [_row(reader, d, chances.get(d.id, (None, "")), unmade, conflicted) for d in dossiers],
        )


def _chances(reader: Reader, dossiers: Sequence[Dossier]) -> dict[str, Chance]:
    rated = [d for d in dossiers if len(d.records) > 1 and d.answers]
    if reader.lab.model:
        rated = [dossier for dossier in rated if not dossier.hides_training_data]
    if not rated:
        return {}
    from reprodesk.forecast.outlook import headline_chances

    model = reader.model
    unit = "d" if model.unit == "days" else "h"
    by = "in 1 yr" if (model.horizon, unit) == (365, "d") else f"in {model.horizon:.0f} {unit}"
    chances = headline_chances(model, [dossier.answers for dossier in rated])
    return {
        d.id: (chance, by)
        for d, chance in zip(rated, chances, strict=True)
        if chance is not None
        and not (d.attempt and d.attempt.open and d.attempt.kind != model.attempt_kind)
    }


def _row(
    reader: Reader, dossier: Dossier, chance: Chance, unmade: set[str], conflicted: set[str]
) -> Row:
    paper, versions = dossier.paper, dossier.versions
    trashed = all(version.trashed_by or version.id in unmade for version in versions)
    warning = ""
    if trashed and any(
        not v.trashed_by or others_work(reader, v.id, v.trashed_by) > v.trashed_seen
        for v in versions
    ):
        trashed, warning = False, "One person removed this paper while another worked on it"
    elif conflicted and any(record.id in conflicted for record in dossier.records):
        warning = "Two people changed the same thing at once"
    texts = [
        t
        for v in versions
        for t in (v.name, *v.authors, v.venue, v.doi, v.arxiv, str(v.year or ""))
    ]
    words = searchable(" ".join(filter(None, texts)) + "\x1f".join(["", *paper.tags, ""]))
    answered, checked, seconds, state = 0, 0, 0.0, ""
    if len(dossier.records) > 1:
        answered = len(dossier.answers.keys() & UP_FRONT)
    if any(record.KIND not in ("paper", "rating") for record in dossier.records):  # rare in bulk
        checked = len(dossier.checklist("mli").verdicts)
        seconds = totals(dossier.all(Interval)).hands_on
        attempt = dossier.attempt or next(iter(dossier.all(PastAttempt)), None)
        state = attempt.state if attempt else ""
    progress = answered, checked, *chance, seconds, state
    texts = [warning, words, paper.name, paper.byline, to_json(paper.tags)]
    return Row._make((dossier.id, trashed, paper.year, *progress, *texts))
