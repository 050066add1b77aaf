"""The sections about an attempt: claims, obstacles, set-up, contact and effort."""

from collections.abc import Sequence

from reprodesk.common.words import day_name, duration
from reprodesk.exchange.report.context import Context
from reprodesk.exchange.report.document import Bullets, Document, sentence
from reprodesk.exchange.report.summary import attempt_line, outcome_line
from reprodesk.review import obstacle
from reprodesk.review.attempt import STATES
from reprodesk.review.claim import Claim
from reprodesk.review.comparison import DEFAULT_TOLERANCE
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import ACTIVITIES, UNATTENDED, Interval
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import REPLIES, Contact, Deviation, Obstacle
from reprodesk.study.claim_results import GAP_READING, NUMERIC, claims_grid, gap_plots, grid_key


def add_attempts(document: Document, dossier: Dossier, context: Context) -> None:
    several = len(dossier.attempts) > 1
    for number, attempt in enumerate(dossier.attempts, 1):
        logbook = Logbook(dossier, attempt)
        if several:
            document.heading(f"Attempt {number}")
            document.say(f"{attempt_line(logbook, context)} {outcome_line(logbook)}")
        document.depth += several
        _add_setup(document, logbook)
        _add_claims(document, logbook)
        _add_obstacles(document, logbook)
        _add_contacts(document, logbook)
        document.depth -= several


def add_effort(document: Document, dossier: Dossier) -> None:
    intervals, attempts = dossier.all(Interval), dossier.attempts
    if not intervals:
        return
    names = {a.id: f"Attempt {n}" if attempts[1:] else "Attempt" for n, a in enumerate(attempts, 1)}
    groups: dict[str, list[Interval]] = {name: [] for name in names.values()}
    for interval in intervals:
        other = "Outside attempts" if attempts else "Time"
        groups.setdefault(names.get(interval.attempt, other), []).append(interval)

    def row(title: str, activities: Sequence[str]) -> list[str]:
        sums = (
            sum(i.seconds for i in group if i.activity in activities) for group in groups.values()
        )
        return [title, *(duration(seconds) if seconds else "" for seconds in sums)]

    hands_on = [key for key in ACTIVITIES if key not in UNATTENDED]
    rows = [row(ACTIVITIES[key], [key]) for key in hands_on]
    rows += [row("All hands-on work", hands_on), row("Unattended compute", ["running"])]
    rows.append(row(ACTIVITIES["waiting"], ["waiting"]))
    columns = list(groups) if sum(map(bool, groups.values())) > 1 or attempts[1:] else []
    columns = columns or ["Time"] * len(groups)
    document.heading("Effort")
    caption = "Time logged. Hands-on work, compute and waiting are never added together."
    document.table(["Activity", *columns], [r for r in rows if any(r[1:])], caption, columns)


def _add_setup(document: Document, logbook: Logbook) -> None:
    environment, deviations = logbook.environment, logbook.all(Deviation)
    if not (environment.hardware or environment.software or deviations):
        return
    document.heading("Set-up")
    document.prose(sentence(environment.hardware), lead="Hardware.")
    document.prose(sentence(environment.software), lead="Software.")
    rows = [(deviation.description, deviation.reason) for deviation in deviations]
    document.table(("What we did differently", "Why"), rows, "Deviations from the paper.")


def _add_claims(document: Document, logbook: Logbook) -> None:
    comparisons, suggestion = logbook.comparisons, logbook.suggestion
    if not comparisons:
        return
    document.heading("Claims and results")
    unset = logbook.tolerances[0] is DEFAULT_TOLERANCE
    parts = [f"The tolerance is Raff’s {DEFAULT_TOLERANCE}."] * unset
    parts += [*logbook.tolerance_history, suggestion.reason]
    if suggestion.attempted:
        state = logbook.attempt.state
        ruled = "leave the outcome open"
        if suggestion.outcome:
            ruled = f"suggest “{STATES[suggestion.outcome].lower()}”"
        differs = not logbook.attempt.open and state != suggestion.outcome
        own = f"; our own judgement is “{STATES[state].lower()}”" if differs else ""
        parts.append(f"Raff’s rules {ruled}{own}.")
    document.say(" ".join(parts))
    caption = f"Claimed and reproduced results. {grid_key(comparisons)}"
    document.table(*claims_grid(comparisons), caption, NUMERIC)
    remarks = []
    for each in comparisons:
        claim, by_rules = each.claim, each.ruling[0]
        # The table's marks explain the rest.
        unclear = by_rules == "inconclusive" and each.gap_interval and each.misscaled is None
        overruled = claim.decided not in (None, by_rules) and each.gap is not None
        parts = [str(each) if unclear or overruled else "", *each.warnings, sentence(claim.note)]
        if any(parts):
            remarks.append(" ".join(filter(None, (sentence(claim.name), *parts))))
    if remarks:
        document.blocks.append(Bullets(remarks))
    for plot in gap_plots(comparisons):
        document.figure(plot, GAP_READING)
    runs = [(claim.name, _runs(claim)) for claim in logbook.all(Claim) if len(claim.runs) > 1]
    document.table(("Claim", "Our runs"), runs, "Each run, by seed.")


def _runs(claim: Claim) -> str:
    return "; ".join(f"{seed}: {claim.runs[seed]:.6g}" for seed in claim.seeds)


def _add_obstacles(document: Document, logbook: Logbook) -> None:
    intervals = logbook.dossier.all(Interval)
    rows = [
        (
            obstacle.KINDS[each.kind],
            each.description,
            each.workaround,
            obstacle.STATES[each.state],
            each.cost_text(intervals),
        )
        for each in logbook.all(Obstacle)
    ]
    if rows:
        document.heading("Obstacles")
        columns = ("Kind", "What happened", "Workaround", "State", "Cost")
        document.table(columns, rows, "Obstacles, in the order logged.")


def _add_contacts(document: Document, logbook: Logbook) -> None:
    contacts = sorted(logbook.all(Contact), key=lambda contact: contact.day)
    rows = [
        (day_name(c.day), c.asked, ": ".join(filter(None, (REPLIES[c.reply], c.answer))))
        for c in contacts
    ]
    if rows:
        document.heading("Contact with the authors")
        document.table(("Sent", "We asked", "Reply"), rows, "Messages to the authors.")
