"""The anonymous study table, in Raff's columns, and its codebook."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from reprodesk.common.results import Cell
from reprodesk.exchange.importing.targets import (
    DERIVED_HEADINGS,
    EXTRA_HEADINGS,
    FIGURES,
    TOTAL_FIGURES,
)
from reprodesk.review.attempt import KINDS, Attempt
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.past_attempt import PAST_STATES, PastAttempt
from reprodesk.review.rating import Rating
from reprodesk.review.rubric import QUESTIONS, Answer, Question
from reprodesk.workspace.incoming import Outcome

Row = dict[str, Cell]

_RAFF_ORDER = (
    "year venue_type venue topic year_attempted code_available authors_reply rigor authors pages "
    "references equations proofs has_appendix intimidating readability difficulty pseudo_code "
    "public_data tables plots other_figures concept_figures toy_problem exact_compute "
    "hyperparameters compute_needed"
)
_HINDSIGHT = {
    key: EXTRA_HEADINGS[f"hindsight.{key}"] for key, q in QUESTIONS.items() if q.hindsight
}
_REPRODUCED = {"reproduced": "Yes", "in_progress": "In progress"}
CODEBOOK_COLUMNS = ("Column", "Values", "Meaning")


def _described(question: Question) -> tuple[str, str]:
    levels = [f"{level.value}: {level.help}" for level in question.choices if level.help]
    kind = {"count": "A whole number", "year": "A year"}.get(question.kind, "Text")
    when = "" if question.afterwards else "As answered when the attempt began, if there was one."
    return "; ".join(question.values) or kind, " ".join([question.help, *levels, when]).strip()


def _codebook() -> Iterator[tuple[str, str, str]]:
    yield (
        "Time to Implement",
        "Calendar days",
        "From the start of an independent reimplementation to its end, or to the export if it is "
        "in progress. These are not hours of work. Blank for a rerun, and where it is not known.",
    )
    yield (
        "Reproduced",
        "Yes; No; In progress",
        "No stands for every other way of ending, which State tells apart. Blank for a rerun, so "
        "that it is never pooled with reimplementations, and for a paper with no attempt.",
    )
    for key in dict.fromkeys([*_RAFF_ORDER.split(), *QUESTIONS]):
        if key == FIGURES[0]:
            yield TOTAL_FIGURES, "A whole number", "The sum of the next four, if all are answered."
        yield QUESTIONS[key].column, *_described(QUESTIONS[key])
    for heading, counted in DERIVED_HEADINGS.items():
        yield heading, "A number", f"{counted}, divided by Pages."
    yield "State", "; ".join(PAST_STATES.values()), "How the attempt stands or ended."
    yield "Kind", "; ".join(KINDS.values()), "Raff’s attempts are all of the first kind."
    yield "Time to Rerun", "Calendar days", "As Time to Implement, for a rerun."
    yield "Saw Authors Code", "Yes; No", "Whether it was seen by the attempt’s end. Raff’s: No."
    yield "Hands-on Hours", "Hours", "Logged on the attempt, without compute or waiting."
    for key, heading in _HINDSIGHT.items():
        meaning = "As answered after the attempt, which is how Raff rated it."
        yield heading, "; ".join(QUESTIONS[key].values), meaning


CODEBOOK = list(_codebook())
COLUMNS = [column for column, _, _ in CODEBOOK]


def rows(dossiers: Iterable[Dossier], today: date) -> list[Sequence[Cell]]:
    """A row for each attempt, or for a rated paper that has none. Their order tells nothing."""
    found = ([row.get(c) for c in COLUMNS] for d in dossiers for row in _rows(d, today))
    return sorted(found, key=repr)


def _rows(dossier: Dossier, today: date) -> Iterator[Row]:
    def rating_of(*reviewers: str) -> Rating:
        own = (dossier.ratings.get(dossier.person(reviewer)) for reviewer in reviewers)
        return next(filter(None, own), dossier.ratings.get(dossier.rated_by, dossier.rating))

    agreed = dossier.consensus.answers
    for attempt in dossier.attempts:
        frozen, rating = dossier.frozen(attempt), rating_of(attempt.reviewer, *attempt.members)
        now = dossier.answers | rating.answers | agreed
        later = {key: answer for key, answer in now.items() if QUESTIONS[key].afterwards}
        answers = (frozen.answers if frozen else {}) | later
        outcome = Outcome(attempt.kind, attempt.state, attempt.days(today))
        yield (
            _answers(answers | {"year_attempted": attempt.started.year}, rating.hindsight)
            | _outcome(outcome)
            | _conduct(dossier, attempt)
        )
    past = dossier.all(PastAttempt)
    # Reviewers who each typed in the paper's one outcome have not made an attempt each.
    for outcome, reviewer in {
        Outcome(p.kind, p.state, p.days): p.reviewer for p in past[::-1]
    }.items():
        rating = rating_of(reviewer)
        yield _answers(rating.answers | agreed, rating.hindsight) | _outcome(outcome)
    if dossier.answers and not dossier.attempts and not past:
        yield _answers(dossier.answers, rating_of().hindsight)


def _answers(answers: Mapping[str, Answer], hindsight: Mapping[str, Answer]) -> Row:
    row: Row = {QUESTIONS[key].column: answer for key, answer in answers.items()}
    if all(key in answers for key in FIGURES):
        row[TOTAL_FIGURES] = sum(int(answers[key]) for key in FIGURES)
    for heading, counted in DERIVED_HEADINGS.items():
        if isinstance(number := row.get(counted), int) and "pages" in answers:
            row[heading] = round(number / int(answers["pages"]), 9)
    return row | {heading: hindsight.get(key) for key, heading in _HINDSIGHT.items()}


def _outcome(outcome: Outcome) -> Row:
    kind, state, days = outcome
    row: Row = {"State": PAST_STATES[state], "Kind": KINDS[kind]}
    days = int(days) if days is not None and days == int(days) else days
    if kind == "rerun":
        return row | {"Time to Rerun": days}
    return row | {"Time to Implement": days, "Reproduced": _REPRODUCED.get(state, "No")}


def _conduct(dossier: Dossier, attempt: Attempt) -> Row:
    seen = attempt.code_seen is not None and attempt.code_seen <= (attempt.ended or date.max)
    seconds = totals(i for i in dossier.all(Interval) if i.attempt == attempt.id).hands_on
    return {
        "Saw Authors Code": "Yes" if seen or attempt.kind == "rerun" else "No",
        "Hands-on Hours": round(seconds / 3600, 2) if seconds else None,
    }
