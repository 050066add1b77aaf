"""Reading a table of true labels and predictions, and checking a model from it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import numpy as np

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.common.words import count
from reprodesk.exchange.tables.numbers import is_blank, readings, unit
from reprodesk.exchange.tables.options import TableOptions
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.table import Table
from reprodesk.review.claim import LARGEST
from reprodesk.study.metrics.measures import Costs
from reprodesk.study.metrics.results import check_classes, check_scores, check_values

Task = Literal["scores", "classes", "values"]
_TRUTH = ("y_true", "Label", "True label", "Truth", "True", "Actual", "Target", "Outcome", "y")
_PREDICTED = ("y_score", "Score", "Probability", "Prob", "y_pred", "Prediction", "Predicted", "p")
#: Pairs of labels that say which is the positive one: the second.
_PAIRS = (("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("negative", "positive"))


def preview(path: Path, progress: Progress = silent) -> dict[str, Any]:
    """What a form needs to ask: the likely `truth`, `predicted` and `task`, and the `columns`.

    Each column lists its labels if it has exactly two, after the positive one or "" if unclear.
    """
    table = read_table(path, expect=_TRUTH + _PREDICTED, progress=progress)
    labels = {column: set(_labels(table.text(column))) - {""} for column in table.columns}
    truth, predicted = table.find(*_TRUTH), table.find(*_PREDICTED)
    task: Task = "scores"
    if truth and predicted:
        both = labels[truth] | labels[predicted]
        if labels[predicted] <= labels[truth] or not all(map(readings, labels[predicted])):
            task = "classes"
        elif len(labels[truth]) > 2:
            task = "values" if all(map(readings, both)) else "classes"
    pairs = {
        name: [_usual(found), *sorted(found)] if len(found) == 2 else []
        for name, found in labels.items()
    }
    return {"columns": pairs, "truth": truth, "predicted": predicted, "task": task}


def check_predictions(
    path: Path,
    *,
    truth: str,
    predicted: str,
    task: Task = "scores",
    positive: str = "",
    threshold: float | None = None,
    costs: tuple[float, float, float, float] | None = None,
    options: TableOptions | None = None,
    progress: Progress = silent,
) -> list[Result]:
    """`costs` are of a true positive, a false positive, a true negative and a false negative."""
    chosen = asdict(options or TableOptions())
    table = read_table(path, expect=(truth, predicted), progress=progress, **chosen)
    if table.require(truth) == table.require(predicted):
        raise InputError("Choose different columns for the truth and the prediction")
    names: dict[str, int] = {}
    x = _numbers(table, truth) if task == "values" else _numbered(table, truth, names)
    y = _numbered(table, predicted, names) if task == "classes" else _numbers(table, predicted)
    whole = ~(np.isnan(x) | np.isnan(y))
    if whole.sum() < 2:
        raise NotEnoughData(f"{table.name} has fewer than two rows with both values")
    blank = f", without {count(int((~whole).sum()), 'row')} with a blank" if not whole.all() else ""
    x, y, about = x[whole], y[whole], f"From “{truth}” and “{predicted}”{blank}. "
    if task == "values":
        return check_values(x, y, about)
    if task == "classes":
        if not np.intersect1d(x, y).size:
            raise InputError(f'{table.name}: "{truth}" and "{predicted}" have no class in common')
        return check_classes(x.astype(int), y.astype(int), about)
    positive = _positive(f'{table.name}, column "{truth}"', sorted(names), positive)
    if any(unit(cell) == "%" for cell in table.text(predicted)[:100]):
        y = y / 100
    return check_scores(
        x == names[positive],
        y,
        threshold=threshold,
        costs=Costs(*costs) if costs else None,
        about=f"{about}“{positive}” is positive. ",
    )


def _positive(place: str, labels: list[str], chosen: str) -> str:
    listed = ", ".join(label[:20] for label in labels[:5]) + (" and more" if labels[5:] else "")
    if len(labels) != 2:
        raise InputError(f"{place}: scores need two labels, but it has {len(labels):,}: {listed}")
    if (label := _labels([chosen])[0] or _usual(set(labels))) not in labels:
        raise InputError(f"{place}: say which of its labels is the positive one: {listed}")
    return label


def _usual(labels: set[str]) -> str:
    return next((pair[1] for pair in _PAIRS if set(pair) == labels), "")


def _labels(cells: list[str]) -> list[str]:
    """Without case, and with "1.0" as "1". A blank is ""."""
    spelt = {}
    for cell in set(cells):
        whole = cell.removesuffix(".0").removesuffix(",0").removeprefix("+").replace("−", "-")
        plain = whole if whole.lstrip("-").isdecimal() else " ".join(cell.casefold().split())
        spelt[cell] = "" if is_blank(cell) else plain
    return [spelt[cell] for cell in cells]


def _numbered(table: Table, column: str, names: dict[str, int]) -> np.ndarray:
    """Each label's number in `names`, which gains any new ones, or NaN for a blank."""
    labels = _labels(table.text(column))
    return np.array([names.setdefault(name, len(names)) if name else np.nan for name in labels])


def _numbers(table: Table, column: str) -> np.ndarray:
    values = table.numbers(column)
    if (huge := np.flatnonzero(np.abs(values) > LARGEST)).size:
        place = f'{table.name}, line {table.lines[huge[0]]}, column "{column}"'
        raise InputError(f"{place}: the value is beyond {LARGEST:g}")
    return values
