"""How much of a gap between methods is owed to the random seed."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.results import Plot, Result, brief
from reprodesk.robustness.analysis import Analysis, p_value, quoted, sentences
from reprodesk.robustness.fits.estimate import ALPHA, Estimate, add_holm, plain

MOST_METHODS = 30
_RUNS_DRAWN = 2000


def compare_seeds(runs: Mapping[str, Sequence[float]], higher_is_better: bool = True) -> Analysis:
    """Each method's scores, one per seed. Differences are positive where the first is better.

    Runs are not paired by seed, since one number seeds two methods' draws differently.
    """
    if len(runs) > MOST_METHODS:
        raise InputError(f"there are {len(runs):,} methods, and the limit is {MOST_METHODS}")
    scores = {name: np.array([s for s in each if math.isfinite(s)]) for name, each in runs.items()}
    if empty := [name for name, each in scores.items() if not len(each)]:
        raise NotEnoughData(f"{quoted(empty[0])} has no run with a score")
    if max(map(len, scores.values()), default=0) < 2:
        raise NotEnoughData("seeds can be compared only if a method has two runs or more")
    sign = 1 if higher_is_better else -1
    ranked = sorted(scores, key=lambda name: -sign * scores[name].mean())
    methods = [_describe(name, scores[name], len(runs[name])) for name in ranked]
    pairs = [
        {"better": one, "worse": other, **_difference(sign * scores[one], sign * scores[other])}
        for one, other in combinations(ranked, 2)
    ]
    add_holm(pairs)

    widest = max(methods, key=lambda method: method["most"] - method["least"])
    unscored = sum(method["unscored"] for method in methods)
    drawn = {name: np.random.default_rng(0).permutation(scores[name]) for name in ranked}
    spread = Result(
        key="seeds",
        title="Scores over seeds",
        reading=sentences(
            _verdict(pairs[0], len(pairs)) if pairs else "",
            f"Seeds alone put {brief(widest['most'] - widest['least'])} between the best and worst "
            f"runs of {quoted(widest['method'])}.",
            f"Runs with no score ({unscored:,}) are left out, which flatters a method if they "
            "crashed or diverged." * bool(unscored),
        ),
        columns=("Method", "Runs", "Mean", "95% from", "95% to", "SD", "Median", "Least", "Most"),
        rows=[list(method.values())[:-1] for method in methods],
        plot=Plot(
            "reprodesk.robustness.plots:runs",
            {
                "methods": [
                    (m["method"], drawn[m["method"]][:_RUNS_DRAWN].tolist(), m["mean"])
                    for m in methods
                ],
                "axis": f"Score ({'higher' if higher_is_better else 'lower'} is better)",
            },
            (7.5, 1.6 + min(0.7, 6 / len(methods)) * len(methods)),
        ),
    )
    gaps = Result(
        key="seeds-differences",
        title="Differences, and what picking seeds could show",
        reading="A positive gap favours the better method. The interval is Welch’s, and Holm’s "
        "correction allows for the number of pairs. The picked gaps set the best run of one "
        "method against the worst of the other. Reversals are the share of single-run "
        "comparisons that the worse method wins.",
        columns=(
            *("Better", "Worse", "Gap", "95% from", "95% to", "p", "Corrected p"),
            *("Least picked", "Most picked", "Reversals"),
        ),
        rows=[list(pair.values()) for pair in pairs],
    )
    return Analysis({"methods": methods, "differences": pairs}, [spread, gaps][: 1 + bool(pairs)])


def _describe(name: str, scores: np.ndarray, listed: int) -> dict[str, Any]:
    sd = float(scores.std(ddof=1)) if len(scores) > 1 else math.nan
    low, high = Estimate(float(scores.mean()), sd / len(scores) ** 0.5, len(scores) - 1).interval
    return {
        "method": name,
        "runs": len(scores),
        "mean": float(scores.mean()),
        "low": plain(low),
        "high": plain(high),
        "sd": plain(sd),
        "median": float(np.median(scores)),
        "least": float(scores.min()),
        "most": float(scores.max()),
        "unscored": listed - len(scores),
    }


def _difference(one: np.ndarray, other: np.ndarray) -> dict[str, Any]:
    """Both are signed so that higher is better."""
    gap = Estimate(float(one.mean() - other.mean()))
    if min(len(one), len(other)) > 1 and max(np.ptp(one), np.ptp(other)) > 0:
        errors = np.array([each.var(ddof=1) / len(each) for each in (one, other)])
        df = 1 / ((errors / errors.sum()) ** 2 / (len(one) - 1, len(other) - 1)).sum()
        gap = Estimate(gap.value, float(errors.sum() ** 0.5), float(df))
    return {
        **dict(zip(("difference", "low", "high", "p"), gap.cells(), strict=True)),
        "p_adjusted": None,
        "least_picked": float(one.min() - other.max()),
        "most_picked": float(one.max() - other.min()),
        "reversals": float(np.searchsorted(np.sort(one), other).mean() / len(one)),
    }


def _verdict(pair: Mapping[str, Any], pairs: int) -> str:
    better, worse = quoted(pair["better"]), quoted(pair["worse"])
    lead = f"On average {better} leads {worse} by {brief(pair['difference'])}"
    if pair["p"] is None:
        lead += "; an interval needs two runs of each, and some spread."
    else:
        real = pair["p_adjusted"] < ALPHA
        doubt = "is more than seeds explain" if real else "seeds could explain"
        lead += (
            f" (95% interval {brief(pair['low'])} to {brief(pair['high'])}, "
            f"{p_value(pair['p_adjusted'])}{' after correction' * (pairs > 1)}), which {doubt}."
        )
    least = pair["least_picked"]
    other_way = f"or {worse} ahead by {brief(-least)}" if least < 0 else "and never behind"
    most = brief(pair["most_picked"])
    return f"{lead} Picking seeds could have shown it ahead by {most}, {other_way}."
