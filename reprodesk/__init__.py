"""Assess how reproducible a paper is. Nothing heavy loads until it is used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from reprodesk.forecast.model import Model

__version__ = "0.1.0"
__all__ = ["load_model", "train"]


def load_model(path: str | Path | None = None) -> Model:
    """Return the bundled model, or one that `reprodesk train` saved."""
    from reprodesk.forecast import model

    return model.bundled() if path is None else model.load(Path(path))


def train(table: pd.DataFrame, seed: int = 0) -> Model:
    """Fit the calibrated recipe to a study table, as `pandas.read_csv` gives it."""
    from reprodesk.forecast import training

    return training.train(table, seed=seed)
