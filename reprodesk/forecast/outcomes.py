"""What happened to each attempt, and how the calibrated recipe reads a study table's outcomes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.common.errors import InputError
from reprodesk.forecast.features import FEATURES, encode_table, place
from reprodesk.review.rubric import BLANKS, QUESTIONS, fold

TIME, OUTCOME = "Time to Implement", "Reproduced"
STUDY_CLOSED = 2019.0  # the end of 2018; Raff gives no date, so this is our assumption
_GOLDEN = (5**0.5 - 1) / 2
_STATES = {
    **dict.fromkeys(("yes", "y", "true", "1"), "success"),
    **dict.fromkeys(("no", "n", "false", "0"), "failure"),
    "inprogress": "open",
}


@dataclass(frozen=True)
class Outcomes:
    """One entry per attempt."""

    x: np.ndarray  # rows by FEATURES
    time: np.ndarray  # to success, else to leaving the risk set; NaN for an untimed success
    success: np.ndarray
    #: False for an attempt still under way, whose fate after `time` is unknown.
    ended: np.ndarray

    def __len__(self) -> int:
        return len(self.time)

    def take(self, rows: np.ndarray) -> Outcomes:
        return Outcomes(self.x[rows], self.time[rows], self.success[rows], self.ended[rows])

    @property
    def timed(self) -> np.ndarray:
        return ~np.isnan(self.time)

    @property
    def readability(self) -> np.ndarray:
        """Each row's level, with the blanks as a level of their own."""
        return np.nan_to_num(self.x[:, FEATURES.index("readability")], nan=-1)

    @property
    def weights(self) -> np.ndarray:
        """Timed successes stand in for the untimed ones of their readability level."""
        level, weights = self.readability, self.timed.astype(float)
        for value in np.unique(level):
            group = self.success & (level == value)
            weights[group] *= group.sum() / max((group & self.timed).sum(), 1)
        return weights


def read_outcomes(table: pd.DataFrame) -> Outcomes:
    """A study table under the calibrated recipe. Rows with no outcome are left out.

    A failure in Raff's years stays at risk from the middle of its year until his study closed.
    Any other failure is `kept_at_risk`, since giving up is not a success yet to come.
    """
    state, time = states(table), times(table)
    years = np.full(len(table), np.nan)
    if (heading := _heading(table, QUESTIONS["year_attempted"].column)) is not None:
        years = pd.to_numeric(table[heading], errors="coerce").to_numpy(float)
    until_close = (STUDY_CLOSED - years - 0.5) * 365.25
    closed = (state == "failure") & (years < STUDY_CLOSED - 1)
    kept = kept_at_risk(np.where(state == "", np.nan, time), state)
    time = np.where(closed, np.fmax(until_close, time), kept)
    usable = (state == "success") | ((state != "") & ~np.isnan(time))
    return Outcomes(encode_table(table), time, state == "success", state != "open").take(usable)


def still_observed(time: np.ndarray, lost: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each time at which attempts are censored, and the chance of being observed beyond it."""
    at, leaving = np.unique(time[lost], return_counts=True)
    beyond = len(time) - np.searchsorted(np.sort(time), at, side="right")
    return at, np.cumprod(beyond / (beyond + leaving))


def kept_at_risk(time: np.ndarray, state: np.ndarray) -> np.ndarray:
    """A failure stays for as long as it would have been watched (Ruan and Gray, 2008).

    Keeping it for ever, while attempts in progress drop out, would understate every chance.
    """
    known = ~np.isnan(time)
    at, watched = still_observed(time[known], state[known] == "open")
    failures = np.flatnonzero(state == "failure")
    gave_up = np.nan_to_num(time[failures])
    order = np.argsort(gave_up, kind="stable")
    # Evenly spread quantiles in place of random draws, so that a table has one result.
    draws = (np.arange(len(failures)) * _GOLDEN + 0.5) % 1
    target = np.append(1, watched)[np.searchsorted(at, gave_up[order])] * draws
    result = time.copy()
    ends = np.append(at, np.nanmax(time, initial=0) + 1)
    result[failures[order]] = ends[np.searchsorted(-watched, -target)]
    return result


def states(table: pd.DataFrame) -> np.ndarray:
    """Per row "success", "failure", "open" (in progress) or "" (not attempted)."""
    heading = _required(table, OUTCOME)
    found = []
    for position, cell in enumerate(table[heading]):
        text = _text(cell)
        state = _STATES.get(fold(text.removesuffix(".0")))
        if text and state is None:
            raise InputError(
                f"{place(table, position, heading)}: {text!r} is not Yes, No or In progress"
            )
        found.append(state or "")
    return np.array(found, dtype=str)


def times(table: pd.DataFrame) -> np.ndarray:
    """The recorded days, NaN where there are none."""
    heading = _required(table, TIME)
    cells = table[heading].map(_text)
    days = pd.to_numeric(cells, errors="coerce").to_numpy(float)
    wrong = (cells != "").to_numpy(bool) & ~(np.isfinite(days) & (days >= 0))
    if wrong.any():
        first = int(wrong.argmax())
        raise InputError(
            f"{place(table, first, heading)}: {cells.iloc[first]!r} is not a number of days"
        )
    return days


def _text(cell: object) -> str:
    text = "" if pd.isna(cell) else str(cell).strip()
    return "" if text.casefold() in BLANKS else text


def _heading(table: pd.DataFrame, name: str) -> object | None:
    return next((heading for heading in table.columns if fold(str(heading)) == fold(name)), None)


def _required(table: pd.DataFrame, name: str) -> object:
    heading = _heading(table, name)
    if heading is None:
        raise InputError(f"the table has no column {name!r}")
    return heading
