"""The linear Cox model's results: coefficients, its assumption, and the repeat at the median."""

import numpy as np
import pandas as pd
from lifelines.statistics import proportional_hazard_test
from scipy.stats import rankdata

from reprodesk.common.results import Cell, Plot, Result
from reprodesk.common.words import count
from reprodesk.study.cohort import Cohort
from reprodesk.study.survival import cox
from reprodesk.study.survival.cox import LinearCox, term_label
from reprodesk.study.survival.incidence import Z95
from reprodesk.study.survival.published import published

_TRANSFORMS = ("km", "rank")
_PANELS = 6


def coefficients(cohort: Cohort, model: LinearCox, notes: list[str]) -> Result:
    """The first four columns are what `analysis.summary` reports."""
    estimates = model.estimates
    columns = ["Term", "Coefficient", "Robust SE", "p", "Hazard ratio"]
    rows = [
        [term, *cells(coef, se, p, np.exp(coef))] for term, coef, se, p in estimates.itertuples()
    ]
    reading = [
        "The paper’s Table 3. A positive coefficient means sooner: its hazard ratio multiplies the "
        "rate of success, and is no share of time saved. Bars are 95% intervals.",
        *notes,
    ]
    series = [_series("Ours", estimates)]
    if model.separated:
        reading.append(
            f"Perfect separation leaves no finite estimate for "
            f"{', '.join(map(term_label, model.separated))}: the successes all lie to one side, so "
            "the data show which way the effect runs but not its size."
        )
    if cohort.is_raffs:
        theirs = pd.DataFrame(published("cox"), ["coef", "ratio", "se"]).T.loc[estimates.index]
        columns += ["Published coefficient", "Published SE", "Published ratio"]
        for row, printed in zip(rows, theirs[["coef", "se", "ratio"]].to_numpy(), strict=True):
            row += cells(*printed)
        gaps = (estimates - theirs).abs().max()
        reading.append(
            f"Ours differ from the published by at most {gaps.coef:.3f} in a coefficient and "
            f"{gaps.se:.3f} in a standard error."
        )
        series.append(_series("Published", theirs))
    return Result(
        key="cox",
        title="Linear Cox model",
        reading=" ".join(reading),
        columns=columns,
        rows=rows,
        plot=_forest(estimates, series),
    )


def proportional_hazards(cohort: Cohort, model: LinearCox) -> list[Result]:
    terms = list(model.estimates.dropna().index)
    if not terms:
        return []
    residuals = model.fitter.compute_residuals(model.frame, "scaled_schoenfeld")
    with np.errstate(all="ignore"):  # successes that all share one time have no trend to test
        tests = proportional_hazard_test(
            model.fitter, model.frame, list(_TRANSFORMS), precomputed_residuals=residuals
        ).summary
    least = tests.p.groupby(level=0).min()[terms].sort_values(kind="stable")
    columns = ["Term", "KM statistic", "KM p", "Rank statistic", "Rank p"]
    rows = [
        [term, *cells(*tests.loc[term].loc[list(_TRANSFORMS), ["test_statistic", "p"]].values.flat)]
        for term in least.index
    ]
    reading = (
        "The paper’s Table 2. A small p suggests that a term’s effect changes with time, which the "
        f"model assumes it does not. Below 0.05 under either transform of time: "
        f"{(least < 0.05).sum()} of {count(len(terms), 'term')}; chance alone would give about "
        f"{0.05 * len(terms):.1f} under each."
    )
    shown = list(least.index[:_PANELS])
    if cohort.is_raffs:
        theirs = published("proportional")
        columns += ["Published KM", "Published p (KM)", "Published rank", "Published p (rank)"]
        for term, row in zip(least.index, rows, strict=True):
            row += [*theirs[term]["km"], *theirs[term]["rank"]] if term in theirs else [None] * 4
        reading += f" The paper reports {len(theirs)}."
        shown = list(dict.fromkeys([*theirs, *shown]))[:_PANELS]
    panels = {term_label(term): (residuals[term] / model.scale[term]).tolist() for term in shown}
    order = rankdata(model.frame.time[residuals.index]).tolist()
    return [
        Result(
            key="proportional-hazards",
            title="Proportional-hazards tests",
            reading=reading,
            columns=columns,
            rows=rows,
        ),
        Result(
            key="schoenfeld",
            title="Schoenfeld residuals",
            reading="The terms most in doubt, with a dot for each success and a running mean. A "
            "level line fits the model; a slope means that the effect grows or fades with time.",
            columns=["Rank of time", *panels],
            rows=list(zip(order, *panels.values(), strict=True)),
            plot=Plot(
                "reprodesk.study.plots:residuals", {"order": order, "panels": panels}, (9, 4.4)
            ),
        ),
    ]


def at_the_median(cohort: Cohort, model: LinearCox) -> Result:
    main = model.estimates
    repeat = cox.fit(cohort.sample("median"), list(main.index)).estimates
    flipped = (main.coef * repeat.coef < 0).sum()
    crossed = ((main.p - 0.05) * (repeat.p - 0.05) < 0).sum()
    return Result(
        key="cox-median",
        title="Repeat at the median: Cox",
        reading=f"The same model with every failure censored at the median success, "
        f"{np.median(cohort.success_times):,.1f} {cohort.unit}. Of {count(len(main), 'term')}, "
        f"{flipped} change sign and {crossed} cross p = 0.05. Trust least what moves most.",
        columns=["Term", "Coefficient", "p", "Coefficient at the median", "p at the median"],
        rows=[
            [term, *cells(main.coef[term], main.p[term], repeat.coef[term], repeat.p[term])]
            for term in main.index
        ],
        plot=_forest(main, [_series("Main analysis", main), _series("At the median", repeat)]),
    )


def cells(*numbers: float | None) -> list[Cell]:
    return [None if number is None or np.isnan(number) else float(number) for number in numbers]


def _series(name: str, estimates: pd.DataFrame) -> dict[str, object]:
    reach = (Z95 * estimates.se).tolist()
    return {"name": name, "middle": estimates.coef.tolist(), "below": reach, "above": reach}


def _forest(estimates: pd.DataFrame, series: list[dict[str, object]]) -> Plot:
    data = {
        "names": list(map(term_label, estimates.index)),
        "series": series,
        "label": "Log hazard ratio (later ← → sooner)",
    }
    return Plot("reprodesk.study.plots:forest", dict(data), (10 if len(estimates) > 18 else 7, 4.2))
