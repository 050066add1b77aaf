"""Which lines are main text, bibliography and appendix."""

import re
from dataclasses import dataclass

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper, is_prose
from reprodesk.pdf.rules.references import Bibliography, find_bibliography
from reprodesk.pdf.suggestions import Suggestion

_APPENDIX = re.compile(
    r"(?:[A-Z]\.? |\d{1,2}\.? |[IVX]+\. )?"
    r"(?i:a ?ppendi(?:x|ces|xes)|(?:online|technical) appendix"
    r"|supplement(?:ary|al)? (?:materials?|information|appendix|file|for|to)|supplementary$)"
)
_ONLINE = re.compile(r"online|doi\.org|(?:is|are) available|can be found (?:at|on)", re.I)
_LETTERED = re.compile(r"A(?:\.1)?[.:]?(?: +[A-Z][A-Za-z-]+.*)?")
_NUMBERED = re.compile(r"(?:[A-H]|S?\d{1,2})(?:\.\d)*\.? +[A-Z][A-Za-z-]{2}|Proofs? of")
_BACK_MATTER = re.compile(
    r"acknowledg|author|biograph|figure|table|checklist|funding|index|affiliat|contents|series",
    re.I,
)
_CLOSING = re.compile(r"(?:[\dIVX]+\.? +)?(?:conclu|discussion|acknowledg|summary|future)", re.I)


@dataclass(frozen=True)
class Sections:
    first_page: int  # after any cover sheet
    bibliography: Bibliography | None
    appendix_heading: Line | None
    main: list[Line]  # with any floats among or after the references
    appendix: list[Line]


def find_sections(paper: Paper, first_page: int) -> Sections:
    bibliography = find_bibliography(paper)
    total = len(paper.lines)
    start, end = (bibliography.start, bibliography.end) if bibliography else (total, total)
    before = _appendix_before(paper, start, first_page)
    after = _appendix_after(paper, end)
    appendix = paper.lines[before.index : start] if before else []
    if after:
        # Floats above the heading belong to the appendix, once the references' page is past.
        fresh = after.page > paper.lines[end - 1].page
        appendix += paper.lines[paper.pages[after.page].lines[0].index if fresh else after.index :]
    elif before:
        appendix += [line for line in paper.lines[end:] if line.page > paper.lines[end - 1].page]
    entries = bibliography.entries if bibliography else []
    other = {*appendix, *(line for entry in entries for line in entry)}
    main = [line for line in paper.lines if line not in other and line.page >= first_page]
    return Sections(first_page, bibliography, before or after, main, appendix)


def suggest_pages(paper: Paper, sections: Sections) -> Suggestion:
    pages = set(range(sections.first_page, len(paper.pages)))
    entries = sections.bibliography.entries if sections.bibliography else []
    places = [paper.place(entries[-1])] if entries else []
    why = "Every page of the paper; it holds no appendix."
    if heading := sections.appendix_heading:
        listed = [line for entry in entries for line in entry]
        pages = {page for page in pages if page < heading.page}
        pages |= {line.page for line in listed}
        pages |= {
            line.page for line in sections.main if is_prose(line) and line.page <= heading.page
        }
        places.append(paper.place([heading]))
        why = "The pages with main text or references, without those that hold only appendix."
    return Suggestion(max(len(pages), 1), bool(entries), tuple(places), why)


def _names_appendix(paper: Paper, line: Line) -> bool:
    spaced = line.text.startswith("A P P")
    found = _APPENDIX.match(line.text.replace(" ", "") if spaced else line.text)
    if not found or line.text[0].islower() or paper.continues(line):
        return False
    label = line.runs[0].font.bold and not paper.lines[line.index - 1].font.bold
    bare = len(line.text) - found.end() < 4 and line.text[-1] != "."
    # Journals print a heading over a one-line pointer to the supplement on their site.
    pointer = any(_ONLINE.search(other.text) for other in [line, *paper.after(line, 2)])
    about = " ".join(other.text for other in [line, *paper.after(line, 1)]).lower()
    return (paper.stands_out(line) or label or bare) and not (pointer and "supplementary" in about)


def _appendix_before(paper: Paper, end: int, first_page: int) -> Line | None:
    closing = None
    for line in paper.lines[end // 6 : end]:
        if line.page <= first_page or len(line.text) > 110:
            continue
        if _names_appendix(paper, line):
            return line
        if _CLOSING.match(line.text) and paper.stands_out(line):
            closing = line
        elif closing and _LETTERED.fullmatch(line.text) and len(line.text) > 5:
            alike = line.font == closing.font and line.size > closing.size - 0.3
            if alike and not paper.continues(line):
                return line
    return None


def _appendix_after(paper: Paper, start: int) -> Line | None:
    for line in paper.lines[start:]:
        if _names_appendix(paper, line):
            return _title_above(paper, line, start)
        numbered = _NUMBERED.match(line.text) or (
            _LETTERED.fullmatch(line.text) and line.size > paper.size + 0.7
        )
        if numbered and paper.stands_out(line) and line.x0 < paper.column(line)[0] + 90:
            return _title_above(paper, line, start)
    # Failing those, any heading that opens a fresh page with new matter.
    for page in paper.pages[paper.lines[start - 1].page + 1 :]:
        for line in page.lines[:1]:
            large = line.font.bold and line.size > paper.size + 0.7 and line.upright
            if large and len(line.text) > 6 and not _BACK_MATTER.search(line.text):
                return line
    return None


def _title_above(paper: Paper, heading: Line, start: int) -> Line:
    """A supplement may open with the paper's title, a page or more before its first heading."""
    return next(
        (
            line
            for line in paper.lines[start : heading.index]
            if line.size > 1.3 * paper.size and line.font.bold and len(line.text) > 15
        ),
        heading,
    )
