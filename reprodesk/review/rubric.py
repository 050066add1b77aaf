"""Raff's rubric, read from its data file, and the rules for a valid answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from unicodedata import normalize

import msgspec

from reprodesk.common.errors import InputError
from reprodesk.common.files import RESOURCES

Answer = str | int
Answers = Mapping[str, Answer]

#: How people write "no value" in a table, in lower case.
BLANKS = frozenset({"", "-", "–", "—", "?", "n/a", "na", "nan", "null", "#n/a", "#num!"})


def fold(text: str) -> str:
    """A heading or level without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", text).casefold())


@dataclass(frozen=True)
class Level:
    value: str
    help: str = ""
    label: str = ""
    also: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.label or self.value


YES_NO = (
    Level("No", also=("n", "false", "0", "none")),
    Level("Yes", also=("y", "true", "1")),
)


@dataclass(frozen=True)
class Question:
    key: str
    column: str
    label: str
    group: str
    kind: Literal["ordered", "choice", "yes_no", "count", "year", "text"]
    help: str
    levels: tuple[Level, ...] = ()
    least: int = 0
    most: int = 100_000
    per_page: bool = False  # enters the model divided by the pages
    hindsight: bool = False  # estimated first, and asked again when an attempt ends
    afterwards: bool = False  # unknown before an attempt, so never part of a forecast

    @property
    def choices(self) -> tuple[Level, ...]:
        return YES_NO if self.kind == "yes_no" else self.levels

    @property
    def numeric(self) -> bool:
        return self.kind in ("count", "year")

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(level.value for level in self.choices)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {
            fold(spelling): level.value
            for level in self.choices
            for spelling in (level.value, str(level), *level.also)
        }

    def accepts(self, answer: object) -> bool:
        if self.numeric:
            return type(answer) is int and self.least <= answer <= self.most
        return answer in self.values if self.choices else isinstance(answer, str) and answer != ""

    def parse(self, cell: object) -> Answer | None:
        """The answer that a table cell spells, or None for a blank."""
        if isinstance(cell, float) and cell.is_integer():
            cell = int(cell)
        text = "" if cell is None else str(cell).strip()
        if text.casefold() in BLANKS:
            return None
        if self.numeric:
            # "12.0" is twelve, but "12.000" may be twelve thousand.
            whole = re.fullmatch(r"(\d{1,9})([.,]0{1,2})?", text)
            if whole and self.accepts(int(whole[1])):
                return int(whole[1])
            raise InputError(f"{text!r} is not a whole number from {self.least} to {self.most}")
        if not self.choices:
            return text
        if fold(text) not in self._spellings or re.match(r"[-.,]\d", text):
            raise InputError(f"{text!r} is not one of {', '.join(self.values)}")
        return self._spellings[fold(text)]

    def show(self, answer: Answer | None) -> str:
        """An answer in the form's words."""
        if answer is None:
            return "unanswered"
        return str(next((level for level in self.choices if level.value == answer), answer))


@dataclass(frozen=True)
class _Rubric:
    version: int
    questions: tuple[Question, ...]


QUESTIONS = {
    question.key: question
    for question in msgspec.toml.decode(
        (RESOURCES / "rubric.toml").read_bytes(), type=_Rubric
    ).questions
}
#: The questions that make a rating complete.
UP_FRONT = tuple(key for key, question in QUESTIONS.items() if not question.afterwards)
_BY_HEADING = {
    fold(heading): question
    for question in QUESTIONS.values()
    for heading in (question.key, question.label, question.column)
}


def question_for(heading: str) -> Question | None:
    """The question that a column holds, by Raff's heading or ours."""
    return _BY_HEADING.get(fold(heading))


def readability_from(readings: int) -> str | None:
    """The hindsight level that a number of readings implies."""
    levels = ((6, "Low"), (4, "Ok"), (2, "Good"), (1, "Excellent"))
    return next((level for least, level in levels if readings >= least), None)
