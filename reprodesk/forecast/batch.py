"""Forecasts and SHAP values for a whole table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from reprodesk.forecast.features import FEATURES, encode_table
from reprodesk.forecast.model import Model

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

DAYS = (30, 90, 365, 1460)
_CHUNK = 20_000


def predict(model: Model, table: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Per row, what `reprodesk predict --json` prints. A bad cell raises before the first row."""
    x = encode_table(table)
    return (row for at in range(0, len(x), _CHUNK) for row in _rows(model, x[at : at + _CHUNK]))


def _rows(model: Model, x: np.ndarray) -> Iterator[dict[str, Any]]:
    shap, base, days = model.fit.contributions(x), model.fit.base, list(map(str, DAYS))
    columns = base + shap.sum(axis=1), shap, model.chances(x, DAYS), model.medians(x)
    return (
        {
            "risk": risk,
            "base": base,
            "shap": dict(zip(FEATURES, values, strict=True)),
            "chance_by": dict(zip(days, chances, strict=True)),
            "median_days": median if median == median else None,
        }
        for risk, values, chances, median in zip(*(c.tolist() for c in columns), strict=True)
    )
