"""Agreement between reviewers, question by question."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Cell, Result
from reprodesk.common.words import count
from reprodesk.forecast.model import Model
from reprodesk.forecast.wording import span
from reprodesk.review.disagreement import comparable
from reprodesk.review.rubric import QUESTIONS, Answer, Question
from reprodesk.study.agreement.forecast import Shift, shifts
from reprodesk.study.agreement.ratings import Ratings
from reprodesk.study.agreement.statistics import Estimate, Level, alpha, kappa


@dataclass(frozen=True)
class Pair:
    reviewers: tuple[str, str]
    n: int
    percent: float
    kappa: Estimate


@dataclass(frozen=True)
class Agreement:
    question: Question
    level: Level
    n: int  # papers with two or more answers
    percent: float  # of a paper's pairs of answers that are equal, averaged over papers
    alpha: Estimate
    kappa: Estimate
    pairs: list[Pair]
    shift: float  # the mean change in the chance, over the n papers


@dataclass(frozen=True)
class Report:
    questions: list[Agreement]
    results: list[Result]

    def by_column(self) -> dict[str, dict[str, object]]:
        """What `reprodesk agreement --json` prints."""
        return {
            a.question.column: {
                "n": a.n,
                "percent": a.percent,
                "level": a.level,
                **dict(zip(("alpha", "alpha_low", "alpha_high"), a.alpha, strict=True)),
                **dict(zip(("kappa", "kappa_low", "kappa_high"), a.kappa, strict=True)),
                "forecast_shift": a.shift,
            }
            for a in self.questions
        }


def analyse(ratings: Ratings, model: Model, progress: Progress = silent) -> Report:
    """Questions that no two people answered on one paper are left out."""
    moved, found = shifts(model, [paper.answers for paper in ratings.papers]), []
    for done, (key, question) in enumerate(QUESTIONS.items()):
        progress(done, len(QUESTIONS), "Measuring agreement")
        given = (
            {who: comparable(key, a[key]) for who, a in paper.answers.items() if key in a}
            for paper in ratings.papers
        )
        if units := [unit for unit in given if len(unit) > 1]:
            shift = sum(s.by_question.get(key, 0) for s in moved) / len(units)
            found.append(_agreement(question, units, shift))
    if not found:
        return Report([], [])
    tables = _by_question(found, ratings), _by_pair(found, ratings), _moved(moved, ratings, model)
    return Report(found, list(tables))


def results(ratings: Ratings, model: Model, progress: Progress = silent) -> list[Result]:
    """For the window, which must not import this module to unpack a `Report`."""
    return analyse(ratings, model, progress).results


def nothing_to_compare(withheld: int) -> str:
    return f"No question has two people’s answers on one paper yet.{_withheld(withheld)}"


def _agreement(question: Question, units: list[dict[str, Answer]], shift: float) -> Agreement:
    ordered = question.kind == "ordered"
    level: Level = "ordinal" if ordered else "interval" if question.numeric else "nominal"
    by_pair = defaultdict(list)
    for unit in units:
        for one, other in combinations(sorted(unit), 2):
            by_pair[one, other].append((unit[one], unit[other]))
    pairs = [
        Pair(
            reviewers,
            len(answers),
            100 * fmean(a == b for a, b in answers),
            Estimate() if question.numeric else kappa(answers, question.values if ordered else ()),
        )
        for reviewers, answers in by_pair.items()
    ]
    values = [
        [question.values.index(str(v)) if ordered else v for v in unit.values()] for unit in units
    ]
    percent = 100 * fmean(fmean(a == b for a, b in combinations(unit, 2)) for unit in values)
    return Agreement(
        question, level, len(units), percent, alpha(values, level), _pooled(pairs), pairs, shift
    )


def _pooled(pairs: list[Pair]) -> Estimate:
    """Kappa is defined for two people. With more it is a mean, and the pairs have the intervals."""
    if len(pairs) == 1:
        return pairs[0].kappa
    known = [(pair.kappa.value, pair.n) for pair in pairs if pair.kappa.value is not None]
    return Estimate(sum(k * n for k, n in known) / sum(n for _, n in known) if known else None)


def _cells(estimate: Estimate) -> list[Cell]:
    value, low, high = estimate
    interval = "" if low is None else f"({low:.2f} to {high:.2f})"
    return [None if value is None else round(value, 2) + 0.0, interval]


def _withheld(papers: int) -> str:
    return f" {count(papers, 'paper')} left out until you submit." if papers else ""


def _by_question(found: list[Agreement], ratings: Ratings) -> Result:
    reading = (
        "From answers as first submitted, before any consensus. Alpha and kappa are 1 for perfect "
        "agreement and 0 for chance, and blank where nobody’s answer ever varies. Moves is how far "
        "the disagreement moves a paper’s forecast chance, in points on average."
    )
    if suggested := sum(paper.suggested for paper in ratings.papers):
        reading += f" {count(suggested, 'answer')} began as suggestions, which inflates agreement."
    return Result(
        key="agreement",
        title="Agreement by question",
        reading=reading + _withheld(ratings.withheld),
        columns=[
            *("Question", "Papers", "Percent", "Alpha", "Alpha, 95%", "Level"),
            *("Kappa", "Kappa, 95%", "Moves"),
        ],
        rows=[
            [
                *(a.question.label, a.n, round(a.percent), *_cells(a.alpha), a.level),
                *(*_cells(a.kappa), round(100 * a.shift, 1)),
            ]
            for a in found
        ],
    )


def _by_pair(found: list[Agreement], ratings: Ratings) -> Result:
    def both(pair: Pair) -> str:
        return " and ".join(sorted(ratings.names.get(id, "Someone") for id in pair.reviewers))

    return Result(
        key="agreement_by_pair",
        title="Agreement by pair",
        reading="Cohen’s kappa for each two reviewers, with linear weights for ordered levels. "
        "Counts and years have none; see their alpha.",
        columns=["Reviewers", "Question", "Papers", "Percent", "Kappa", "Kappa, 95%"],
        rows=sorted(
            (
                [both(pair), a.question.label, pair.n, round(pair.percent), *_cells(pair.kappa)]
                for a in found
                for pair in a.pairs
            ),
            key=lambda row: str(row[0]),
        ),
    )


def _moved(moved: list[Shift], ratings: Ratings, model: Model) -> Result:
    rows: list[list[Cell]] = []
    for shift, paper in sorted(zip(moved, ratings.papers, strict=True), key=lambda p: -p[0].size):
        chances = shift.by_reviewer.values()
        cause = max(shift.by_question, key=shift.by_question.__getitem__, default="")
        points = [round(100 * value) for value in (min(chances), max(chances), shift.size)]
        rows.append([paper.title, *points, QUESTIONS[cause].label if points[2] else ""])
    return Result(
        key="agreement_forecast",
        title="Effect on the forecast",
        reading=f"The chance of success within {span(model.horizon, model.unit)}, from each "
        "reviewer’s answers, with blanks filled from the others’. The choice of reviewer moves it "
        f"by {100 * fmean(s.size for s in moved):.1f} points on average.",
        columns=["Paper", "Lowest, %", "Highest, %", "Points apart", "Mostly from"],
        rows=rows,
    )
