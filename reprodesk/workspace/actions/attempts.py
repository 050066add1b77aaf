"""Starting, changing and ending attempts."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from reprodesk.review.attempt import Attempt, FrozenForecast, Kind
from reprodesk.review.effort import Interval
from reprodesk.review.rubric import Answer
from reprodesk.workspace.actions.papers import require
from reprodesk.workspace.actions.ratings import own_ratings
from reprodesk.workspace.workspace import Workspace


def start_attempt(
    workspace: Workspace,
    *,
    paper: str,
    kind: Kind = "reimplementation",
    started: date | None = None,
    members: tuple[str, ...] | None = None,
    code_seen: date | None = None,
) -> Attempt:
    """Start an attempt, and freeze the rating and the forecast as they stand."""
    from reprodesk.forecast.outlook import freeze

    dossier, me, today = require(workspace, paper), workspace.me, workspace.clock.today()
    attempt = Attempt(
        paper=dossier.id,
        reviewer=me,
        members=(me,) if members is None else members,
        kind=kind,
        started=started or today,
        code_seen=code_seen,
    )
    attempt.check()
    frozen = FrozenForecast(
        paper=dossier.id, reviewer=me, attempt=attempt.id, made=today, answers=dossier.answers
    )
    model = workspace.model_for(dossier)
    with workspace.edit("Start attempt") as edit:
        edit.add(attempt)
        edit.add(freeze(model, frozen) if model.attempt_kind == kind else frozen)
        for interval in dossier.all(Interval):
            day = interval.start.astimezone().date()
            if not interval.attempt and dossier.covers(attempt, interval.reviewer, day):
                edit.update(interval, attempt=attempt.id)
    return attempt


def change_attempt(
    workspace: Workspace,
    *,
    attempt: Attempt,
    hindsight: Mapping[str, Answer | None] | None = None,
    **fields: Any,
) -> None:
    """Change fields of `Attempt`. Ending one may come with answers in hindsight."""
    changed = replace(attempt, **fields)
    ended = None if changed.open else changed.ended or workspace.clock.today()
    replace(changed, ended=ended).check()
    ratings = own_ratings(require(workspace, attempt.paper))
    with workspace.edit("End attempt" if attempt.open and ended else "Edit attempt") as edit:
        edit.update(attempt, **fields | {"ended": ended})
        for question, value in (hindsight or {}).items():
            edit.put(ratings, "hindsight", question, value)


def remove_attempt(workspace: Workspace, *, attempt: Attempt) -> None:
    """Its claims, obstacles and frozen forecast go with it. Its hours stay with the paper."""
    dossier = require(workspace, attempt.paper)
    with workspace.edit("Remove attempt") as edit:
        edit.remove(attempt)
        for record in dossier.records:
            if getattr(record, "attempt", None) != attempt.id:
                continue
            if isinstance(record, Interval):
                edit.update(record, attempt="")
            else:
                edit.remove(record)
