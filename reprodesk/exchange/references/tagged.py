"""Reads the formats with a tag on each line: RIS, MEDLINE, EndNote and Web of Science."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from reprodesk.exchange.references.attachments import pdf_paths
from reprodesk.exchange.references.fields import listed, record, without_markup
from reprodesk.exchange.references.reference import Record

Tags = dict[str, list[str]]


@dataclass(frozen=True)
class Dialect:
    start: re.Pattern[str]  # a line by which the format is recognised
    tag: re.Pattern[str]
    opens: str
    closes: str
    build: Callable[[int, Tags], Record]
    lists: tuple[str, ...] = ()  # tags under which an indented line is a new item, not a wrap

    def read(self, lines: Iterable[str]) -> Iterator[Record]:
        tags: Tags = {}
        values: list[str] = []
        start, tag = 0, ""
        match, opens, closes = self.tag.match, self.opens, self.closes
        for number, line in enumerate(lines, 1):
            if found := match(line):
                tag = found[1]
                if tag == closes or (tag == opens and opens in tags):
                    if tags:
                        yield self.build(start, tags)
                    tags, values = {}, []
                    if tag == closes:
                        continue
                if not tags:
                    start = number
                values = tags.setdefault(tag, [])
                values.append(line[found.end() :].strip())
            elif values and (text := line.strip()):
                # A leading space marks a wrapped line, for `_all` to join.
                values.append(f" {text}" if line[0] in " \t" and tag not in self.lists else text)
        if tags.keys() - {"EF"}:
            yield self.build(start, tags)


def _all(tags: Tags, *names: str) -> list[str]:
    """The values of the first of these tags that has any."""
    for name in names:
        if name in tags and any(values := tags[name]):
            if len(values) == 1:
                return values
            return "\n".join(values).replace("\n ", " ").lstrip().split("\n")
    return []


def _first(tags: Tags, *names: str) -> str:
    values = _all(tags, *names)
    return values[0] if values else ""


def _text(tags: Tags, *names: str) -> str:
    return without_markup("\n".join(dict.fromkeys(_all(tags, *names))))


def _items(values: list[str]) -> Iterable[str]:
    """One to a line, unless all were put on the same line."""
    values = list(map(without_markup, values))
    return listed(values[0], ";") if len(values) == 1 else values


def _ris(line: int, tags: Tags) -> Record:
    links = [link for name in ("UR", "L1", "L2", "L3", "L4", "LK") for link in tags.get(name, ())]
    web = [link for link in links if not link.startswith(("file:", "internal-pdf:"))]
    url = _first(tags, "UR")
    if url not in web:
        url = next((link.strip() for link in web if link.strip().startswith("http")), "")
    title = _text(tags, "TI", "T1", "CT")
    others = [value for name in ("AN", "M3", "N1", "M1") for value in tags.get(name, ())]
    return record(
        line,
        title=title or _text(tags, "BT", "ST", "TT"),
        authors=_items(_all(tags, "AU", "A1", "A2", "ED")),
        date=" ".join([_first(tags, "PY", "Y1", "YR"), _first(tags, "DA")]),
        venue=without_markup(_first(tags, "JF", "T2", "JO", "JA", "J2", "J1", "BT" * bool(title))),
        doi=_first(tags, "DO", "DI", "DOI")
        or next((value for value in others + web if value.startswith("10.")), ""),
        url=url.partition("; http")[0].partition(";http")[0],
        abstract=without_markup("\n".join(_all(tags, "AB", "N2"))),
        tags=_items(_all(tags, "KW")),
        files=[path for link in links for path in pdf_paths(link)],
        notes="\n".join(web + others),
    )


def _medline(line: int, tags: Tags) -> Record:
    ids = _all(tags, "LID") + _all(tags, "AID")
    pmid = _first(tags, "PMID")
    return record(
        line,
        title=_text(tags, "TI", "BTI", "TT"),
        authors=_all(tags, "FAU", "AU", "CN", "FED"),
        date=_first(tags, "DP", "DEP"),
        venue=_first(tags, "JT", "TA", "BTI" * ("TI" in tags)),
        doi=next((value for value in ids if value.endswith("[doi]")), ""),
        url=f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdecimal() else "",
        abstract=_text(tags, "AB", "OAB"),
        tags=[term.replace("*", "") for term in _all(tags, "OT", "MH")],
        notes="\n".join(ids),
    )


def _endnote(line: int, tags: Tags) -> Record:
    return record(
        line,
        title=_text(tags, "T"),
        authors=_all(tags, "A", "E"),
        date=_first(tags, "D", "8"),
        venue=_first(tags, "J", "B"),
        doi=_first(tags, "R"),
        url=_first(tags, "U"),
        abstract=_text(tags, "X"),
        tags=_items(_all(tags, "K")),
        files=[path for link in _all(tags, ">") for path in pdf_paths(link)],
    )


def _web_of_science(line: int, tags: Tags) -> Record:
    return record(
        line,
        title=_text(tags, "TI"),
        authors=_all(tags, "AF", "AU"),
        date=_first(tags, "PY", "EA"),
        venue=_first(tags, "SO"),
        doi=_first(tags, "DI"),
        abstract=_text(tags, "AB"),
        tags=_items(_all(tags, "DE")),
    )


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


DIALECTS = (
    Dialect(
        _line(r"^[ \t]*(?:TY[ \t\xa0]{0,3}[-–—]|(?:T[I1]|A[U1])  - )"),
        # One space will do before a familiar tag, but "UK - based" may open a wrapped line.
        _line(
            r"[ \t]*([A-Z][A-Z0-9](?=[ \xa0]{2}[-–—])"
            r"|DOI|T[YI12]|A[UB1]|ER|PY|Y1|DO|J[OF]|KW|UR|N[12]|L1"
            r"|[SE]P|VL|IS|SN|PB)[ \t\xa0]{0,3}[-–—](?:\s|$)"
        ),
        "TY",
        "ER",
        _ris,
        ("KW", "AU", "A1", "UR", "L1"),
    ),
    Dialect(_line(r"^(?:PMID|OWN |PMC )- "), _line(r"([A-Z]{2,4}) {0,2}- "), "PMID", "", _medline),
    Dialect(_line(r"^%0 [A-Z]"), _line(r"%(\S) "), "0", "", _endnote),
    Dialect(
        _line(r"^FN .*\s+VR 1"),
        _line(r"(?!FN|VR)([A-Z][A-Z0-9])(?: |\s*$)"),
        "PT",
        "ER",
        _web_of_science,
        ("AU", "AF"),
    ),
)
