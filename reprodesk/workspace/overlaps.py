"""Records that read as one: a person's on two versions of a paper, or under two of their ids."""

from collections import defaultdict
from collections.abc import Iterator

from reprodesk.review.checklist import ChecklistAnswers
from reprodesk.review.dossier import Dossier
from reprodesk.review.rating import Consensus, Rating
from reprodesk.review.record import Record
from reprodesk.review.shortlist import Decision
from reprodesk.workspace.changes import flatten, to_json
from reprodesk.workspace.derive import EACH
from reprodesk.workspace.reader import Reader

_COMBINED = (Rating, Consensus, ChecklistAnswers, Decision)


def overlaps(reader: Reader) -> Iterator[tuple[Dossier, list[Record]]]:
    """Each such set that this reviewer may see, outside the trash, oldest first."""
    people = reader.people
    grouped = "" if people else "AND main IN (SELECT main FROM paper_keys WHERE main != id)"
    query = f"""SELECT main FROM paper_keys k JOIN records r ON r.paper = k.id
        WHERE kind IN {EACH} AND live {grouped}
        AND NOT (SELECT trashed FROM overview WHERE overview.id = main)
        GROUP BY main, kind,
            coalesce((SELECT value FROM json_each(?) WHERE key = reviewer), reviewer)
        HAVING count(*) > 1"""
    rows = reader.db.execute(query, [to_json([kind.KIND for kind in _COMBINED]), to_json(people)])
    for dossier in reader.dossiers([main for (main,) in rows]):
        alike = defaultdict(list)
        for record in dossier.records:
            if isinstance(record, _COMBINED):
                checklist = record.checklist if isinstance(record, ChecklistAnswers) else ""
                alike[record.KIND, dossier.person(record.reviewer), checklist].append(record)
        yield from ((dossier, list[Record](parts)) for parts in alike.values() if len(parts) > 1)


def differences(parts: list[Record]) -> dict[str, list[Record]]:
    """For each field that has two values, the records that hold one."""
    holders, values = defaultdict(list), defaultdict(set)
    for record in parts:
        for name, value in flatten(record).items():
            if value or "." in name:  # a count of zero is an answer
                holders[name].append(record)
                values[name].add(value)
    return {name: records for name, records in holders.items() if len(values[name]) > 1}
