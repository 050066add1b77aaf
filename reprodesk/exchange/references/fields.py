"""Tidies the fields of a record in the same way, whichever format they came in."""

import html
import html.entities
import re
from collections.abc import Iterable, Sequence

from reprodesk.exchange.references.reference import Record, Reference, Skipped
from reprodesk.review.identifiers import normal_arxiv, normal_doi

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_DOI_LINK = re.compile(r"(?:doi\.org/|^doi:\s*)(10\.[^\s?#]+)", re.IGNORECASE | re.MULTILINE)
_ARXIV_LINK = re.compile(r"^(?:\S*arxiv\.org/|arxiv\b).*", re.IGNORECASE | re.MULTILINE)
_STYLES = "i|b|em|strong|su[bp]|inf|scp?|span|italic|bold|p|(?:jats|mml):[a-z-]+"
_MARKUP = re.compile(rf'</?(?:{_STYLES})(?: [\w:-]+="[^"<>]*")*>|&(?:#\d{{1,6}}|#x\w{{1,5}}|\w+);')


def record(
    line: int,
    *,
    title: str = "",
    authors: Iterable[str] = (),
    date: str = "",
    venue: str = "",
    doi: str = "",
    arxiv: str = "",
    url: str = "",
    abstract: str = "",
    tags: Iterable[str] = (),
    files: Sequence[str] = (),
    notes: str = "",
) -> Record:
    """A missing identifier is sought in the link, the venue and the lines of `notes`."""
    clues = f"{url}\n{venue}\n{notes}"
    doi = doi and normal_doi(doi)
    if not doi and (link := _DOI_LINK.search(clues)):
        doi = normal_doi(link[1])
    arxiv = arxiv and normal_arxiv(arxiv)
    if not arxiv and ("arxiv" in doi or "arxiv" in clues.lower()):
        arxiv = next(filter(None, map(normal_arxiv, [doi, *_ARXIV_LINK.findall(clues)])), "")
    year = _YEAR.search(date)
    if "\n" in abstract or "\r" in abstract:
        abstract = "\n".join(filter(None, map(one_line, abstract.splitlines())))
    values = (
        one_line(title),
        tuple(filter(None, map(one_line, authors))),
        int(year[1]) if year else None,
        one_line(venue),
        doi,
        arxiv,
        url.strip(),
        abstract.strip(),
        tuple(dict.fromkeys(filter(None, map(one_line, tags)))),
        tuple(dict.fromkeys(files)),
    )
    if any(values):
        return Reference(line, *values)
    return Skipped(line, "it has no title, author or identifier")


def one_line(text: str) -> str:
    return " ".join(text.split())


def listed(text: str, marks: str = ";|,") -> list[str]:
    """The items of a list, split at the first of these marks that it uses."""
    return next((text.split(mark) for mark in marks if mark in text), [text])


def without_markup(text: str) -> str:
    """Text without the HTML styles and entities that publishers leave in titles and abstracts."""
    if "</" not in text and "&" not in text:
        return text
    styled = "</" in text  # an unclosed <b> or <p> is more likely mathematics

    def plain(found: re.Match[str]) -> str:
        if found[0][0] == "&":
            known = found[0][1] == "#" or found[0][1:] in html.entities.html5
            return html.unescape(found[0]) if known else found[0]
        if not styled:
            return found[0]
        return "\n" if found[0] in ("</p>", "</jats:p>", "</jats:title>") else ""

    return _MARKUP.sub(plain, text)


def as_markup(text: str) -> str:
    """The least escaping after which `without_markup` returns this very text."""
    if without_markup(text) == text:
        return text
    return text.replace("&", "&amp;").replace("<", "&lt;")
