"""Year, venue and identifiers, from the imprint: the title page's margins and running heads."""

import re
from datetime import UTC, datetime

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper, joined, piece
from reprodesk.pdf.rules.title import ABSTRACT
from reprodesk.pdf.suggestions import Suggestion, cannot_tell
from reprodesk.review.identifiers import normal_arxiv, normal_doi

_YEAR = re.compile(r"(?<![\d.:–-])(?<!\d/)(19[4-9]\d|20\d\d)(?![\d–]|-\d|\.\d)")
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b"
_STAMP = re.compile(r"download|accessed|retrieved|licensed use|grant|award|\bproject", re.I)
#: What a year may stand beside, and how surely that makes it the year of publication.
_YEAR_CUES = tuple(
    (re.compile(pattern, re.I), weight)
    for pattern, weight in (
        (
            r"\bvol(?:ume|\.)|\d ?\((?:19|20)\d\d\),? ?\d"
            r"|\d\d\d[;,] ?\d+[:(]|\d: ?\d+[–-]+\d+, ?\d{4}",
            6,
        ),
        (r"proceedings|conference|workshop|symposium|published as|\bw&cp|pmlr|annual meeting", 5),
        (r"©|copyright|\(c\)|[·⃝] ?c\b|\bc ?[·⃝]|all rights reserved|\$\d+\.\d\d", 4),
        (r"published|publication|journal|transactions", 3.5),
        (r"^arxiv:", 3),
        (r"received|revised|submitted|accepted", 1),
        (_MONTH, 2),
    )
)
_ACRONYMS = "CVPR|ICCV|ECCV|ICDM|ICASSP|SIGIR|CIKM|WSDM|RecSys|COLT|VLDB"
_VENUES = tuple(
    (re.compile(pattern, re.I), name, kind)
    for pattern, name, kind in (
        (r"international conference on machine learning|\bicml\b", "ICML", "Conference"),
        (r"neural information processing systems|\bneurips\b|\bnips\b", "NIPS", "Conference"),
        (r"\biclr\b", "ICLR", "Conference"),
        (r"artificial intelligence and statistics|\baistats\b", "AISTATS", "Conference"),
        (r"uncertainty in artificial intelligence|\buai\b", "UAI", "Conference"),
        (r"\bijcai\b", "IJCAI", "Conference"),
        (r"\baaai\b", "AAAI", "Conference"),
        (r"\bacml\b", "ACML", "Conference"),
        (r"machine learning for healthcare", "MLHC", "Conference"),
        (r"\bemnlp\b|empirical methods in natural language", "EMNLP", "Conference"),
        (r"\bnaacl\b", "NAACL", "Conference"),
        (r"annual meeting of the association for computational", "ACL", "Conference"),
        (r"\b(?:sig)?kdd\b", "KDD", "Conference"),
        (r"\bwww ?[’'2]", "WWW", "Conference"),
        *((rf"\b{name}\b", name, "Conference") for name in _ACRONYMS.split("|")),
        (r"journal of machine learning research", "JMLR", "Journal"),
        (r"journal of artificial intelligence research", "JAIR", "Journal"),
    )
)
_JOURNAL = re.compile(
    r"^((?:IEEE |ACM |International )?(?:transactions|journal) o[nf] [a-z &-]+)"
    r"|^([A-Z][a-z.&]+(?: [a-z.&]+){0,6}),? (?:\d+ \(\d{4}\)|\(\d{4}\) \d+|vol\. ?\d)",
    re.I,
)
_KINDS = (
    ("Workshop", r"workshop(?! and conference)"),
    ("Conference", r"conference|proceedings|symposium"),
    ("Journal", r"journal|transactions|\bvol\. ?\d|received.*accepted"),
    ("Tech Report", r"technical report|preprint|^arxiv:"),
)


def suggest_publication(paper: Paper, page: int) -> dict[str, Suggestion]:
    imprint = _imprint(paper, page)
    venue, venue_type = _venue(paper, imprint)
    return {
        "year": _year(paper, imprint),
        "doi": _doi(paper, imprint),
        "arxiv": _arxiv(paper, imprint),
        "venue": venue,
        "venue_type": venue_type,
    }


def _imprint(paper: Paper, number: int) -> list[Line]:
    page = paper.pages[number]
    opening = min(
        (line.base for line in page.lines if ABSTRACT.match(line.text)), default=0.25 * page.height
    )
    lines = [
        line
        for line in page.lines
        if not line.upright
        or line.base < opening
        or line.base > 0.91 * page.height
        or (line.size < paper.size - 0.4 and line.base > 0.68 * page.height)
        or re.search(
            r"©|^Copyright|^Published|^Proceedings of|^DOI|^\d+\w\w Conference|^Appearing in",
            line.text,
        )
    ]
    lines += [line for line in paper.furniture if line.page <= number + 2]
    return lines + [line for cover in paper.pages[:number] for line in cover.lines]


def _with_neighbours(paper: Paper, line: Line) -> list[Line]:
    """An imprint often runs over two or three lines."""
    if line.index < 0:
        return [line]
    return [
        other
        for other in paper.lines[max(line.index - 2, 0) : line.index + 2]
        if other.page == line.page
        and abs(other.base - line.base) < 2.7 * line.size
        and abs(other.size - line.size) < 0.6
    ] or [line]


def _year(paper: Paper, imprint: list[Line]) -> Suggestion:
    latest = datetime.now(UTC).year + 1
    found = []
    for line in imprint:
        years = [int(year) for year in _YEAR.findall(line.text) if int(year) <= latest]
        if not years or _STAMP.search(line.text) or "et al., " in line.text:
            continue
        weight = next((weight for cue, weight in _YEAR_CUES if cue.search(line.text)), 0)
        if weight in (0, 2):
            around = joined(_with_neighbours(paper, line))
            wider = next((weight for cue, weight in _YEAR_CUES[:3] if cue.search(around)), 0)
            weight = max(weight, wider - 0.5, 2.5 if line.index < 0 else 0)
        if weight > 0:
            found.append((weight, max(years), line))
    if not found:
        return cannot_tell("the title page prints no year of publication")
    weight, year, line = max(found, key=lambda item: item[:2])
    rival = any(other != year and heft >= min(weight, 3.5) for heft, other, _ in found)
    why = (
        "From the arXiv stamp; it may have been published later."
        if weight == 3
        else "Printed on the title page."
    )
    return Suggestion(year, weight > 3 and not rival, (paper.place([line]),), why)


def _doi(paper: Paper, imprint: list[Line]) -> Suggestion:
    for line in imprint:
        text = line.text
        if text.endswith(("/", "-", "10.")) and line.index >= 0:
            text += "".join(map(piece, paper.after(line, 1)))
        doi = normal_doi(text)
        # Templates ship with a dummy, and a footnote may give the DOI of the data.
        if doi and not re.search(
            r"n{5}|x{4}|123_4|1234567|1122445|/0{4}|zenodo|figshare|dryad", doi
        ):
            return Suggestion(doi, False, (paper.place([line]),), "Printed on the title page.")
    return cannot_tell("the title page prints no DOI")


def _arxiv(paper: Paper, imprint: list[Line]) -> Suggestion:
    for line in imprint:
        if line.text.startswith("arXiv:") and (arxiv := normal_arxiv(line.text)):
            return Suggestion(arxiv, False, (paper.place([line]),), "From the arXiv stamp.")
    return cannot_tell("there is no arXiv stamp")


def _venue(paper: Paper, imprint: list[Line]) -> tuple[Suggestion, Suggestion]:
    def printed(value: str, line: Line) -> Suggestion:
        return Suggestion(value, False, (paper.place([line]),), "Printed on the title page.")

    texts = [(line, joined([line, *paper.after(line, line.index >= 0)])) for line in imprint]
    kinds = (
        printed(kind, line)
        for kind, pattern in _KINDS
        for line in imprint
        if re.search(pattern, line.text, re.I)
    )
    kind = next(kinds, cannot_tell("the title page does not say where it appeared"))
    # The running head comes first: a footnote may name where an earlier version appeared.
    for line, text in sorted(texts, key=lambda item: item[0].base):
        for pattern, name, usual in _VENUES:
            if pattern.search(text) and "@" not in text:
                workshop = re.search(_KINDS[0][1], text, re.I)
                return printed(name, line), printed("Workshop" if workshop else usual, line)
    for line in imprint:
        if (found := _JOURNAL.search(line.text)) and "roceedings" not in line.text:
            name = (found[1] or found[2]).strip()
            if name.isupper():
                name = name.title().replace("Ieee", "IEEE").replace("Acm", "ACM")
            return printed(name, line), printed("Journal", line)
    return cannot_tell("the title page names no venue"), kind
