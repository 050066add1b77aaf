"""The ML Reproducibility Challenge's summary: the reviewer's words, then what the record adds."""

from collections import Counter

from reprodesk.common.words import count, day_name, duration
from reprodesk.exchange.report.context import Context
from reprodesk.exchange.report.document import Document, listed, sentence
from reprodesk.review import obstacle
from reprodesk.review.attempt import KINDS, STATES
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import Contact, Deviation, Obstacle
from reprodesk.review.writeup import TOPICS, Section, Topic


def add_summary(document: Document, dossier: Dossier, context: Context) -> None:
    facts = recorded(Logbook(dossier, dossier.attempt), context) if dossier.attempt else {}
    for topic, title in TOPICS.items():
        written = "\n\n".join(s.text.strip() for s in dossier.all(Section) if s.topic == topic)
        document.prose(written, lead=f"{title}.", then=facts.get(topic, ""))


def recorded(logbook: Logbook, context: Context) -> dict[Topic, str]:
    return {
        "scope": _scope(logbook),
        "methodology": _methodology(logbook, context),
        "results": _results(logbook),
        "difficult": _difficult(logbook),
        "communication": "" if context.anonymous else _communication(logbook),
    }


def attempt_line(logbook: Logbook, context: Context) -> str:
    attempt = logbook.attempt
    days = attempt.days(context.today)
    length = f" ({count(days, 'day')}{' so far' * attempt.open})" if days else ""
    seen = (
        attempt.code_seen and f" The authors’ code was first seen on {day_name(attempt.code_seen)}."
    )
    return (
        f"{KINDS[attempt.kind]}{context.by(attempt.members)}, {attempt.period}{length}.{seen or ''}"
    )


def outcome_line(logbook: Logbook) -> str:
    attempt = logbook.attempt
    if attempt.open:
        return "The attempt is still in progress."
    return f"Our outcome is “{STATES[attempt.state].lower()}”. {sentence(attempt.reason)}".strip()


def _scope(logbook: Logbook) -> str:
    claims = [each.claim for each in logbook.comparisons if each.verdict]
    own = [claim for claim in claims if not claim.baseline]
    if not own:
        return ""
    data = list(dict.fromkeys(claim.dataset for claim in own if claim.dataset))
    text = f"We set out to check {count(len(own), 'claim')}" + (
        f" on {listed(data)}" if data else ""
    )
    baselines = len(claims) - len(own)
    return text + (f", beside {count(baselines, 'baseline result')}." if baselines else ".")


def _methodology(logbook: Logbook, context: Context) -> str:
    spent, parts = totals(logbook.all(Interval)), [attempt_line(logbook, context)]
    sorts = ((spent.hands_on, "of hands-on work"), (spent.compute, "of compute"))
    if times := [f"{duration(seconds)} {sort}" for seconds, sort in sorts if seconds]:
        parts.append(f"It took {listed(times)}.")
    own = {interval.id for interval in logbook.all(Interval)}
    if other := totals(i for i in logbook.dossier.all(Interval) if i.id not in own).hands_on:
        parts.append(f"Outside this attempt, we logged {duration(other)} of hands-on work.")
    if logbook.environment.hardware:
        parts.append(sentence(f"Hardware: {logbook.environment.hardware}"))
    if deviations := len(logbook.all(Deviation)):
        parts.append(f"We logged {count(deviations, 'deviation')} from the paper.")
    return " ".join(parts)


def _results(logbook: Logbook) -> str:
    parts = [outcome_line(logbook)]
    if logbook.suggestion.attempted:
        parts.append(logbook.suggestion.reason)
    gaps = [c.gap for c in logbook.comparisons if c.gap is not None and not c.claim.baseline]
    if len(gaps) > 1:
        worse = sum(gap > 0 for gap in gaps)
        share = "All" if worse == len(gaps) else f"{worse or 'None'} of the"
        parts.append(f"{share} {len(gaps)} comparable results came out worse than published.")
    if any(tolerance.after_results for tolerance in logbook.tolerances):
        parts.append("The tolerance was set after results had been entered.")
    return " ".join(parts)


def _difficult(logbook: Logbook) -> str:
    obstacles = logbook.all(Obstacle)
    if not obstacles:
        return ""
    kinds = Counter(obstacle.KINDS[each.kind].lower() for each in obstacles)
    names = [name + (f" ({n})" if n > 1 else "") for name, n in kinds.most_common()]
    left = sum(each.open for each in obstacles)
    still = f", {left} still open" if left else ""
    which = f": {listed(names)}" if any(each.kind != "other" for each in obstacles) else ""
    text = f"We logged {count(len(obstacles), 'obstacle')}{still}{which}."
    linked = {id for each in obstacles for id in each.intervals}
    lost = totals(i for i in logbook.dossier.all(Interval) if i.id in linked).hands_on
    return text + (f" The hands-on time lost was {duration(lost)}." if lost else "")


def _communication(logbook: Logbook) -> str:
    contacts = logbook.all(Contact)
    if not contacts:
        return "No contact with the authors is recorded."
    answered = sum(contact.reply == "answered" for contact in contacts)
    replies = count(answered, "reply", "replies") if answered else "no reply"
    return f"We sent {count(len(contacts), 'message')} and had {replies}."
