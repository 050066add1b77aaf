"""The authors' names, from between the title and the abstract."""

import re

from reprodesk.pdf.layout import Line, Run, tidy
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.suggestions import Suggestion, cannot_tell
from reprodesk.pdf.title import ABSTRACT

_INSTITUTION = re.compile(
    r"univ|institu|\bdep(?:t|art)|départ|dipart|school|college|facult|laborato|\blabs?\b|cent(?:er|re)\b"
    r"|research|academy|scien|engineer|technolog|comput|inform[aá]ti|statistic|mathemat|corporat"
    r"|\b(?:inc|ltd|llc|gmbh|corp|group|team|division|street|road|avenue|usa|uk|china|canada|germany"
    r"|japan|korea|ai|mit|eth|epfl|cnrs|inria|ibm|brain|box|park\b,? [a-z]{2} \d|united|systems?)\b"
    r"|google|microsoft|facebook|deepmind|openai|amazon|yahoo|alibaba|tencent|baidu|huawei|nvidia"
    r"|hospital|medic|polytech|[eé]cole|intelligen|learning|electr|national|foundation|campus",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\b(?:editors?|received|accepted|published|submitted|keywords?|equal|corresponding|authors?"
    r"|article|paper|report|abstract|january|february|march|july|september|october|november"
    r"|december|the|for|of|with|in|on|e-?mail|new york|san (?:jose|diego|francisco)|los angeles"
    r"|mountain view|hong kong|palo alto|menlo park)\b",
    re.I,
)
_HONOURS = re.compile(
    r"\(?\b(?:(?:(?:Life|Senior|Student|Graduate|Associate) )*(?:Member|Fellow),? ?(?:IEEE|ACM)?|IEEE"
    r"|Ph\.? ?D|M\.D|MD|MSc?|MPH|BSc?|RN|Jr|Sr|III?|Dr|Prof)\b\.?\)?|\([^)]*\)?|\S*@\S*|^[Bb]y "
)
_SEPARATOR = re.compile(r"[,;&·•|\d∗*†‡§¶⋆♯♮♭♦♠♣♥✉]+|\b(?:and|AND)\b")
_PARTICLES = {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le"}
_PARTICLES |= {"el", "al", "bin", "ten", "ter", "y"}


def suggest_authors(paper: Paper, title: list[Line]) -> tuple[Suggestion, Suggestion]:
    """Their names, and their number."""
    byline = _byline(paper, title) if title else []
    if any(re.match("anonymous", line.text, re.I) for line in byline):
        return (cannot_tell("the authors are anonymous"),) * 2
    named, sure = _named_lines(byline)
    if not named:
        return (cannot_tell("no names were found under the title"),) * 2
    places = tuple(paper.place([line], name) for line, names in named for name in names)
    why = "The names between the title and the abstract."
    return (
        Suggestion("; ".join(place.text for place in places), sure, places, why),
        Suggestion(len(places), sure, places, why),
    )


def _byline(paper: Paper, title: list[Line]) -> list[Line]:
    page = paper.pages[title[0].page]
    below = [line for line in page.lines if line.upright and line.base > title[-1].base + 3]
    below.sort(key=lambda line: (round(line.base / 3), line.x0))
    for count, line in enumerate(below):
        running = len(re.findall(r"(?<!\S)[a-z]{2,}\b", line.text)) > 5 and "@" not in line.text
        if ABSTRACT.match(line.text) or (running and count and not _INSTITUTION.search(line.text)):
            return [other for other in below[:count] if other.base < line.base - 3]
    return below[:40]


def _named_lines(byline: list[Line]) -> tuple[list[tuple[Line, list[str]]], bool]:
    """Names share the type of the first one. Addresses in that type hang close below a name."""
    named: list[tuple[Line, list[str]]] = []
    addresses: list[Line] = []
    style, sure, carried = None, True, ""
    for line in byline:
        lead = next((run for run in line.runs if sum(map(str.isalpha, run.text)) > 1), None)
        if not lead or line.font.typewriter and lead.font.typewriter:
            continue
        own = _style(line, lead)
        leeway = 1.1 if lead.font.bold else 0.4
        if style and (own[0] != style[0] or abs(own[1] - style[1]) > leeway):
            continue
        parts = _parts(line, lead, carried)
        names = [part for part in parts if _is_name(part)]
        hangs = any(_directly_above(address, line) for address in addresses)
        marked = line.runs[0].size < 0.8 * line.size and line.runs[0].base < line.base - 1
        if not names or not _is_name(parts[0]) or hangs or (marked and addresses):
            if style and "@" not in line.text:  # an e-mail address ends its block
                addresses.append(line)
            if style or not (names and len(names) >= len(parts) - 1 and len(names) > 1):
                sure = sure and not (hangs and len(names) > 1)
                continue
            sure = False
        style, carried = own, ""
        address = next((i for i, part in enumerate(parts) if _INSTITUTION.search(part)), None)
        if address is not None:
            names = [part for part in parts[:address] if _is_name(part)]
        elif len(names) < len(parts):
            # A long list may break between a given name and the family name.
            if len(parts) > 2 and parts[-1].istitle() and parts[-1] not in names:
                carried = parts[-1]
            else:
                sure = False
        sure = sure and all(len(name.split()) < 4 or "." in name for name in names)
        named.append((line, names))
    return named, sure


def _style(line: Line, lead: Run) -> tuple[str, float]:
    size = max(run.size for run in line.runs if run.font == lead.font)
    name = lead.font.name
    return name if name[0] == "#" else name.rstrip("0123456789"), size


def _directly_above(upper: Line, lower: Line) -> bool:
    return (
        2 < lower.base - upper.base < 1.5 * lower.size
        and upper.x0 < lower.x1
        and lower.x0 < upper.x1
    )


def _parts(line: Line, lead: Run, carried: str) -> list[str]:
    text, right = carried + " ", line.x0
    for run in line.runs:
        accent = not any(map(str.isalnum, run.text)) and run.size > 0.9 * line.size
        raised = run.size < 0.85 * line.size and run.base < line.base - 0.15 * line.size
        other = run.font.name != lead.font.name and len(run.text.strip()) > 2
        if run.x0 - right > 0.65 * line.size:
            text += ","
        text += "," if run.font.maths or ((raised or other) and not accent) else run.text
        right = run.x1
    text = _HONOURS.sub(",", tidy(text))
    parts = (part.strip(" .:-") for part in _SEPARATOR.split(text))
    return [part for part in parts if sum(map(str.isalpha, part)) > 1]


def _is_name(text: str) -> bool:
    words = [word for word in text.replace(".", ". ").split() if word not in _PARTICLES]
    if (
        not 2 <= len(words) <= 5
        or _INSTITUTION.search(text.replace(" Ai", ""))
        or _NOT_A_NAME.search(text)
    ):
        return False
    return all(re.match(r"(?:d['’]|al-|-)?[^\W\d_a-z][^:/=]*$", word) for word in words)
