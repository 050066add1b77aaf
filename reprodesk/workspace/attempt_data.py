"""A workspace's attempts, as the study and a lab's model see them."""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import date

from reprodesk.common.progress import Progress, silent
from reprodesk.review.attempt import Attempt, Kind
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.study.attempts import SAW_CODE, Attempts, Fate, Observed, Unit
from reprodesk.workspace.reader import Reader

_FATES: dict[str, Fate] = {"reproduced": "success", "in_progress": "open"}


def gather(
    reader: Reader, kind: Kind, unit: Unit, today: date, progress: Progress = silent
) -> Attempts:
    """An attempt gives only its frozen answers, so later edits and hindsight cannot leak in."""
    rows, notes = list[Observed](), Counter[str]()
    for number, dossier in enumerate(reader.dossiers_with(Attempt, PastAttempt)):
        if number % 200 == 0:
            progress(number, 0, "Reading attempts")
        for attempt in dossier.attempts:
            if attempt.kind == kind and (row := _observe(dossier, attempt, unit, today, notes)):
                rows.append(row)
        if unit == "days":
            rows += _imported(dossier, kind)
    if imported := sum(row.imported for row in rows):
        notes["Imported with no frozen answers, so never used to train a model"] = imported
    return Attempts(kind, unit, rows, dict(notes))


def _observe(
    dossier: Dossier, attempt: Attempt, unit: Unit, today: date, notes: Counter[str]
) -> Observed | None:
    fate, days = _FATES.get(attempt.state, "failure"), attempt.days(today)
    ended = None if attempt.open else attempt.ended
    seen = attempt.code_seen if attempt.kind == "reimplementation" else None
    work = [interval for interval in dossier.all(Interval) if interval.attempt == attempt.id]
    reasons = {
        "yet to start": attempt.started > today,
        "the authors’ code was seen from the start": seen and seen <= attempt.started,
        "no hands-on time logged": unit == "hours" and not totals(work).hands_on,
    }
    if why := next((why for why, holds in reasons.items() if holds), None):
        notes[f"Left out: {why}"] += 1
        return None
    if seen and seen <= (ended or today):
        # People look when they are stuck, so dropping these would flatter every figure.
        notes[SAW_CODE] += 1
        fate, days, ended = "failure", (seen - attempt.started).days, seen
        work = [interval for interval in work if interval.start.astimezone().date() <= seen]
    frozen = dossier.frozen(attempt)
    if frozen is None and dossier.blind:
        notes["Answers hidden by blind review"] += 1
    return Observed(
        id=attempt.id,
        paper=dossier.id,
        title=dossier.paper.name,
        year=attempt.started.year,
        time=days if unit == "days" else totals(work).hands_on / 3600,
        fate=fate,
        answers=frozen.answers if frozen else {},
        forecast=frozen if frozen and frozen.model and frozen.unit == unit else None,
        late=bool(frozen and ended and frozen.made > ended),
    )


def _imported(dossier: Dossier, kind: Kind) -> Iterator[Observed]:
    # Reviewers who each typed in the paper's one outcome have not made an attempt each.
    distinct = {(p.state, p.days): p for p in dossier.all(PastAttempt) if p.kind == kind}
    for past in distinct.values():
        yield Observed(
            id=past.id,
            paper=dossier.id,
            time=math.nan if past.days is None else past.days,
            fate=_FATES.get(past.state, "failure"),
            answers=dossier.answers,
            imported=True,
        )
