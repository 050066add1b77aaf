"""The title, and the page that it is on."""

import re

from reprodesk.pdf.layout import Line, Run, tidy
from reprodesk.pdf.paper import Paper, is_prose
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

ABSTRACT = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\b|(?:[1I]\.? *)?i ?ntroduction\W*$", re.I
)
_COVER = re.compile(
    r"see discussions, stats|to cite this (?:version|article)|this article was downloaded"
    r"|your use of the jstor|(?:recommended|suggested) citation|citation for published version"
    r"|terms (?:and conditions )?of use|take.?down policy|general rights|please cite|how to cite"
    r"|downloaded (?:from|by|on)|repository|cover (?:sheet|page)|provided by the author"
    r"|author.s personal copy|this is (?:a pdf file|an? .{0,20}(?:version|manuscript))",
    re.I,
)
_BANNER = re.compile(
    r"arxiv:|https?://|www\.|^(?:the )?(?:international )?journal of|^proceedings of"
    r"|transactions on"
    r"|^(?:research|original|review|regular|full length) (?:article|paper|research)|^open access"
    r"|^(?:article|letters?|research|review|sciencedirect|elsevier|sensors)$|^downloaded"
    r"|^(?:draft|confidential|preprint|accepted manuscript|article in press|technical report"
    r"|working paper)\b.{0,25}$"
    r"|^contents lists|^available online|\bvol\. ?\d|public access$|personal copy|pre-proof"
    r"|^hal id",
    re.I,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MARKS = "∗*†‡⋆✩☆§¶·"


def first_page(paper: Paper) -> int:
    """The page on which the paper itself starts, after any cover sheet."""
    if len(paper.pages) < 2:
        return 0
    cover, second = paper.pages[:2]
    title = find_title(paper, 1)
    if not title or _size(title[0]) < 1.15 * paper.size or ABSTRACT.match(title[0].text):
        return 0
    opens, restarts = (any(ABSTRACT.match(line.text) for line in p.lines) for p in (cover, second))
    notices = any(_COVER.search(line.text) for line in cover.lines)
    name = _letters(_text(title))
    repeated = len(name) > 11 and name in _letters(" ".join(line.text for line in cover.lines))
    repeated = repeated and _size(title[0]) > 1.25 * paper.size  # not a section's heading
    sparse = sum(map(is_prose, cover.lines)) < 25
    return int(
        (notices and repeated) or (sparse and not opens and (restarts or notices or repeated))
    )


def suggest_title(paper: Paper, lines: list[Line]) -> Suggestion:
    if not lines:
        return cannot_tell("nothing on the first page is set like a title")
    text = _text(lines)
    sure = _size(lines[0]) > 1.15 * paper.size and 2 <= len(text.split()) <= 30 and "·" not in text
    return Suggestion(
        text, sure, (paper.place(lines, text),), "The largest type on the title page."
    )


def _size(line: Line) -> float:
    """Small capitals are as large as their initials."""
    return max((run.size for run in line.runs if not run.font.maths), default=line.size)


def find_title(paper: Paper, number: int) -> list[Line]:
    page = paper.pages[number]
    heads = [_letters(line.text) for line in paper.furniture[:2000] if _YEAR.search(line.text)]
    top = [line for line in page.lines if line.upright and line.base < 0.62 * page.height]
    top.sort(key=lambda line: (round(line.base / 3), line.x0))
    homepage = next((line.base for line in top if "journal homepage" in line.text.lower()), 0)
    candidates = [
        line
        for line in top
        if line.base > homepage
        and len(_letters(line.text)) > 3
        and _size(line) < 1.8 * line.size  # not a dropped capital
        and not _BANNER.search(line.text)
        and not (line.size > 1.2 * paper.size and _is_journal(line, heads))
    ]
    if not candidates:
        return []
    # A single large word is more often a logo than a title.
    main = max(
        candidates,
        key=lambda line: round(_size(line) * (2 if " " in line.text else 1.6)) + line.font.bold / 2,
    )
    if _size(main) < paper.size + 0.5 and not main.font.bold and not main.text.isupper():
        return []
    at = top.index(main)
    above = [line for line in top[:at] if line in candidates and line.font == main.font]
    return [*_extend(paper, main, above[::-1])[:0:-1], *_extend(paper, main, top[at + 1 :])]


def _extend(paper: Paper, main: Line, others: list[Line]) -> list[Line]:
    size, lines = _size(main), [main]
    for line in others:
        drop = abs(line.base - lines[-1].base)
        if drop > 2.1 * size:
            break
        alike = abs(_size(line) - size) < 0.5 or abs(line.size - lines[-1].size) < 0.2
        alike = alike or (
            line.font == main.font and line.text.isupper() and line.size > 0.78 * size
        )
        subtitle = lines[-1].text.endswith(":") and line.size > paper.size + 1 and drop > 2
        beside = line.x0 < max(other.x1 for other in lines) + 3 * size and line.x1 > main.x0 - size
        if ((alike and line.font.bold == main.font.bold) or subtitle) and beside:
            lines.append(line)
    return lines


def _is_journal(line: Line, heads: list[str]) -> bool:
    """A masthead's words come back in the running head, beside the volume and year."""
    name = _letters(line.text)
    return len(line.text.split()) < 6 and any(re.search(rf"{name}\d", head) for head in heads)


def _text(lines: list[Line]) -> str:
    text = ""
    for line in lines:
        runs = line.runs
        while line is lines[-1] and len(runs) > 1 and _is_note_mark(runs[-1], line):
            runs = runs[:-1]
        words = "".join(run.text for run in runs).strip()
        if text.endswith("-"):
            broken = words[:1].islower() or (words.isupper() and text.isupper())
            text = (text[:-1] if broken else text) + words
        else:
            text += " " + words
    return tidy(text).rstrip(_MARKS + " ")


def _is_note_mark(run: Run, line: Line) -> bool:
    return run.base < line.base - 0.2 * line.size and not run.text.strip(_MARKS + "0123456789?, ")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
