"""The whole study, in two stages so that the quick results can be shown first."""

from collections.abc import Callable, Sequence
from typing import Any

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.review.rubric import QUESTIONS
from reprodesk.study.cohort import Cohort
from reprodesk.study.survival import associations, boosted, cox, curves, incidence, linear


def run(
    cohort: Cohort,
    by: Sequence[str] = ("readability",),
    *,
    trials: int = 0,
    seed: int = 0,
    progress: Progress = silent,
) -> list[Result]:
    """Every result that the data support, and an explanation in place of those they do not."""
    return classical(cohort, by) + boosting(cohort, trials=trials, seed=seed, progress=progress)


def classical(cohort: Cohort, by: Sequence[str] = ("readability",)) -> list[Result]:
    results = [incidence.flow(cohort)]
    if len(cohort) == 1:
        return [*results, _refusal("One attempt gives nothing to compare it with. Add more.")]
    if not cohort.success.any():
        why = "No attempt has succeeded, so there is no time to reproduce to analyse yet."
        return [*results, _refusal(why)]
    results.append(incidence.observed(cohort))
    if len(cohort.success_times):
        results += [incidence.distribution(cohort), *curves_by(cohort, by)]
    return results + _or_why_not("models", "Why there are no models", lambda: _linear(cohort))


def curves_by(cohort: Cohort, keys: Sequence[str]) -> list[Result]:
    if not any(cohort.answers):
        return []
    sample = cohort.sample()
    return [curves.by_answer(sample, key) for key in QUESTIONS if key in keys]


def boosting(
    cohort: Cohort, *, trials: int = 0, seed: int = 0, progress: Progress = silent
) -> list[Result]:
    """Empty where no model can be fitted, which `classical` has explained."""
    sample = cohort.sample()
    try:
        cox.choose_terms(sample)
    except NotEnoughData:
        return []

    def results() -> list[Result]:
        from reprodesk.study.survival.explanations import beeswarm, dependence, explain

        scores, settings = boosted.compare(sample, trials=trials, seed=seed, progress=progress)
        main = explain(sample, settings, seed)
        repeat = explain(cohort.sample("median"), settings, seed)
        lead = "The same trees refitted with every failure censored at the median success."
        return [
            scores,
            beeswarm(main, "beeswarm", "What moves the score", "The paper’s Figure 3."),
            *dependence(main),
            beeswarm(repeat, "beeswarm-median", "Repeat at the median: SHAP", lead),
        ]

    return _or_why_not("boosted", "Boosted model", results)


def summary(cohort: Cohort, results: Sequence[Result]) -> dict[str, Any]:
    """What `reprodesk study --json` prints."""
    rows = {result.key: result.rows for result in results}
    figures = ("median", "final", "median_if_nobody_gave_up")
    observed = dict(zip(figures, (row[1] for row in rows.get("incidence", ())), strict=False))
    return {
        "attempts": len(cohort),
        "unit": cohort.unit,
        "censoring": cohort.rule,
        "incidence": dict.fromkeys(figures) | observed,
        "cox": {row[0]: {"coef": row[1], "se": row[2], "p": row[3]} for row in rows.get("cox", ())},
        "results": {
            r.key: {"title": r.title, "reading": r.reading, "columns": r.columns, "rows": r.rows}
            for r in results
        },
    }


def _linear(cohort: Cohort) -> list[Result]:
    sample = cohort.sample()
    terms = cox.choose_terms(sample)
    model = cox.fit(sample, terms.kept)
    return [
        associations.table(sample, model),
        linear.coefficients(cohort, model, terms.notes),
        *linear.proportional_hazards(cohort, model),
        *_or_why_not(
            "cox-median", "Repeat at the median", lambda: [linear.at_the_median(cohort, model)]
        ),
    ]


def _or_why_not(key: str, title: str, work: Callable[[], list[Result]]) -> list[Result]:
    try:
        return work()
    except NotEnoughData as error:
        return [Result(key=key, title=title, reading=str(error))]


def _refusal(why: str) -> Result:
    return Result(key="models", title="Nothing to analyse yet", reading=why)
