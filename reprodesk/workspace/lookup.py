"""Finding the paper that an imported record is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from reprodesk.review.dossier import Dossier
from reprodesk.review.lab import Reviewer, same_people
from reprodesk.workspace.changes import Fields
from reprodesk.workspace.derive import decode, histories
from reprodesk.workspace.grouping import KEYS
from reprodesk.workspace.incoming import fingerprint
from reprodesk.workspace.overview import searchable
from reprodesk.workspace.reader import Reader

_PAPERS = "FROM records r CROSS JOIN paper_keys k ON k.id = r.id WHERE r.kind = 'paper'"
_INSIGNIFICANT = re.compile(r"[^\w+#*]+|_")  # UNet++ is not UNet
_NAMESAKES = 20  # a title that more papers share, such as "Editorial", tells nothing


@lru_cache(1)  # an import asks three times for each row
def plain_title(title: str) -> str:
    """Without case, accents, spacing or punctuation."""
    return _INSIGNIFICANT.sub("", searchable(title)) or title


def has_pdf(reader: Reader, pdf_hash: str) -> bool:
    query = "SELECT 1 FROM paper_keys WHERE pdf_hash = ?"
    return bool(reader.db.execute(query, [pdf_hash]).fetchone())


def same_records(reader: Reader) -> Iterator[tuple[str, str]]:
    """Pairs of ungrouped papers that came from one record, imported into two workspaces."""
    first: dict[str, tuple[str, str]] = {}
    query = f"SELECT k.id, main, json_extract(data, '$.origin') {_PAPERS} ORDER BY k.id"
    for paper, main, origin in reader.db.execute(query).fetchall():
        for _, mark in _identifiers({"origin": origin}):
            other, its_main = first.setdefault(mark, (paper, main))
            if its_main != main:
                yield other, paper


def _identifiers(details: Mapping[str, Any]) -> list[tuple[str, str]]:
    """An origin may hold several marks, apart by spaces. Any one of them tells the paper."""
    marks = [("origin", mark) for mark in (details.get("origin") or "").split()]
    return [(key, details[key]) for key in KEYS if details.get(key)] + marks


def _file(titles: dict[str, tuple[str, ...]], title: str, paper: str) -> None:
    papers = titles.get(plain := plain_title(title), ())
    if len(papers) < _NAMESAKES and paper not in papers:
        titles[plain] = (*papers, paper)


class Catalogue:
    """The workspace's papers, those in the trash too, and what an import has added so far."""

    def __init__(self, reader: Reader) -> None:
        self._db = reader.db
        self.people = same_people(reader.records(Reviewer), reader.me)
        self._by: dict[str, dict[str, str]] = {key: {} for key in (*KEYS, "origin")}
        self._mains: dict[str, str] = {}
        self._touched: dict[str, Fields] = {}
        query = f"SELECT k.id, main, {', '.join(KEYS)}, json_extract(data, '$.origin') {_PAPERS}"
        for id, main, *values in self._db.execute(query):
            self._mains[id] = main
            self._index(id, dict(zip(self._by, values, strict=True)))

    def stored(self, paper: str) -> bool:
        """Whether the database has it."""
        return paper in self._mains

    def written(self) -> None:
        """All that was entered is now in the database, and can be read from there."""
        for paper in self._touched:
            self._mains.setdefault(paper, paper)
        self._touched = {}

    def main(self, paper: str) -> str:
        return self._mains.get(paper, paper)

    def details(self, paper: str) -> Fields:
        if paper in self._touched:
            return self._touched[paper]
        query = "SELECT data FROM records WHERE id = ?"
        return msgspec.json.decode(self._db.execute(query, [paper]).fetchone()[0])

    def enter(self, paper: str, details: Fields) -> None:
        """Take note of a new paper, or of all the details of one that has gained some."""
        self._touched[paper] = details
        self._index(paper, details)
        if "_titles" in self.__dict__ and "title" in details:
            _file(self._titles, details["title"], paper)

    def identified(self, details: Fields) -> tuple[str, str] | None:
        """The paper with the same identifier or origin, and the name of that field."""
        for key, value in _identifiers(details):
            if paper := self._by[key].get(value):
                return paper, key
        return None

    def titled(self, title: str) -> list[str]:
        """One paper from each group of duplicates that has this title."""
        papers = self._titles.get(plain_title(title), ())
        groups = {self.main(paper): paper for paper in papers}
        return list(groups.values()) if len(papers) < _NAMESAKES else []

    def identical(self, origin: str) -> str | None:
        """A stored paper whose details give this origin, such as one typed in and exported."""
        return self._fingerprints.get(origin)

    def earlier(self, entity: str) -> dict[str, list[Any]]:
        """Per field, every value that it has been given, except by a step that was undone."""
        given: dict[str, list[Any]] = defaultdict(list)
        for change in histories(self._db, [entity]).get(entity, ()):
            for name, value in change.values.items():
                if change.action.startswith("Undo"):
                    del given[name][-1:]
                else:
                    given[name].append(value)
        return {name: values for name, values in given.items() if values}

    def dossier(self, paper: str) -> Dossier:
        """Without blind review, so that no hidden answer is overwritten. Never show it."""
        query = """SELECT kind, data FROM paper_keys k JOIN records r ON r.paper = k.id
            WHERE main = ? AND (live OR kind = 'paper') ORDER BY r.born, r.id"""
        main = self.main(paper)
        records = decode(self._db.execute(query, [main])) if self.stored(paper) else []
        return Dossier(main, records, "", blind_lab=False, people=self.people)

    def _index(self, paper: str, details: Mapping[str, Any]) -> None:
        for key, value in _identifiers(details):
            self._by[key].setdefault(value, paper)

    @cached_property
    def _titles(self) -> dict[str, tuple[str, ...]]:
        titles: dict[str, tuple[str, ...]] = {}
        stored = dict(self._db.execute(f"SELECT k.id, json_extract(data, '$.title') {_PAPERS}"))
        for paper, title in (
            stored | {p: d.get("title") for p, d in self._touched.items()}
        ).items():
            if title:
                _file(titles, title, paper)
        return titles

    @cached_property
    def _fingerprints(self) -> dict[str, str]:
        rows = self._db.execute(f"SELECT k.id, data {_PAPERS} AND doi IS NULL AND arxiv IS NULL")
        return {fingerprint(msgspec.json.decode(data)): id for id, data in rows}
