"""From answers to the model's columns: one per question, NaN for a blank."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from reprodesk.common.errors import InputError
from reprodesk.review.rubric import QUESTIONS, Answer, Answers, Question, question_for

if TYPE_CHECKING:
    import pandas as pd

#: The questions that the model sees. Raff left venue types out for having too few papers each.
FEATURES = tuple(
    key
    for key, question in QUESTIONS.items()
    if not question.afterwards and question.kind != "text" and key != "venue_type"
)
_PER_PAGE = [QUESTIONS[key].per_page for key in FEATURES]
_CODES = {key: {value: i for i, value in enumerate(QUESTIONS[key].values)} for key in FEATURES}


def encode(ratings: Sequence[Answers]) -> np.ndarray:
    """Rows by `FEATURES`. Levels become their position, and counts become counts per page."""
    columns = [[_code(key, answers.get(key)) for answers in ratings] for key in FEATURES]
    return _per_page(np.array(columns, dtype=float).T)


def encode_table(table: pd.DataFrame) -> np.ndarray:
    """As `encode`, for a study table."""
    matrix = np.full((len(table), len(FEATURES)), np.nan, order="F")
    for key, (rows, answers) in _parse(table, FEATURES).items():
        matrix[:, FEATURES.index(key)] = np.array([_code(key, answer) for answer in answers])[rows]
    return _per_page(matrix)


def answers_in(table: pd.DataFrame) -> list[dict[str, Answer]]:
    """Each row of a study table as checked answers, without its blanks."""
    ratings: list[dict[str, Answer]] = [{} for _ in range(len(table))]
    for key, (rows, answers) in _parse(table, tuple(QUESTIONS)).items():
        for rating, row in zip(ratings, rows.tolist(), strict=True):
            if (answer := answers[row]) is not None:
                rating[key] = answer
    return ratings


def place(table: pd.DataFrame, position: int, column: object) -> str:
    """Names a cell. The table reader indexes rows by "line"; other tables count from one."""
    row = f"line {table.index[position]}" if table.index.name == "line" else f"row {position + 1}"
    return f"{row}, column {column!r}"


def _parse(
    table: pd.DataFrame, keys: Sequence[str]
) -> Mapping[str, tuple[np.ndarray, list[Answer | None]]]:
    """Per question, its distinct answers and each row's index into them."""
    parsed = {}
    for position, heading in enumerate(table.columns):
        question = question_for(str(heading))
        if question is None or question.key not in keys:
            continue
        if question.key in parsed:
            raise InputError(f"column {heading!r} answers {question.label} a second time")
        parsed[question.key] = _parse_column(table, position, question)
    return parsed


def _parse_column(
    table: pd.DataFrame, position: int, question: Question
) -> tuple[np.ndarray, list[Answer | None]]:
    rows, cells = table.iloc[:, position].factorize()
    answers = []
    for index, cell in enumerate(cells):
        try:
            answers.append(question.parse(cell))
        except InputError as error:
            first = int(np.argmax(rows == index))
            raise InputError(f"{place(table, first, table.columns[position])}: {error}") from None
    return rows, [*answers, None]  # pandas codes a missing cell as -1


def _code(key: str, answer: Answer | None) -> float:
    if answer is None:
        return np.nan
    return _CODES[key][answer] if isinstance(answer, str) else answer


def _per_page(matrix: np.ndarray) -> np.ndarray:
    matrix[:, _PER_PAGE] /= matrix[:, [FEATURES.index("pages")]]
    # XGBoost compares in single precision, and a value on a threshold must fall the same way.
    return matrix.astype(np.float32)
