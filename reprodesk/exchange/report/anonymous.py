"""The record as the authors may see it, with nothing of ours that names us."""

import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from reprodesk.review.dossier import Dossier
from reprodesk.review.evidence import Evidence
from reprodesk.review.finding import Finding
from reprodesk.review.obstacle import Contact
from reprodesk.review.paper import Paper
from reprodesk.review.record import Record
from reprodesk.review.writeup import Repository, Section
from reprodesk.workspace.redaction import Redactor

REMOVED = "[removed]"
#: The fields, of any record, that hold what a reviewer typed.
_TYPED = {
    *("title", "text", "caption", "introduction", "conclusions", "reading", "columns", "rows"),
    *("description", "workaround", "reason", "hardware", "software", "note", "notes", "pages"),
    *("dataset", "method", "setting", "metric"),
}
#: As import names a row without a title. The file may be named after one of us.
_NAMED_AFTER_FILE = re.compile(r"^(Paper \S[^(]*) \(.*\)$")


class Anonymiser:
    def __init__(self, names: Iterable[str], dossiers: Iterable[Dossier]) -> None:
        self._redactor = Redactor(names, dossiers, REMOVED)

    def strip(self, dossier: Dossier) -> None:
        """`dossier` must be freshly read, so that it has cached nothing from its records."""
        dossier.records = [self.record(r) for r in dossier.records if not _tells(r)]

    def record(self, record: Any) -> Any:
        # Striking our names from the paper's own words would only point them out.
        if isinstance(record, Evidence):
            return record
        if isinstance(record, Paper):
            return replace(record, title=_NAMED_AFTER_FILE.sub(r"\1", record.title))
        typed = (field.name for field in fields(record) if field.name in _TYPED)
        return replace(record, **{name: self._clean(getattr(record, name)) for name in typed})

    def _clean(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._clean(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(self._clean, value))
        return self._redactor.prose(value) if isinstance(value, str) else value


def _tells(record: Record) -> bool:
    """The authors know who wrote to them, and a plot of our answers may carry our names."""
    return (
        isinstance(record, Contact)
        or (isinstance(record, Section) and record.topic == "communication")
        or (isinstance(record, Repository) and record.ours)
        or (isinstance(record, Finding) and record.from_answers)
    )
