"""Draws the ROC, calibration and decision curves."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reprodesk.common.palette import Palette


def roc(figure: Figure, palette: Palette, false: list[float], true: list[float]) -> None:
    axes = figure.subplots()
    axes.plot((0, 1), (0, 1), ":", color=palette.muted, label="Chance")
    axes.plot(false, true, label="The model")
    axes.set(xlabel="False positive rate", ylabel="True positive rate (recall)", aspect=1)
    axes.legend(loc="lower right")


def agreement(figure: Figure, palette: Palette, truth: list[float], predicted: list[float]) -> None:
    axes = figure.subplots()
    axes.plot(truth, predicted, ".", alpha=0.6)
    axes.axline((truth[0], truth[0]), slope=1, linestyle=":", color=palette.muted)
    axes.set(xlabel="True value", ylabel="Predicted value")


def calibration(
    figure: Figure, palette: Palette, bins: list[tuple[float, float, int, float, float]]
) -> None:
    curve, histogram = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    starts, ends, cases, scores, shares = zip(*bins, strict=True)
    curve.plot((0, 1), (0, 1), ":", color=palette.muted, label="Perfect calibration")
    curve.plot(scores, shares, "o-", label="The model")
    curve.set_ylabel("Share positive")
    curve.legend(loc="upper left")
    histogram.bar(starts, cases, ends[0] - starts[0], align="edge", edgecolor=palette.surface)
    histogram.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    histogram.set(xlabel="Score", ylabel="Cases")


def decision(
    figure: Figure,
    palette: Palette,
    thresholds: list[float],
    costs: list[float],
    none: float,
    best: tuple[float, float] | None,
) -> None:
    axes = figure.subplots()
    axes.step(thresholds, costs, where="post", label="The model")
    axes.axhline(none, linestyle=":", color=palette.muted, label="Act on none")
    axes.axhline(costs[-1], linestyle="--", color=palette.muted, label="Act on all")
    if best:
        axes.plot(*best, "D", color=palette.later, label=f"Best: {best[0]:.3g}")
    axes.set(xlabel="Threshold", ylabel="Mean cost of a case")
    figure.legend(loc="outside upper center", ncols=4)
