"""Finds the bibliography and parts it into entries."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from reprodesk.pdf.layout import Line
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.rules.captions import LABEL
from reprodesk.pdf.suggestions import Suggestion, cannot_tell

_HEADING = re.compile(
    r"\W?(?:\d{1,2}\.?|[ivx]{1,5}\.?)?"
    r"(?:references?(?:andnotes|cited|list)?|bibliography|(?:literature|works)cited)[:.]?"
)
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_MARKERS = (
    re.compile(r"\[ ?(\d{1,4}) ?\]"),
    re.compile(r"(\d{1,3})\.(?!\d)"),
    re.compile(r"\(?(\d{1,3})\)?(?: ?[A-Z]| |$)"),
)
_KEY = re.compile(r"\[[^\]]{2,60}(?:\]|$)")
_AUTHOR = re.compile(r"(?:[a-z]{2,3} )*[^\W\d_a-z][^\s,]*(?: [^\s,]+){0,3}[,.]")
_NEXT_PART = re.compile(
    r"(?:[A-Z]\.? |\d+\.? )?(?:appendi|supplement|acknowledg|author|biograph|checklist"
    r"|publisher.s)",
    re.I,
)


@dataclass(frozen=True)
class Bibliography:
    start: int  # line indices, the heading included and the end excluded
    end: int
    entries: list[list[Line]]
    numbered: bool
    regular: bool  # whether the entries could be told apart with little doubt


def find_bibliography(paper: Paper) -> Bibliography | None:
    for line in paper.lines:
        if _is_heading(paper, line):
            # A table of contents or a column of citations has the word too.
            if not any(len(other.text) > 30 for other in paper.after(line, 4)):
                continue
            found = _numbered(paper, line.index) or _unnumbered(paper, line.index)
            opening = found.entries[:6] if found else []
            if opening and opening[0][0].index < line.index + 6 and _dated(opening) > 0.3:
                return found
    # Some journals print no heading.
    for line in reversed(paper.lines[len(paper.lines) // 3 :]):
        if line.text.startswith(("[1]", "1. ")):
            found = _numbered(paper, line.index - 1)
            if found and len(found.entries) > 4 and _dated(found.entries) > 0.7:
                return found
    return None


def suggest_references(paper: Paper, found: Bibliography | None) -> Suggestion:
    if not found:
        return cannot_tell("no list of references was found")
    places = tuple(map(paper.place, found.entries))
    how = "their numbers" if found.numbered else "their indents and spacing"
    return Suggestion(len(places), found.regular, places, f"Entries told apart by {how}.")


def _is_heading(paper: Paper, line: Line) -> bool:
    if len(line.text) > 32 or not _HEADING.fullmatch(line.text.replace(" ", "").lower()):
        return False
    in_table = any(abs(other.base - line.base) < 2 for other in paper.after(line, 1))
    return not in_table and not line.text.islower()


def _dated(entries: list[list[Line]]) -> float:
    return sum(any(_YEAR.search(line.text) for line in entry) for entry in entries) / len(entries)


def _numbered(paper: Paper, start: int) -> Bibliography | None:
    for marker in _MARKERS:
        opening = [marker.match(line.text) for line in paper.lines[start + 1 : start + 4]]
        if any(found and found[1] == "1" for found in opening):
            firsts = _in_sequence(paper, start, marker)
            ends = [*(line.index for line in firsts.values()), len(paper.lines)][1:]
            entries = [_entry(paper, *pair) for pair in zip(firsts.values(), ends, strict=True)]
            unbroken = max(firsts) == len(firsts)
            return Bibliography(start, entries[-1][-1].index + 1, entries, True, unbroken)
    return None


def _in_sequence(paper: Paper, start: int, marker: re.Pattern[str]) -> dict[int, Line]:
    """The line that opens each entry. Only a bracketed number is distinct enough to skip one."""
    firsts: dict[int, Line] = {}
    last, bracketed = 0, marker is _MARKERS[0]
    for line in paper.lines[start + 1 :]:
        if firsts and line.page > firsts[last].page + 2:
            break
        found = marker.match(line.text)
        if not found or (firsts and abs(line.size - firsts[last].size) > 1.1):
            continue
        number, near = int(found[1]), not firsts or line.index - firsts[last].index < 20
        follows = number == last + 1 and (
            near or bracketed or _dated([[line, *paper.after(line, 4)]])
        )
        if follows or (bracketed and near and last < number <= last + 3):
            firsts[number], last = line, number
    return firsts


def _entry(paper: Paper, first: Line, end: int) -> list[Line]:
    lines = [first]
    for line in paper.lines[first.index + 1 : min(end, first.index + 25)]:
        before = lines[-1]
        below = line.page == before.page and -2 < line.base - before.base < 1.6 * line.size
        if abs(line.size - first.size) > 1 or (not below and before.text.endswith(".")):
            break
        lines.append(line)
    return lines


def _unnumbered(paper: Paper, start: int) -> Bibliography | None:
    rows = _rows(paper, start)
    if not rows:
        return None
    indents = _indents(paper, rows)
    steps = Counter(round(indent) for indent in indents if 3 < indent < 40)
    hang, hanging = steps.most_common(1)[0] if steps else (0, 0)
    if sum(bool(_KEY.match(row.text)) for row in rows) > len(rows) / 7:
        opens = [bool(_KEY.match(row.text)) and i < 8 for row, i in zip(rows, indents, strict=True)]
    elif hanging > len(rows) / 6:
        kept = [(r, i) for r, i in zip(rows, indents, strict=True) if i < 3 or abs(i - hang) < 3]
        rows = [row for row, _ in kept]
        opens = [(indent < 3) == (kept[0][1] < 3) for _, indent in kept]
    else:
        rows = [row for row, indent in zip(rows, indents, strict=True) if indent < 4]
        opens = _spaced(paper, rows)
    entries: list[list[Line]] = []
    for row, new in zip(rows, opens, strict=True):
        if new or not entries:
            entries.append([])
        entries[-1].append(row)
    entries = _without_strays(entries)
    if not entries:
        return None
    return Bibliography(start, entries[-1][-1].index + 1, entries, False, _dated(entries) > 0.9)


def _rows(paper: Paper, start: int) -> list[Line]:
    """The list's lines up to the next heading, without floats and footnotes."""
    below = [line for line in paper.lines[start + 1 : start + 12] if len(line.text) > 30]
    size = Counter(round(line.size, 1) for line in below[:5]).most_common(1)[0][0]
    rows: list[Line] = []
    in_caption = False
    for before, line in pairwise(paper.lines[start:]):
        same_page = before.page == line.page
        drop = line.base - before.base
        if rows and line.page > rows[-1].page + 3:
            break
        if same_page and abs(drop) < 0.5 * size and line.x0 > before.x0 and rows[-1:] == [before]:
            before.text += " " + line.text  # one line, so loosely justified that it came in pieces
            continue
        apart = not same_page or not 0 <= drop < 1.45 * size
        in_caption = bool(LABEL.match(line.text)) or (in_caption and not apart)
        if in_caption or not line.upright:
            continue
        if rows and apart and _ends_list(paper, line, size):
            break
        if abs(line.size - size) < 0.45 or (line.font.typewriter and abs(line.size - size) < 1.2):
            rows.append(line)
    return rows


def _ends_list(paper: Paper, line: Line, size: float) -> bool:
    if sum(map(str.isalpha, line.text)) < 4:
        return False
    left, right = paper.column(line)
    aligned = line.x0 < left + 32 or abs(line.centre - (left + right) / 2) < 12
    heading = paper.stands_out(line) and line.size > size - 2.2 and aligned
    if _NEXT_PART.match(line.text) and (heading or line.runs[0].font.bold or len(line.text) < 24):
        return True
    if not heading:
        return False
    larger = max(run.size for run in line.runs) > size + 0.7
    if (larger and line.font.bold) or re.match(r"A(?:\.1?)? [A-Z]{2}", line.text):
        return True
    # The text in a float may stand out too, but then the list goes on below it.
    floats = any(LABEL.match(other.text) for other in paper.pages[line.page].lines)
    running_head = line.base < 0.08 * paper.pages[line.page].height
    return (larger or line.font.bold) and not floats and not running_head


def _indents(paper: Paper, rows: list[Line]) -> list[float]:
    """Measured from the list's own left edge in each column, where that shows."""
    offsets = {row: row.x0 - paper.column(row)[0] for row in rows}
    groups = defaultdict(list)
    for row in rows:
        if len(row.text) > 30:
            groups[row.page, paper.column(row)[0]].append(offsets[row])
    usual = min(offsets[rows[0]], 20)
    edges = {key: min(*group, usual + 4) for key, group in groups.items() if len(group) > 5}
    return [offsets[row] - edges.get((row.page, paper.column(row)[0]), usual) for row in rows]


def _spaced(paper: Paper, rows: list[Line]) -> list[bool]:
    """Which lines open an entry, in a list without indents."""
    drops = sorted(b.base - a.base for a, b in pairwise(rows) if b.base - a.base > 0.8 * a.size)
    tight = drops[len(drops) // 6] if drops else 0
    spaced = sum(drop > tight + 0.9 for drop in drops) > len(drops) / 8
    opens = [True] * bool(rows)
    for before, row in pairwise(rows):
        drop = row.base - before.base
        if spaced and before.page == row.page and drop > 0:
            opens.append(drop > tight + 0.9)
        else:
            ended = before.text.endswith(".") or before.x1 < paper.column(before)[1] - 30
            opens.append(ended and bool(_AUTHOR.match(row.text)))
    return opens


def _without_strays(entries: list[list[Line]]) -> list[list[Line]]:
    """Drops table rows and prose. Many undated entries in a row mean that the list has ended."""
    kept: list[list[Line]] = []
    undated: list[list[Line]] = []
    for entry in entries:
        text = " ".join(line.text for line in entry)
        if len(text) < 30:
            continue
        if not _YEAR.search(text):
            undated.append(entry)
        elif len(undated) > 5 and kept:
            break
        else:
            kept += [*filter(_reads_as_entry, undated), entry]
            undated = []
    return kept + list(filter(_reads_as_entry, undated)) if len(undated) < 3 else kept


def _reads_as_entry(entry: list[Line]) -> bool:
    return bool(_AUTHOR.match(entry[0].text) or _KEY.match(entry[0].text))
