"""Finds the captions of tables, figures and algorithms."""

import re
from dataclasses import dataclass

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper, joined
from reprodesk.pdf.suggestions import Suggestion

LABEL = re.compile(
    r"(?P<kind>F ?(?:igure|IGURE|ig\.?|IG\.?)|T ?(?:able|ABLE|ab\.)"
    r"|A(?:lgorithm|LGORITHM|lg\.)|Procedure|Listing|Pseudo-?code|(?:figure|table)(?= \d+:))"
    r" ?(?P<number>(?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))?|[IVX]{1,6}L?\b)(?P<rest>.*)"
)
_KINDS = {"F": "figure", "T": "table"}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


@dataclass(frozen=True)
class Caption:
    kind: str  # "figure", "table" or "algorithm"
    number: str
    lines: list[Line]
    text: str


def find_captions(paper: Paper, lines: list[Line]) -> list[Caption]:
    """The likeliest caption for each number; running text may open a line with "Table 2." too."""
    best: dict[tuple[str, str], tuple[int, Line]] = {}
    for line in lines:
        found = LABEL.match(line.text)
        if found and (score := _likeness(paper, line, found["rest"])) > 0:
            word = found["kind"][0].upper()
            key = word, _arabic(found["number"])
            if score > best.get(key, (0,))[0]:
                best[key] = score, line
    captions = []
    for (word, number), (_, line) in sorted(best.items(), key=lambda item: item[1][1].index):
        block = _block(paper, line)
        captions.append(Caption(_KINDS.get(word, "algorithm"), number, block, joined(block)))
    return captions


def suggest_count(paper: Paper, captions: list[Caption], kind: str, text: str) -> Suggestion:
    """Counts captions, and is confident where their numbers agree with the main text's."""
    own = [caption for caption in captions if caption.kind == kind]
    own = [caption for caption in own if caption.number[0].isdigit()]
    places = tuple(paper.place(caption.lines) for caption in own)
    numbers = {int(caption.number) for caption in own if caption.number.isdigit()}
    missing = set(range(1, max(numbers, default=0))) - numbers
    name = "fig(?:ure|\\.)" if kind == "figure" else kind
    cited = {int(_arabic(n.upper())) for n in re.findall(rf"{name}s? ?(\d{{1,2}}|[ivx]+)\b", text)}
    unseen = sorted(missing & cited)
    why = f"Captioned {kind}s in the main text."
    if unseen:
        why += f" Also counted: {', '.join(map(str, unseen))}, cited but with no caption found."
    sure = not missing and (bool(own) or 1 not in cited)
    return Suggestion(len(own) + len(unseen), sure, places, why)


def _likeness(paper: Paper, line: Line, rest: str) -> int:
    rest = rest.strip()
    first = line.runs[0]
    styled = first.font.bold or abs(line.size - paper.size) > 0.4 or line.text[:3].isupper()
    if (rest and rest[0] in ",;)") or line.size < 0.55 * paper.size:
        return 0
    if rest[:1] in (":", "|", "–", "—") and not rest[1:2].isdigit():
        score = 4
    elif not rest or rest[0] in ".-":
        score = 2
    elif rest[0].isupper() or first.font.bold:
        score = 1
    else:
        return 0
    if paper.continues(line):
        score -= 1 if first.font.bold or line.size < paper.size - 0.4 else 3
    elif not styled and score < 4 and _follows_open_sentence(paper, line):
        return 0
    return score + styled if score > 0 else 0


def _follows_open_sentence(paper: Paper, line: Line) -> bool:
    before = paper.lines[line.index - 1]
    return before.text.endswith((" in", " see", "(see", " and", " of", " from", " to", " by"))


def _arabic(number: str) -> str:
    if not set(number) <= _ROMAN.keys():
        return number
    values = [_ROMAN[letter] for letter in number]
    return str(sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True)))


def _block(paper: Paper, first: Line) -> list[Line]:
    lines = [first]
    for line in paper.after(first, 14):
        before = lines[-1]
        drop = line.base - before.base
        if line.page != first.page or not -2 < drop < 1.5 * first.size or LABEL.match(line.text):
            break
        lines.append(line)
    return lines
