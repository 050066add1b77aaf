"""Formal proofs, in the main text or the appendix."""

import re

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper, joined
from reprodesk.pdf.suggestions import Suggestion

_PROOF = re.compile(
    r"(?P<section>(?:Appendix )?(?:[A-Z]|\d{1,2})(?:\.\d{1,2}){0,2}[.:]? +)?"
    r"(?:(?:Sketch|Outline|Idea) of (?:the )?[Pp]roof|P ?(?:roof|ROOF))(?![a-zA-Z])(?P<rest>.*)"
)
_SUBJECT = re.compile(
    r"(theorem|lemma|proposition|corollary|claim)s? ?([A-Z]?\.?\d+(?:\.\d+)?)", re.I
)
_NAMES_ITS_SUBJECT = re.compile(r"\W*(?:sketch\W+)?(?:proof )?(?:of|for|theorem|lemma)\b", re.I)
_ELSEWHERE = re.compile(
    r"\W*(?:please )?(?:see|refer|in (?:the )?(?:app|supp)|deferred|omitted|given in|appendix"
    r"|(?:the|a|all) (?:\w+ )?proofs? .{0,40}(?:appendix|supplement|omitted))",
    re.I,
)


def is_statement(line: Line) -> bool:
    """Whether a line opens a theorem or the like."""
    found = line.text[:1] in "TLPC" and _SUBJECT.match(line.text)
    if not found:
        return False
    font, stop = line.runs[0].font, line.text[found.end() :].lstrip()[:1] in ".:("
    return font.bold or line.text[:4].isupper() or (font.italic and stop)


def suggest_proofs(paper: Paper) -> Suggestion:
    """One proof for each statement, however many sketches, headings and restatements it has."""
    proofs: dict[object, Line] = {}
    stated = None  # the statement that an unnamed proof would belong to
    heading = None  # a section named after a proof, which may hold that proof's own opening
    theorems = False
    for line in paper.lines:
        if is_statement(line):
            stated, theorems = _subject(line.text), True
            continue
        found = ("roof" in line.text or "ROOF" in line.text) and _PROOF.match(line.text)
        if not found or not _opens(paper, line, rest := found["rest"].strip()):
            continue
        if _ELSEWHERE.match(f"{rest} {joined(paper.after(line, 1))}"):
            stated = None
            continue
        subject = _subject(rest[:45]) if _NAMES_ITS_SUBJECT.match(rest) else None
        titled = bool(found["section"]) or line.size > paper.size + 0.7
        if not titled and heading is not None and (not stated or not isinstance(heading, tuple)):
            key = subject or heading
            proofs.pop(heading)
        else:
            key = subject or (None if titled else stated) or line
        proofs[key] = line
        stated, heading = None, key if titled else None
    places = tuple(paper.place([line]) for line in sorted(proofs.values(), key=lambda x: x.index))
    sure = len(proofs) <= 5 and (bool(proofs) or not theorems)
    why = "Passages that open as a proof; pointers to a proof elsewhere are left out."
    return Suggestion(len(proofs), sure, places, why)


def _subject(text: str) -> tuple[str, str] | None:
    found = _SUBJECT.search(text)
    return (found[1].lower(), found[2]) if found else None


def _opens(paper: Paper, line: Line, rest: str) -> bool:
    first = line.runs[0].font
    if ". . . . ." in rest:  # a table of contents
        return False
    styled = first.bold or first.italic or first.name != paper.font or "ROOF" in line.text
    return styled or (rest[:1] in ".:(" and not paper.continues(line)) or rest[:1] == ":"
