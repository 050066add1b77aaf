"""Reads a plain list of DOIs, arXiv ids or links to them."""

import re
from collections.abc import Iterable, Iterator

from reprodesk.exchange.references.reference import Record, Reference, Skipped
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.rubric import fold

_BETWEEN = re.compile(r"\s+|[,;](?=\"?(?:10\.\d{4}|\d{4}\.\d{4}|http|doi|arxiv))", re.IGNORECASE)
_DECORATION = re.compile(r"\W{0,4}(?:\d{1,6}|doi|arxiv|\[[\w.-]+\])?\W*", re.IGNORECASE)
_HEADINGS = {"doi", "dois", "arxiv", "arxivid", "arxivids", "id", "url", "link", "identifier"}
_LINK_ENDING = re.compile(r"[?#].*|(?:/(?:full|abstract|e?pdf|meta)|(?:\.full)?\.pdf)$")
_PREPRINT_VERSION = re.compile(r"^(10\.1101/[\d.]+)v\d.*")


def is_list(lines: Iterable[str]) -> bool:
    """Whether these lines are mostly bare identifiers, and not the rows of a table."""
    bare = other = 0
    for line in filter(str.strip, lines):
        words = [word for word in _BETWEEN.split(line) if not _DECORATION.fullmatch(word)]
        if words and all(any(_identifiers(word)) for word in words):
            bare += 1
        elif not bare and re.search(r"\w\"?[,;\t|]\s*\"?\w", line):
            return False
        elif words:
            other += 1
    return bare >= max(other, 1)


def read_list(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        found = [ids for word in _BETWEEN.split(line) if word and any(ids := _identifiers(word))]
        for doi, arxiv in dict.fromkeys(found):
            yield Reference(number, doi=doi, arxiv=arxiv)
        if not found and fold(line) and fold(line) not in _HEADINGS:
            yield Skipped(number, "it holds no DOI or arXiv id")


def _identifiers(word: str) -> tuple[str, str]:
    word = word.strip("\"'<>[]“”")
    if "://" in word:
        word = _LINK_ENDING.sub("", word)
    doi = _PREPRINT_VERSION.sub(r"\1", normal_doi(word))
    return doi, normal_arxiv(word.lstrip("("))
