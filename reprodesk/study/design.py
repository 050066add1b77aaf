"""From a study table to what a linear Cox model needs: its terms, and a time for every failure."""

import hashlib
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd

from reprodesk.forecast.features import FEATURES, answers_in, encode
from reprodesk.forecast.outcomes import kept_at_risk, read_outcomes, states, times
from reprodesk.review.rubric import QUESTIONS, Answers

Censoring = Literal["mean", "median", "study_close", "at_risk"]
CENSORING: dict[Censoring, str] = {
    "mean": "Failures are censored at the mean time of the successes",
    "median": "Failures are censored at the median time of the successes",
    "study_close": "Failures are censored when the study closed",
    "at_risk": "An attempt that ended without success stays at risk (Fine and Gray)",
}
PENALTY = 1e-4  # the paper names no value; this one gives its coefficients

#: The questions of the paper's linear model, in the order of its Table 3.
LINEAR = (
    *("year", "year_attempted", "has_appendix", "toy_problem", "exact_compute", "intimidating"),
    *("public_data", "code_available", "authors", "pages", "references", "equations", "proofs"),
    *("tables", "plots", "other_figures", "concept_figures"),
    *("hyperparameters", "readability", "difficulty", "pseudo_code", "rigor"),
)
_RAFFS = "6664bd9e1c81b421"


def heading(key: str) -> str:
    """Raff's name for a question as it enters a model."""
    question = QUESTIONS[key]
    return f"Normalized {question.column}" if question.per_page else question.column


#: Each of the 34 terms, by its name in the paper: its question, and its level if it is one-hot.
TERMS: dict[str, tuple[str, str | None]] = {
    f"{heading(key)}={level}" if level else heading(key): (key, level)
    for key in LINEAR
    for level in (QUESTIONS[key].values if QUESTIONS[key].levels else (None,))
}


def coded(table: pd.DataFrame) -> pd.DataFrame:
    """A column per question key: levels by their position, counts per page, NaN for a blank."""
    return code_answers(answers_in(table)).set_axis(table.index)


def code_answers(answers: Sequence[Answers]) -> pd.DataFrame:
    values = pd.DataFrame(encode(answers), columns=list(FEATURES), dtype=float)
    values["year_attempted"] = np.array([a.get("year_attempted", np.nan) for a in answers], float)
    return values


def terms_of(values: pd.DataFrame, *, as_published: bool = False) -> pd.DataFrame:
    """A blank takes its term's mean, and a question that nobody answered has no terms.

    The paper read its one blank as No, which `as_published` repeats.
    """
    columns = {}
    for term, (key, level) in TERMS.items():
        column = values[key]
        if column.notna().any():
            if level:
                column = (column == QUESTIONS[key].values.index(level)).where(column.notna())
            column = column.astype(float)
            columns[term] = column.fillna(0 if as_published else column.mean())
    return pd.DataFrame(columns, values.index)


def is_raffs(values: pd.DataFrame, time: np.ndarray, state: np.ndarray) -> bool:
    """Whether these are the paper's rows, however the file was saved or sorted."""
    return fingerprint(values, time, state) == _RAFFS


def fingerprint(values: pd.DataFrame, time: np.ndarray, state: np.ndarray) -> str:
    cells = np.column_stack([values[list(LINEAR)], time, state == "success"])
    rows = np.nan_to_num(cells * 1000, nan=-1).round().astype("<i8")
    return hashlib.sha256(rows[np.lexsort(rows.T)].tobytes()).hexdigest()[:16]


def censor(table: pd.DataFrame, rule: Censoring) -> tuple[np.ndarray, np.ndarray]:
    """Per row, its time and whether it is a success. NaN marks a row that cannot be used."""
    time, state = times(table), states(table)
    if rule == "study_close":
        kept = (state == "success") | (state == "failure") | ((state == "open") & ~np.isnan(time))
        closed = np.full(len(table), np.nan)
        closed[kept] = read_outcomes(table).time
        return closed, state == "success"
    return censored_times(time, state, rule), state == "success"


def censored_times(time: np.ndarray, state: np.ndarray, rule: Censoring) -> np.ndarray:
    """As `censor`, for the rules that need no dates. Attempts in progress keep their real time."""
    time = np.where(state == "", np.nan, time)
    if rule == "at_risk":
        return kept_at_risk(time, state)
    successes = time[(state == "success") & ~np.isnan(time)]
    average = np.mean if rule == "mean" else np.median
    return np.where(state == "failure", average(successes) if len(successes) else np.nan, time)
