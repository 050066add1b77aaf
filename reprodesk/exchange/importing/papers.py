"""References as entries."""

from collections.abc import Iterator
from operator import attrgetter

from reprodesk.exchange.references.reference import Record, Skipped
from reprodesk.workspace.incoming import Entry

_DETAILS = ("title", "authors", "year", "venue", "doi", "arxiv", "url", "abstract", "tags")
_values = attrgetter(*_DETAILS)


def entries_for(records: list[Record]) -> Iterator[Entry]:
    """Empties the list as it goes, so that a large library is never held twice."""
    records.reverse()
    while records:
        record = records.pop()
        if isinstance(record, Skipped):
            yield Entry(record.line, fault=record.reason)
        else:
            pairs = zip(_DETAILS, _values(record), strict=True)
            details = {name: value for name, value in pairs if value}
            yield Entry(record.line, details, files=record.files)
