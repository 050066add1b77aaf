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
_ELSEWHERE = re.compile(
    r"\W*(?:please )?(?:see|refer|in (?:the )?(?:app|supp)|deferred|omitted|given in|appendix"
    r"|(?:the|a|all) (?:\w+ )?proofs? .{0,40}(?:appendix|supplement|omitted))",
    re.I,
)


def statements(lines: list[Line]) -> list[Line]:
    """The lines that open a theorem or the like."""
    return [
        line
        for line in lines
        if line.text[:1] in "TLPC"
        and _SUBJECT.match(line.text)
        and (line.runs[0].font != line.runs[-1].font or line.font.bold or line.text[:4].isupper())
        and (line.runs[0].font.bold or line.runs[0].font.italic or line.text[:4].isupper())
    ]


def suggest_proofs(paper: Paper) -> Suggestion:
    proofs: list[Line] = []
    subjects: set[tuple[str, str]] = set()
    heading = None  # a section named after a proof, which may hold that proof's own opening
    for line in paper.lines:
        found = ("roof" in line.text or "ROOF" in line.text) and _PROOF.match(line.text)
        if not found or not _opens(paper, line, found["rest"].strip()):
            continue
        rest = joined([line, *paper.after(line, 1)]).partition(found["rest"].strip()[:8] or "roof")
        if _ELSEWHERE.match((rest[1] if found["rest"] else "") + rest[2]):
            continue
        subject = (
            _SUBJECT.search(line.text[:45])
            if re.match(r"\W*(?:sketch )?(?:of|for)\b", found["rest"], re.I)
            else None
        )
        titled = bool(found["section"]) or (bool(subject) and line.size > paper.size + 0.7)
        if heading and not titled:
            proofs[-1], heading = line, None
            continue
        if subject:
            key = subject[1].lower(), subject[2]
            if key in subjects:
                continue
            subjects.add(key)
        proofs.append(line)
        heading = line if titled else None
    places = tuple(paper.place([line]) for line in proofs)
    stated = len(statements(paper.lines))
    sure = len(proofs) <= 8 and (bool(proofs) or not stated)
    why = "Passages that open as a proof; pointers to a proof elsewhere are left out."
    return Suggestion(len(proofs), sure, places, why)


def _opens(paper: Paper, line: Line, rest: str) -> bool:
    first = line.runs[0].font
    if ". . ." in rest:  # a table of contents
        return False
    styled = first.bold or first.italic or first.name != paper.font or "ROOF" in line.text
    return styled or (rest[:1] in ".:(" and not paper.continues(line)) or rest[:1] == ":"
