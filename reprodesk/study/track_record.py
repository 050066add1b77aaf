"""The forecasts frozen at each start, set against what happened."""

import numpy as np

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count, percent
from reprodesk.review.attempt import FrozenForecast
from reprodesk.study.attempts import FATES, UNITS, Attempts, Observed
from reprodesk.study.survival.incidence import Curve, cumulative_incidence

HORIZONS = {"days": (7, 30, 90, 365, 730), "hours": (2, 8, 20, 40, 100)}
_TOO_FEW = 20  # ended attempts, below which a gap says little


def track_record(attempts: Attempts) -> list[Result]:
    """Empty if no attempt began with a forecast in this unit."""
    forecast = [(row, row.forecast) for row in attempts.rows if row.forecast]
    if not forecast:
        return []
    in_advance = [(row, frozen) for row, frozen in forecast if not row.late]
    listing = Result(
        key="forecasts",
        title="Each forecast",
        reading=f"Times are in {UNITS[attempts.unit].lower()}. The range is where eight successes "
        "in ten should fall. An attempt entered after it had ended is listed but not scored.",
        columns=["Paper", "Outcome", "Time", "Chance by then", "Median", "From", "To", "In range"],
        rows=[_row(row, frozen) for row, frozen in forecast],
    )
    overall = _overall(in_advance, attempts) if in_advance else None
    # Until the outcomes are known at the first horizon, there is nothing to compare.
    return [overall, listing] if overall and overall.rows else [listing]


def _overall(pairs: list[tuple[Observed, FrozenForecast]], attempts: Attempts) -> Result:
    time = np.array([row.time for row, _ in pairs], float)
    state = np.array([row.fate for row, _ in pairs])
    happened = cumulative_incidence(time, state)
    horizons, last = HORIZONS[attempts.unit], time.max()
    # Once every attempt has ended, the share is known for all later times too.
    if (state[time == last] != "open").all():
        last = next((horizon for horizon in horizons if horizon >= last), last)
    shown = [horizon for horizon in horizons if horizon <= last]
    grid = np.union1d(np.linspace(0, last, 200), shown)
    chances = np.mean([_chances(frozen, grid) for _, frozen in pairs], axis=0)
    expected = Curve(grid.tolist(), chances.tolist(), [], [])
    happened = Curve(
        [*happened.times, last], *([*v, v[-1]] for v in list(vars(happened).values())[1:])
    )

    hits = [hit for pair in pairs if (hit := _in_range(*pair)) is not None]
    ended = int((state != "open").sum())
    reading = (
        f"The mean forecast of {count(len(pairs), 'attempt')}, {ended:,} of them ended, beside the "
        "share really reproduced. A forecast above the 95% band was too hopeful."
    )
    if hits:
        reading += (
            f" {sum(hits)} of {count(len(hits), 'success', 'successes')} fell in the forecast "
            "range, where eight in ten should."
        )
    if ended < _TOO_FEW:
        reading += " With so few outcomes, even a wide gap can be luck."
    data = {
        "lines": [happened.line("What happened"), expected.line("Mean forecast")],
        "label": UNITS[attempts.unit],
    }
    return Result(
        key="track-record",
        title="Forecasts against outcomes",
        reading=reading,
        columns=[f"By ({attempts.unit})", "Mean forecast", "Reproduced"],
        rows=[(horizon, expected.by(horizon), happened.by(horizon)) for horizon in shown],
        plot=Plot("reprodesk.study.plots:curves", dict(data)),
    )


def _chances(frozen: FrozenForecast, grid: np.ndarray) -> np.ndarray:
    times, chances = np.array([(-1, 0), *sorted(frozen.curve)]).T
    return chances[np.maximum(np.searchsorted(times, grid, side="right") - 1, 0)]


def _in_range(row: Observed, frozen: FrozenForecast) -> bool | None:
    if row.fate != "success" or frozen.earliest is None or frozen.latest is None:
        return None
    return frozen.earliest <= row.time <= frozen.latest


def _row(row: Observed, frozen: FrozenForecast) -> list[Cell]:
    return [
        row.title,
        FATES[row.fate] + " (entered afterwards)" * row.late,
        row.time,
        percent(frozen.chance_by(row.time)),
        frozen.median,
        frozen.earliest,
        frozen.latest,
        None if row.late else _in_range(row, frozen),
    ]
