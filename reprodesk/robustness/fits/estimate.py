"""One model's answer to one question, or why it has none."""

import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from reprodesk.common.results import Cell

ALPHA = 0.05
HEADINGS = ("Estimate", "95% from", "95% to", "p")


class FitFailed(Exception):
    """The message says why, in words that follow "failed: "."""


@dataclass(frozen=True)
class Estimate:
    """NaN stands for a figure that the model does not give."""

    value: float = math.nan
    se: float = math.nan
    df: float = math.inf  # of the t distribution that tests it
    log_likelihood: float = math.nan
    problem: str = ""

    @property
    def p(self) -> float:
        return float(2 * special.stdtr(self.df, -abs(self.value / self.se)))

    @property
    def interval(self) -> tuple[float, float]:
        margin = float(special.stdtrit(self.df, 1 - ALPHA / 2)) * self.se
        return self.value - margin, self.value + margin

    @property
    def sign(self) -> int:
        """1 or -1 where it is significant, and otherwise 0."""
        return int(math.copysign(1, self.value)) if self.p < ALPHA else 0

    @property
    def status(self) -> str:
        return f"failed: {self.problem}" if self.problem else "fitted"

    def scaled(self, factor: float) -> "Estimate":
        return replace(self, value=float(self.value * factor), se=float(self.se * factor))

    def cells(self) -> list[Cell]:
        """Under `HEADINGS`."""
        return [plain(figure) for figure in (self.value, *self.interval, self.p)]

    def figures(self) -> dict[str, Cell]:
        return {
            **dict(zip(("estimate", "low", "high", "p"), self.cells(), strict=True)),
            "se": plain(self.se),
            "log_likelihood": plain(self.log_likelihood),
            "converged": not self.problem,
            "problem": self.problem or None,
        }


def plain(figure: float) -> float | None:
    return float(figure) if math.isfinite(figure) else None


def add_holm(rows: Sequence[dict[str, Any]]) -> None:
    """Set "p_adjusted" in the rows that have a "p". statsmodels' version runs the garbage
    collector, which costs more than the rest of an analysis of seeds."""
    tested, adjusted = sorted((r for r in rows if r["p"] is not None), key=lambda r: r["p"]), 0.0
    for rank, row in enumerate(tested):
        adjusted = row["p_adjusted"] = min(1.0, max(adjusted, (len(tested) - rank) * row["p"]))


def attempt(fit: Callable[[], Estimate]) -> Estimate:
    """The fit, or its failure. Each fit checks its own convergence, so warnings add nothing."""
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            estimate = fit()
    except FitFailed as error:
        return Estimate(problem=str(error))
    except np.linalg.LinAlgError:
        return Estimate(problem="the data cannot tell its terms apart")
    return estimate if math.isfinite(estimate.value) else Estimate(problem="no finite estimate")
