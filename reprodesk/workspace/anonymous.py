"""A workspace's present state as a fresh log, with nothing that says who made it or when."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import chain, count
from typing import Any

from reprodesk.review.checklist import LabChecklist
from reprodesk.review.dossier import Dossier, combine
from reprodesk.review.lab import Assignment, Lab, Reviewer
from reprodesk.review.paper import Link, Paper
from reprodesk.review.record import Record, new_id
from reprodesk.review.writeup import Repository
from reprodesk.workspace.changes import Change, initial_fields, invalid_field, to_json
from reprodesk.workspace.redaction import Redactor
from reprodesk.workspace.workspace import Workspace

_NO_TIME = "2000-01-01T00:00:00+00:00"
_BRACKETS = re.compile(r"\(.*\)$")


def changes(workspace: Workspace) -> Iterator[Change]:
    """One change for each record that this reviewer can see outside the trash."""
    disguise, batch = _Disguise(workspace), new_id()
    lab = Lab(required=workspace.lab.required)
    checklists = map(disguise.record, workspace.records(LabChecklist))
    papers = chain.from_iterable(map(disguise.records, workspace.dossiers()))
    records = chain(disguise.reviewers, [lab], checklists, papers, disguise.links(workspace))
    for clock, record in zip(count(1), records):
        if values := initial_fields(record):
            stamp = f"{batch}{clock:06x}", clock, _NO_TIME, batch, "Copy", "", ""
            target = record.KIND, record.id, record.paper, record.reviewer
            yield Change(*stamp, *target, to_json(values), "[]")


class _Disguise:
    def __init__(self, workspace: Workspace) -> None:
        reviewers, people = workspace.records(Reviewer), workspace.people
        mains = {r.id: new_id() for r in reviewers if r.id not in people}
        self.ids = {r.id: mains[people.get(r.id, r.id)] for r in reviewers}
        # In the order of the new ids, since the order of joining would tell who is who.
        self.reviewers = [
            Reviewer(id=id, name=f"Reviewer {n}") for n, id in enumerate(sorted(mains.values()), 1)
        ]
        linked = workspace.dossiers_with(Repository)
        self._redactor = Redactor((r.name for r in reviewers), linked, "[name]")

    def records(self, dossier: Dossier) -> Iterator[Record]:
        kept = [r for r in dossier.records if not _telling(r)]
        for record in kept:
            if not record.KEYED:
                self.ids[record.id] = new_id()
            if record.reviewer and record.reviewer not in self.ids:
                self.ids[record.reviewer] = new_id()
        # One person's records under two ids now have one id.
        by_id: dict[str, list[Record]] = {}
        for record in map(self.record, kept):
            by_id.setdefault(record.id, []).append(record)
        return map(combine, by_id.values())

    def links(self, workspace: Workspace) -> Iterator[Link]:
        for link in workspace.records(Link):
            if len(link.papers) == 2 and all(paper in self.ids for paper in link.papers):
                yield replace(Link.between(*map(self.ids.__getitem__, link.papers)), same=link.same)

    def record(self, record: Record) -> Record:
        if isinstance(record, Paper):  # its authors are public, even if one of them is a member
            tags = tuple(dict.fromkeys(map(self._redactor.label, record.tags)))
            # An imported row without a title is named after its file, in brackets.
            title = _BRACKETS.sub(lambda m: self._redactor.label(m[0]), record.title)
            record = replace(record, title=title)
            private: dict[str, Any] = {"pdf_path": "", "origin": "", "trashed_by": ""}
            return replace(record, id=self.ids[record.id], tags=tags, trashed_seen=0, **private)
        values: dict[str, Any] = {}
        for field in fields(record):
            old = getattr(record, field.name)
            values[field.name] = (
                {self._id(k): self._field(record, f"{field.name}.{k}", v) for k, v in old.items()}
                if isinstance(old, dict)
                else self._field(record, field.name, old)
            )
        return replace(record, **values)

    def _field(self, record: Record, name: str, value: Any) -> Any:
        if name in ("id", "paper", "reviewer"):
            return self._id(value)
        new = self._value(value)
        # A member called Good must not cost a paper its readability.
        return value if new != value and invalid_field(record.KIND, {name: new}) else new

    def _value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        if not isinstance(value, str):
            return value
        return new if (new := self._id(value)) != value else self._redactor.prose(value)

    def _id(self, text: str) -> str:
        return self.ids.get(text) or "/".join(self.ids.get(part, part) for part in text.split("/"))


def _telling(record: Record) -> bool:
    """What is about the lab itself, and pictures, which may show a name where we cannot look."""
    if isinstance(record, Assignment) or (isinstance(record, Repository) and record.ours):
        return True
    return any(isinstance(value, bytes) and value for value in vars(record).values())
