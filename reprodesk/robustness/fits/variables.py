"""From a table's columns to the numbers that a regression needs. No name is ever evaluated."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg import qr

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.words import count
from reprodesk.robustness.analysis import listed, quoted, sentences
from reprodesk.robustness.fits.estimate import FitFailed
from reprodesk.robustness.labels import meaning

MOST_CATEGORIES = 100
LEAST_ROWS = 5
FEW_GROUPS = 10  # with fewer, simulated corrections can find twice the false effects they claim
_REDUNDANT = 1e-7  # of a standardised column's spread, left once the others are accounted for


@dataclass(frozen=True)
class Variables:
    """The complete rows. The predictor and covariates are standardised, which keeps optimisers
    steady whatever their units; `spreads` and `x_spread` lead back to the table's own."""

    rows: pd.DataFrame
    y: np.ndarray
    x: np.ndarray
    x_mean: float
    x_spread: float
    covariates: dict[str, np.ndarray]  # each a block of columns
    spreads: dict[str, np.ndarray]
    groups: np.ndarray | None  # codes from zero
    group_names: list[str]
    note: str  # which rows were used, and how text was coded

    def design(self, covariates: Iterable[str]) -> tuple[np.ndarray, float]:
        """Intercept, predictor and covariates, with the log of the spreads divided out of them."""
        names = list(covariates)
        others = np.hstack([np.empty((len(self.x), 0)), *(self.covariates[n] for n in names)])
        kept = independent(self.x, others)
        spreads = np.concatenate([[], *(self.spreads[name] for name in names)])[kept]
        matrix = np.column_stack([np.ones(len(self.x)), self.x, others[:, kept]])
        if len(matrix) <= matrix.shape[1]:
            raise FitFailed("it has as many terms as rows")
        return matrix, float(np.log(spreads).sum() + np.log(self.x_spread))


def prepare(
    table: pd.DataFrame,
    outcome: str,
    predictor: str,
    covariates: Sequence[str] = (),
    group: str | None = None,
    also: str | None = None,
) -> Variables:
    """Keep the rows that are complete in all of these columns, so that every model sees the same.

    `also` may repeat another role, as time does when it is the predictor too.
    """
    names = [outcome, predictor, *covariates, *([group] if group else [])]
    if twice := [name for name, uses in Counter(names).items() if uses > 1]:
        raise InputError(f"{quoted(twice[0])} is chosen twice; give each column one part")
    names = list(dict.fromkeys([*names, also] if also else names))
    if absent := [name for name in names if name not in table.columns]:
        raise InputError(f"there is no column {quoted(absent[0])}")
    chosen = table[names]
    rows = chosen[(chosen.notna() & ~chosen.isin([np.inf, -np.inf])).all(axis=1)]
    if len(rows) < LEAST_ROWS:
        emptiest = chosen.isna().sum().idxmax()
        cause = f"; {quoted(emptiest)} has the most blanks" if len(rows) < len(table) else ""
        raise NotEnoughData(
            f"a model needs {LEAST_ROWS} complete rows, and the table has {len(rows)}{cause}"
        )
    if constant := [name for name in names if rows[name].nunique() < 2]:
        raise NotEnoughData(f"{quoted(constant[0])} has the same value in every complete row")

    (y, y_coding), (x, x_coding) = _number(rows[outcome]), _number(rows[predictor])
    blocks = {name: _block(rows[name]) for name in covariates}
    codes, group_names = pd.factorize(rows[group], sort=True) if group else (None, [])
    if len(group_names) == len(rows):
        raise NotEnoughData(f"{quoted(group)} differs in every row, so it groups nothing")
    categories = [quoted(name) for name in covariates if not _numeric(rows[name])]
    dropped = len(table) - len(rows)
    note = sentences(
        f"Every model uses the same {count(len(rows), 'row')}"
        + (
            f"; {dropped:,} with a blank {'is' if dropped == 1 else 'are'} left out."
            if dropped
            else "."
        ),
        y_coding,
        x_coding,
        f"Taken as categories: {listed(categories)}." if categories else "",
    )
    return Variables(
        rows=rows,
        y=y,
        x=(x - x.mean()) / x.std(),
        x_mean=float(x.mean()),
        x_spread=float(x.std()),
        covariates={name: (b - b.mean(axis=0)) / b.std(axis=0) for name, b in blocks.items()},
        spreads={name: block.std(axis=0) for name, block in blocks.items()},
        groups=codes,
        group_names=list(map(str, group_names)),
        note=note,
    )


def independent(x: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The positions of the centred columns that add something. Dropping the rest changes no
    estimate for `x`, unless they determine `x` too, and then it has none."""
    least = _REDUNDANT * np.sqrt(len(x))
    basis, triangle, order = qr(others, mode="economic", pivoting=True, check_finite=False)
    rank = int((np.abs(np.diag(triangle)) > least).sum())
    if np.linalg.norm(x - basis[:, :rank] @ (x @ basis[:, :rank])) <= least:
        raise FitFailed("the other terms determine the predictor")
    return np.sort(order[:rank])


def within(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value, or row of values, less its group's mean."""
    if values.ndim > 1:
        return np.column_stack([within(column, groups) for column in values.T])
    return values - (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1))[groups]


def _numeric(column: pd.Series) -> bool:
    return bool(pd.api.types.is_numeric_dtype(column))


def _number(column: pd.Series) -> tuple[np.ndarray, str]:
    """Numbers as they are, and two categories as 0 and 1, with a sentence on which is which."""
    if _numeric(column):
        return column.to_numpy(float), ""
    levels = sorted(column.unique(), key=lambda v: (meaning(str(v)) or False, str(v).casefold()))
    if len(levels) > 2:
        raise InputError(
            f"{quoted(column.name)} has {len(levels):,} categories, such as {quoted(levels[0])}; "
            "an outcome or predictor needs numbers or two categories"
        )
    coding = f"In {quoted(column.name)}, {quoted(levels[1])} is 1 and {quoted(levels[0])} is 0."
    return (column == levels[1]).to_numpy(float), coding


def _block(column: pd.Series) -> np.ndarray:
    if _numeric(column):
        return column.to_numpy(float)[:, None]
    codes, levels = pd.factorize(column.astype(str), sort=True)
    if len(levels) > MOST_CATEGORIES:
        raise InputError(
            f"{quoted(column.name)} has {len(levels):,} categories, and the limit for a covariate "
            f"is {MOST_CATEGORIES}; use it as the group"
        )
    return (codes[:, None] == np.arange(1, len(levels))).astype(float)
