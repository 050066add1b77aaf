"""MLI-2, 3 and 6 computed from predictions, as results to attach to their checklist items."""

import numpy as np

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count
from reprodesk.study.metrics.measures import (
    Costs,
    Measures,
    Sweep,
    brier,
    calibration,
    classification,
    multiclass,
    regression,
)

_PLOTS = "reprodesk.study.metrics.plots"
_POINTS = 1000  # more than a plot can show


def check_scores(
    truth: np.ndarray,
    scores: np.ndarray,
    *,
    threshold: float | None = None,
    costs: Costs | None = None,
    about: str = "",
) -> list[Result]:
    """For two classes. Probabilities are cut at 0.5 unless told. `about` names the data."""
    if truth.all() or not truth.any():
        raise NotEnoughData("The true labels need both positive and negative cases")
    sweep, chances = Sweep.of(truth, scores), bool(scores.min() >= 0 and scores.max() <= 1)
    threshold = 0.5 if threshold is None and chances else threshold
    measures: Measures = {"AUC": sweep.auc}
    reading = f"{count(len(truth), 'case')}, {int(truth.sum()):,} of them positive. "
    if threshold is None:
        reading += "The scores are not probabilities, so the other measures need a threshold."
    else:
        measures = classification(truth, scores >= threshold) | measures
        reading += f"A score of {threshold:g} or more counts as positive."
    if (sweep.auc or 0) < 0.5:
        reading += " The AUC is below 0.5: the scores may be for the other class."
    if chances:
        measures["Brier score"] = brier(truth, scores)
    kept = _thinned(len(sweep.thresholds))
    rates: dict[str, object] = {
        "false": (sweep.false_positives[kept] / sweep.false_positives[-1]).tolist(),
        "true": (sweep.true_positives[kept] / sweep.true_positives[-1]).tolist(),
    }
    roc = Plot(f"{_PLOTS}:roc", rates, (4.2, 3.6))
    results = [_measures(measures, f"{about}{reading}", roc), _calibration(truth, scores, chances)]
    return [*results, _decision(sweep, costs, chances)] if costs else results


def check_classes(truth: np.ndarray, predicted: np.ndarray, about: str = "") -> list[Result]:
    """For predicted classes, numbered from 0."""
    classes = count(len(np.union1d(truth, predicted)), "class", "classes")
    reading = f"{about}{count(len(truth), 'case')} in {classes}. Each class weighs the same."
    return [_measures(multiclass(truth, predicted), reading, None)]


def check_values(truth: np.ndarray, predicted: np.ndarray, about: str = "") -> list[Result]:
    """For a regression."""
    kept = _thinned(len(truth))
    shown = f" The plot shows {len(kept):,} of them." if len(kept) < len(truth) else ""
    data: dict[str, object] = {"truth": truth[kept].tolist(), "predicted": predicted[kept].tolist()}
    reading = f"{about}{count(len(truth), 'case')}. The correlation is Pearson’s.{shown}"
    plot = Plot(f"{_PLOTS}:agreement", data, (4.2, 3.6))
    return [_measures(regression(truth, predicted), reading, plot)]


def _measures(measures: Measures, reading: str, plot: Plot | None) -> Result:
    return Result(
        key="measures",
        title="Statistical evaluation (MLI-2)",
        reading=reading,
        columns=("Measure", "Value"),
        rows=list(measures.items()),
        plot=plot,
    )


def _calibration(truth: np.ndarray, scores: np.ndarray, chances: bool) -> Result:
    title = "Calibration (MLI-3)"
    if not chances:
        span = f"{scores.min():.3g} to {scores.max():.3g}"
        reading = f"Calibration needs probabilities, and these scores run from {span}."
        return Result(key="calibration", title=title, reading=reading)
    bins, rate = calibration(truth, scores), float(truth.mean())
    return Result(
        key="calibration",
        title=title,
        reading=(
            f"The Brier score is {brier(truth, scores):.4f}; always predicting the share "
            f"of positives gives {rate * (1 - rate):.4f}, and lower is better. "
            "Well-calibrated scores lie on the diagonal."
        ),
        columns=("From", "To", "Cases", "Mean score", "Share positive"),
        rows=bins,
        plot=Plot(f"{_PLOTS}:calibration", {"bins": bins}, (4.6, 4.4)),
    )


def _decision(sweep: Sweep, costs: Costs, chances: bool) -> Result:
    curve = sweep.costs(costs)
    # Of thresholds that cost the same, the highest acts on the fewest cases.
    best = int(np.argmax(curve <= curve.min() + 1e-12 * np.abs(curve).max()))

    def row(name: str, at: int) -> list[Cell]:
        acted = int(sweep.true_positives[at] + sweep.false_positives[at])
        return [name, float(sweep.thresholds[at]) if at else None, acted, float(curve[at])]

    rows = [row("Best threshold", best), row("Act on none", 0), row("Act on all", len(curve) - 1)]
    advice = (
        f"The best threshold is {sweep.thresholds[best]:.4g}" if best else "Acting on none is best"
    )
    reading = (
        f"A true positive costs {costs.true_positive:g}, a false positive {costs.false_positive:g}"
        f", a true negative {costs.true_negative:g} and a false negative {costs.false_negative:g}. "
        f"{advice}, at {curve[best]:.4g} a case. It is chosen on these cases, so expect a higher "
        "cost on new ones."
    )
    if chances:
        at = int(np.sum(sweep.thresholds >= costs.threshold)) - 1
        rows.append(row("From the costs alone", at))
        rows[-1][1] = costs.threshold
        reading += f" For perfectly calibrated scores it would be {costs.threshold:.3g}."
    kept = np.union1d(_thinned(len(curve)), [best])[1:]
    data = {
        "thresholds": sweep.thresholds[kept].tolist(),
        "costs": curve[kept].tolist(),
        "none": float(curve[0]),
        "best": (float(sweep.thresholds[best]), float(curve[best])) if best else None,
    }
    return Result(
        key="decision",
        title="Decision curve (MLI-6)",
        reading=reading,
        columns=("Policy", "Threshold", "Cases acted on", "Mean cost"),
        rows=rows,
        plot=Plot(f"{_PLOTS}:decision", data, (6.0, 3.4)),
    )


def _thinned(size: int) -> np.ndarray:
    return np.unique(np.linspace(0, size - 1, min(size, _POINTS)).round().astype(int))
