"""Running text that can be searched by the sentence, each of which knows its place."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from reprodesk.pdf.layout import Line, tidy
from reprodesk.pdf.paper import Paper, piece
from reprodesk.pdf.suggestions import Place

_STOP = re.compile(r"(?<! al)(?<!\b[A-Z])(?<!Fig)(?<!e\.g)(?<!i\.e)[.?!] (?=[A-Z\d∗*†•])|\n")
_REACH = 260  # characters either side of a keyword, where no full stop is nearer


@dataclass(frozen=True)
class Sentence:
    text: str
    lower: str
    start: int
    end: int


class Prose:
    def __init__(self, paper: Paper, lines: list[Line]) -> None:
        self._paper, self._lines = paper, lines
        pieces = list(map(piece, lines))
        for at, (before, line) in enumerate(pairwise(lines)):
            # Footnotes and captions interrupt the sentences of the running text.
            if note_mark(line) or (
                abs(before.size - line.size) > 0.7 and not _in_link(before, line)
            ):
                pieces[at] = before.text + "\n"
        self._offsets = [0, *accumulate(map(len, pieces))]
        self.text = "".join(pieces)
        self.lower = self.text.replace("İ", "I").lower()  # the one letter that would grow

    def sentences(self, keywords: Iterable[str], pattern: str = "") -> list[Sentence]:
        """Sentences where a word starts with a keyword, and whose lower case matches `pattern`.

        Looking for plain keywords first is many times faster than a pattern over the whole text.
        """
        found: list[Sentence] = []
        reached = 0
        for at in sorted(at for keyword in keywords for at in self.positions(keyword)):
            if at >= reached:
                sentence = self.sentence_at(at)
                reached = sentence.end
                found.append(sentence)
        return [s for s in found if re.search(pattern, s.lower)] if pattern else found

    def positions(self, keyword: str) -> Iterator[int]:
        at = self.lower.find(keyword)
        while at >= 0:
            if not self.lower[at - 1 : at].isalpha():
                yield at
            at = self.lower.find(keyword, at + 1)

    def sentence_at(self, at: int) -> Sentence:
        floor = max(0, at - _REACH, self.text.rfind("\n", max(0, at - _REACH), at) + 1)
        start = self.text.rfind(". ", floor, at)
        while start >= 0 and not _STOP.match(self.text, start):
            start = self.text.rfind(". ", floor, start)
        start = floor if start < 0 else start + 2
        stop = _STOP.search(self.text, at, at + _REACH)
        end = stop.start() + 1 if stop else min(at + _REACH, len(self.text))
        return Sentence(self.text[start:end], self.lower[start:end], start, end)

    def anchor(self, note: Sentence) -> Sentence | None:
        """The sentence that a footnote hangs from."""
        at = bisect_right(self._offsets, note.start) - 1
        first = self._lines[at]
        mark = note_mark(first)
        for index in range(at - 1, -1, -1) if mark else ():
            line, offset = self._lines[index], self._offsets[index]
            if line.page != first.page:
                break
            for before, run in pairwise(line.runs):
                offset += len(before.text)
                if run.text.strip() == mark and run.base < line.base - 1 and not before.font.maths:
                    return self.sentence_at(max(offset - 3, 0))
        return None

    def places(self, sentences: Iterable[Sentence], most: int = 5) -> tuple[Place, ...]:
        return tuple(map(self._place, list(sentences)[:most]))

    def _place(self, sentence: Sentence) -> Place:
        first, last = (bisect_right(self._offsets, at) for at in (sentence.start, sentence.end - 1))
        return self._paper.place(self._lines[first - 1 : last], tidy(sentence.text))


def note_mark(line: Line) -> str:
    """The raised number or sign with which a footnote opens, or ""."""
    first = line.runs[0]
    raised = first.base < line.base - 1.5 and first.size < 0.85 * line.size
    return first.text.strip() if raised and len(first.text) < 4 else ""


def _in_link(before: Line, line: Line) -> bool:
    below = 0 < line.base - before.base < 1.6 * line.size
    return below and (line.runs[0].font.typewriter or before.runs[-1].font.typewriter)
