"""The authors' names, from between the title and the abstract."""

import re
from dataclasses import replace
from itertools import combinations

from reprodesk.pdf.layout import Line, Run, tidy
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import note_mark
from reprodesk.pdf.rules.title import ABSTRACT
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

_INSTITUTION = re.compile(
    r"univ|institu|\bdep(?:t|art)|départ|dipart|school|college|facult|laborato|\blabs?\b"
    r"|cent(?:er|re)\b"
    r"|research|academy|scien|engineer|technolog|comput|inform[aá]ti|statistic|mathemat|corporat"
    r"|\b(?:inc|ltd|llc|gmbh|corp|group|team|division|street|road|avenue|usa|uk|china|canada"
    r"|germany"
    r"|japan|korea|ai|mit|eth|epfl|cnrs|inria|ibm|brain|box|park\b,? [a-z]{2} \d|united|systems?)\b"
    r"|google|microsoft|facebook|deepmind|openai|amazon|yahoo|alibaba|tencent|baidu|huawei|nvidia"
    r"|hospital|medic|polytech|[eé]cole|intelligen|learning|electr|national|foundation|campus",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\b(?:editors?|received|accepted|published|submitted|keywords?|equal|corresponding|authors"
    r"|article|paper|report|abstract|january|february|march|july|september|october|november"
    r"|december|the|for|of|with|in|on|e-?mail|new york|san (?:jose|diego|francisco)|los angeles"
    r"|mountain view|hong kong|palo alto|menlo park)\b(?!-)",
    re.I,
)
_HONOURS = re.compile(
    r"\(?\b(?:(?:(?:Life|Senior|Student|Graduate|Associate) )*(?:Member|Fellow),? ?(?:IEEE|ACM)?"
    r"|IEEE"
    r"|Ph\.? ?D|M\.D|MD|MSc?|MPH|BSc?|RN|Jr|Sr|III?|Dr|Prof)\b\.?\)?|\([^)]*\)?|[^\s,]*@\S*|^[Bb]y "
)
_NICKNAME = re.compile(r" [(“][A-Z]\w+[)”] (?=[A-Z]\w+(?:,|$| and))")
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
    """The lines from the title down to the abstract, or to the running text if none is headed."""
    page = paper.pages[title[0].page]
    below = [line for line in page.lines if line.upright and line.base > title[-1].base + 3]
    below.sort(key=lambda line: (round(line.base / 3), line.x0))
    right = max(line.x1 for line in title)
    ends = [line for line in below if line.text.replace(" ", "")[:8].lower() == "abstract"] or [
        line
        for line in below[1:]
        if ABSTRACT.match(line.text) or (line.x0 < right and _is_sentence(line.text))
    ]
    return _unstacked(
        [line for line in below if line.base < ends[0].base - 3] if ends else below[:40]
    )


def _is_sentence(text: str) -> bool:
    words = re.findall(r"(?<!\S)[a-z]{2,}\b", text)
    return len(words) > 5 and "@" not in text and not _INSTITUTION.search(text)


def _unstacked(lines: list[Line]) -> list[Line]:
    """In a grid of authors, a long name wraps to a word on each of two lines."""
    words = [line for line in lines if line.text.isalpha() and line.text.istitle()]
    for upper, lower in combinations(words[:40], 2):
        stacked = _directly_above(upper, lower) and upper.font == lower.font and upper in lines
        if stacked and not any(_directly_above(line, upper) for line in lines):
            last = upper.runs[-1]
            runs = [*upper.runs[:-1], replace(last, text=f"{last.text} {lower.text}")]
            whole = replace(upper, runs=runs, y1=lower.y1)
            lines = [whole if line is upper else line for line in lines if line is not lower]
    return lines


def _named_lines(byline: list[Line]) -> tuple[list[tuple[Line, list[str]]], bool]:
    """Names share the type of the first one. Addresses in that type hang close below a name."""
    named: list[tuple[Line, list[str]]] = []
    addresses: list[Line] = []
    sure, carried = True, ""
    for line in byline:
        lead = _lead(line)
        if not lead or (named and not _same_type(line, named[0][0])):
            continue
        parts = _parts(line, lead, carried)
        address = next((i for i, part in enumerate(parts) if _INSTITUTION.search(part)), len(parts))
        names = list(filter(_is_name, parts[:address]))
        hangs = any(_directly_above(other, line) for other in addresses)
        if not names or len(names) < address / 2 or hangs or (addresses and note_mark(line)):
            if (
                named and "@" not in line.text and not line.text.islower()
            ):  # an e-mail address ends its block
                addresses.append(line)
            sure = sure and not (hangs and len(names) > 1)
            continue
        # A long list may break between a given name and the family name.
        broken = len(parts) > 2 and parts[-1].istitle() and " " not in parts[-1]
        carried = parts[-1] if broken and address == len(parts) else ""
        sure = sure and len(names) + bool(carried) == address
        sure = sure and all(len(name.split()) < 4 or "." in name for name in names)
        named.append((line, names))
    everyone = [name for _, names in named for name in names]
    return named, sure and len(set(everyone)) == len(everyone)


def _lead(line: Line) -> Run | None:
    """The first run with words in it, unless it is set like an e-mail address."""
    words = (run for run in line.runs if run.text.strip() not in ("and", "By", "by"))
    lead = next((run for run in words if sum(map(str.isalpha, run.text)) > 1), None)
    return lead if lead and not lead.font.typewriter else None


def _same_type(line: Line, first: Line) -> bool:
    (name, size), (wanted, usual) = _style(line), _style(first)

    leeway = 1.1 if (_lead(first) or first).font.bold or abs(line.base - first.base) < 2 else 0.4
    return name == wanted and abs(size - usual) < leeway


def _style(line: Line) -> tuple[str, float]:
    font = (_lead(line) or line).font
    size = max(run.size for run in line.runs if run.font == font)
    return font.name if font.name[0] == "#" else font.name.rstrip("0123456789"), size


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
    text = _HONOURS.sub(",", _NICKNAME.sub(" ", tidy(text)))
    # Two lone words with only a wide space between them are one name.
    if re.fullmatch(r"\w+\.? +\w+\W*", line.text):
        text = text.replace(",", " ")
    parts = (" ".join(part.strip(" .:-").split()) for part in _SEPARATOR.split(text))
    return [part for part in parts if sum(map(str.isalpha, part)) > 1]


def _is_name(text: str) -> bool:
    words = [word for word in text.replace(".", ". ").split() if word not in _PARTICLES]
    if (
        not 2 <= len(words) <= 5
        or _INSTITUTION.search(text.replace(" Ai", ""))
        or _NOT_A_NAME.search(text)
        or not re.match("[A-Za-zÀ-ӿ]", text)
    ):
        return False
    return all(re.match(r"(?:d['’]|al-|-)?[^\W\d_a-z][^:/=]*$", word) for word in words)
