"""What a set of specifications shows: their curve, and the choice that moves it most."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from reprodesk.common.errors import InputError
from reprodesk.common.results import Plot, Result, brief
from reprodesk.common.words import count
from reprodesk.robustness.analysis import Analysis, quoted, sentences
from reprodesk.robustness.fits.estimate import HEADINGS, Estimate, plain

MOST_SPECIFICATIONS = 20_000
#: The options of a choice that the plot shows in one row, marked where it is in.
OUT, IN = "out", "in"


@dataclass(frozen=True)
class Specification:
    choices: dict[str, str]
    estimate: Estimate


@dataclass(frozen=True)
class Influence:
    choice: str
    shift: float  # the mean range of the estimate as this choice alone changes
    medians: dict[str, float]  # by option


def check_size(specifications: int, advice: str) -> None:
    if specifications > MOST_SPECIFICATIONS:
        size = f"{specifications:,}" if specifications < 10**12 else "over a trillion"
        raise InputError(
            f"that makes {size} specifications, and the limit is {MOST_SPECIFICATIONS:,}; {advice}"
        )


def influences(specifications: Sequence[Specification]) -> list[Influence]:
    """The largest first. Only specifications that differ in one choice alone are compared, so
    failed fits and impossible combinations do not pass for the effect of a choice."""
    fitted = [(tuple(s.choices.values()), s.estimate.value) for s in _fitted(specifications)]
    found = []
    for at, choice in enumerate(specifications[0].choices):
        matched, by_option = defaultdict(list), defaultdict(list)
        for options, value in fitted:
            matched[options[:at] + options[at + 1 :]].append(value)
            by_option[options[at]].append(value)
        if ranges := [max(values) - min(values) for values in matched.values() if len(values) > 1]:
            medians = {option: median(values) for option, values in by_option.items()}
            found.append(Influence(choice, fmean(ranges), medians))
    return sorted(found, key=lambda influence: -influence.shift)


def summarise(
    specifications: Sequence[Specification],
    *,
    key: str,
    subject: str,
    axis: str,
    note: str,
    signed: bool = True,
) -> Analysis:
    """`signed` is for an effect, which is tested against zero; a chance is not."""
    moved = influences(specifications)
    signs = Counter(s.estimate.sign for s in _fitted(specifications) if s.estimate.se > 0)
    failed = len(specifications) - len(_fitted(specifications))
    most = (
        f"The choice that moves the estimate most is {quoted(moved[0].choice)}, by "
        f"{brief(moved[0].shift)} on average."
        if moved
        else ""
    )
    figures: dict[str, Any] = {
        "specifications": [{"choices": s.choices, **s.estimate.figures()} for s in specifications],
        "failed": failed,
        "influence": [{"choice": i.choice, "shift": i.shift, "medians": i.medians} for i in moved],
    }
    if signed:
        figures |= {"significantly_negative": signs[-1], "significantly_positive": signs[1]}
    ordered = sorted(specifications, key=lambda s: (bool(s.estimate.problem), s.estimate.value))
    options = _options(specifications)
    curve = Result(
        key=f"{key}-curve",
        title=f"Specification curve: {subject}",
        reading=sentences(_extent(specifications), _verdicts(signs), most, note),
        plot=_plot(ordered, options, axis, signed),
    )
    choices = Result(
        key=f"{key}-choices",
        title=f"Which choice matters: {subject}",
        reading="The shift is the range of the estimate when that choice alone changes, averaged "
        "over all settings of the others.",
        columns=("Choice", "Shift", "Median estimate by option"),
        rows=[
            (i.choice, i.shift, "; ".join(f"{o}: {brief(value)}" for o, value in i.medians.items()))
            for i in moved
        ],
    )
    shown = len(HEADINGS) if signed else 1
    every = Result(
        key=f"{key}-specifications",
        title=f"Every specification: {subject}",
        reading=f"{axis}, in the order of the curve. Failed fits come last, with the reason.",
        columns=(*HEADINGS[:shown], *options, "Fit"),
        rows=[
            (*s.estimate.cells()[:shown], *(s.choices[c] for c in options), s.estimate.status)
            for s in ordered
        ],
    )
    return Analysis(figures, [curve, choices, every] if moved else [curve, every])


def _fitted(specifications: Sequence[Specification]) -> list[Specification]:
    return [s for s in specifications if not s.estimate.problem]


def _options(specifications: Sequence[Specification]) -> dict[str, list[str]]:
    return {
        choice: list(dict.fromkeys(s.choices[choice] for s in specifications))
        for choice in specifications[0].choices
    }


def _extent(specifications: Sequence[Specification]) -> str:
    values = [s.estimate.value for s in _fitted(specifications)]
    problems = Counter(s.estimate.problem for s in specifications if s.estimate.problem)
    extent = failures = ""
    if len(values) > 1:
        extent = (
            f"Over {count(len(values), 'specification')} the estimate runs from "
            f"{brief(min(values))} to {brief(max(values))}, with a median of "
            f"{brief(median(values))}."
        )
    elif values:
        extent = f"One specification was fitted, and its estimate is {brief(values[0])}."
    if problems:
        because = "because" if len(problems) == 1 else "most often because"
        failures = (
            f"{count(problems.total(), 'fit')} failed, {because} {problems.most_common(1)[0][0]}."
        )
    return sentences(extent, failures)


def _verdicts(signs: Counter[int]) -> str:
    if not signs:
        return ""
    tally = (
        f"Of the {signs.total():,} with a test, at the 5% level: {signs[1]:,} positive, "
        f"{signs[-1]:,} negative and {signs[0]:,} not significant."
    )
    return sentences(tally, "The sign depends on the analysis." if signs[1] and signs[-1] else "")


def _plot(
    ordered: Sequence[Specification], options: dict[str, list[str]], axis: str, signed: bool
) -> Plot:
    marks = []
    for choice, offered in options.items():
        for option in [IN] if offered == [OUT, IN] else offered if len(offered) > 1 else []:
            at = [i for i, s in enumerate(ordered) if s.choices[choice] == option]
            marks.append((choice, "" if offered == [OUT, IN] else option, at))
    data: dict[str, object] = {
        "values": [plain(s.estimate.value) for s in ordered],
        "intervals": [s.estimate.interval for s in ordered],
        "marks": marks,
        "axis": axis,
        "signed": signed,
    }
    inches = 7.5 if len(marks) < 12 else 9.5, 3.0 + 0.15 * len(marks)
    return Plot("reprodesk.robustness.plots:curve", data, inches)
