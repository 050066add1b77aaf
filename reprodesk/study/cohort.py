"""The attempts under study, whether from a table or a workspace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.forecast.features import FEATURES, answers_in
from reprodesk.forecast.outcomes import Outcomes, states, times
from reprodesk.review.identifiers import normal_doi
from reprodesk.review.rubric import Answers, fold
from reprodesk.study import design
from reprodesk.study.attempts import Attempts

MAX_ATTEMPTS = 10_000


@dataclass(frozen=True)
class Cohort:
    """Rows are in an order of their own, so that sorting a file changes no fold and no tie."""

    answers: Sequence[Answers]
    values: pd.DataFrame  # as `design.code_answers` gives them
    time: np.ndarray  # as recorded; NaN where there is none
    state: np.ndarray
    paper: np.ndarray  # attempts on one paper share a number
    position: np.ndarray  # of each row in its source
    unit: str
    notes: dict[str, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.time)

    @property
    def success(self) -> np.ndarray:
        return self.state == "success"

    @property
    def success_times(self) -> np.ndarray:
        return self.time[self.success & ~np.isnan(self.time)]

    @property
    def time_label(self) -> str:
        return self.unit.capitalize()

    @cached_property
    def is_raffs(self) -> bool:
        return design.is_raffs(self.values, self.time, self.state)

    @property
    def rule(self) -> design.Censoring:
        """The paper's stand-in time is for data like its own, where no failure has a time."""
        failures = self.time[self.state == "failure"]
        return "mean" if len(failures) and np.isnan(failures).all() else "at_risk"

    def sample(self, rule: design.Censoring | None = None) -> "Sample":
        time = design.censored_times(self.time, self.state, rule or self.rule)
        return Sample(self, np.flatnonzero(~np.isnan(time)), time[~np.isnan(time)])


@dataclass(frozen=True)
class Sample:
    """The rows of a cohort that have a time under one censoring rule."""

    cohort: Cohort
    rows: np.ndarray
    time: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, rows: np.ndarray) -> "Sample":
        return Sample(self.cohort, self.rows[rows], self.time[rows])

    @property
    def success(self) -> np.ndarray:
        return self.cohort.success[self.rows]

    @property
    def paper(self) -> np.ndarray:
        return self.cohort.paper[self.rows]

    @cached_property
    def values(self) -> pd.DataFrame:
        return self.cohort.values.iloc[self.rows].reset_index(drop=True)

    @cached_property
    def terms(self) -> pd.DataFrame:
        return design.terms_of(self.values, as_published=self.cohort.is_raffs)

    @cached_property
    def outcomes(self) -> Outcomes:
        x = self.values[list(FEATURES)].to_numpy(np.float32)
        return Outcomes(x, self.time, self.success, self.cohort.state[self.rows] != "open")


def from_table(
    table: pd.DataFrame, unit: str = "days", notes: dict[str, int] | None = None
) -> Cohort:
    """Rows with one DOI, or failing that one title, are attempts on one paper."""
    _check_size(len(table))
    names = [table[column].fillna("") for column in ("DOI", "Title") if column in table]
    papers = [
        next(filter(None, (normal_doi(str(cell)) or fold(str(cell)) for cell in cells)), f"#{row}")
        for row, *cells in zip(range(len(table)), *names, strict=True)
    ]
    return _cohort(answers_in(table), times(table), states(table), papers, unit, notes or {})


def from_attempts(attempts: Attempts) -> Cohort:
    rows = attempts.rows
    _check_size(len(rows))
    if not rows:
        reasons = "".join(f" {what}: {number}." for what, number in attempts.notes.items())
        raise NotEnoughData(f"This workspace has no such attempts to study yet.{reasons}")
    return _cohort(
        [{**row.answers, **({"year_attempted": row.year} if row.year else {})} for row in rows],
        np.array([row.time for row in rows], float),
        np.array([row.fate for row in rows]),
        [row.paper for row in rows],
        "hands-on hours" if attempts.unit == "hours" else "days",
        attempts.notes,
    )


def _cohort(
    answers: Sequence[Answers],
    time: np.ndarray,
    state: np.ndarray,
    papers: Sequence[str],
    unit: str,
    notes: dict[str, int],
) -> Cohort:
    unusable = {
        "Left out: no outcome": state == "",
        "Left out: in progress, with no time": (state == "open") & np.isnan(time),
    }
    notes = notes | {why: int(rows.sum()) for why, rows in unusable.items() if rows.any()}
    usable = ~np.logical_or(*unusable.values())
    if not usable.any():
        raise NotEnoughData("no row has an outcome, so there is nothing to study")
    values = design.code_answers(answers)
    # lifelines takes tied times in the order given, which must not follow any answer.
    order = np.lexsort([pd.util.hash_pandas_object(values.fillna(-1), index=False), state, time])
    order = order[usable[order]]
    return Cohort(
        [answers[row] for row in order],
        values.iloc[order].reset_index(drop=True),
        time[order],
        state[order],
        pd.factorize(np.array(papers, object)[order])[0],
        order,
        unit,
        notes,
    )


def _check_size(rows: int) -> None:
    if rows > MAX_ATTEMPTS:
        raise InputError(f"a study takes at most {MAX_ATTEMPTS:,} attempts, and this has {rows:,}")
