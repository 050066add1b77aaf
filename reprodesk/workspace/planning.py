"""The shortlist, and who has what, with each paper's chance by a deadline."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from reprodesk.common.words import count
from reprodesk.forecast.features import encode
from reprodesk.forecast.model import Model, bundled
from reprodesk.review.attempt import STATES, Attempt
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval
from reprodesk.review.lab import Assignment
from reprodesk.review.obstacle import Contact, Obstacle
from reprodesk.review.rubric import Answers
from reprodesk.review.shortlist import ARTIFACTS, ArtifactLink, Decision
from reprodesk.workspace import overview
from reprodesk.workspace.workspace import Workspace

MOST = 1000  # papers on the shortlist at a time, besides those with a decision


class Chance(NamedTuple):
    value: float | None
    note: str = ""  # why there is no value


@dataclass(frozen=True)
class Candidate:
    paper: str
    title: str
    chance: Chance
    answers: Answers
    links: dict[str, ArtifactLink]
    decision: Decision


@dataclass(frozen=True)
class Task:
    """One person's assignment, or an attempt under way."""

    paper: str
    title: str
    people: tuple[str, ...]  # main ids
    attempt: bool
    status: str
    done: bool = False
    due: date | None = None
    overdue: int = 0  # days
    blocked: str = ""
    chance: Chance = Chance(None)  # noqa: RUF009 (a tuple cannot change)


def calendar_model(workspace: Workspace) -> Model:
    """Hands-on hours say nothing of dates, so a model in hours gives way to the bundled one."""
    model = workspace.model
    return model if model.unit == "days" else bundled()


def last_day(workspace: Workspace) -> date:
    """The latest deadline that the model can speak to."""
    return workspace.clock.today() + timedelta(min(calendar_model(workspace).limit, 36_500))


def chances(workspace: Workspace, dossiers: Sequence[Dossier], deadline: date) -> list[Chance]:
    """Of success by the deadline: starting today, or given the days that an attempt has taken."""
    model, today = calendar_model(workspace), workspace.clock.today()
    x = encode([dossier.answers for dossier in dossiers])
    rated = ~np.isnan(x).all(axis=1)
    found = [_settled(model, d, today, bool(r)) for d, r in zip(dossiers, rated, strict=True)]
    by_start: dict[date, list[int]] = {}
    for row, dossier in enumerate(dossiers):
        if found[row] is None:
            attempt = dossier.attempt
            by_start.setdefault(attempt.started if attempt and attempt.open else today, []).append(
                row
            )
    for start, rows in by_start.items():
        # Success on the elapsed day itself is still to come, as on the forecast card.
        times = [max((today - start).days, 0) - 1e-6, (deadline - start).days]
        for row, (past, then) in zip(rows, model.chances(x[rows], times).tolist(), strict=True):
            found[row] = Chance(max(then - past, 0) / max(1 - past, 1e-300))
    return [chance for chance in found if chance is not None]


def shortlist(
    workspace: Workspace, deadline: date, search: str = "", tag: str = ""
) -> tuple[list[Candidate], int]:
    """The likeliest first, and how many papers matched in all. Rated papers make the cut first."""
    numbers = overview.find(workspace, search, tag=tag, order="chance", descending=True)
    matching = set(numbers)
    decided = [
        d.id
        for d in workspace.dossiers_with(Decision)
        if overview.row_number(workspace, d.id) in matching
    ]
    dossiers = list(workspace.dossiers([*overview.ids(workspace, numbers[:MOST]), *decided]))
    candidates = [
        Candidate(
            d.id,
            d.paper.name,
            chance,
            d.answers,
            {artifact: ArtifactLink.of(d, artifact) for artifact in ARTIFACTS},
            Decision.of(d),
        )
        for d, chance in zip(dossiers, chances(workspace, dossiers, deadline), strict=True)
    ]
    return sorted(candidates, key=lambda c: (-(c.chance.value or 0), c.title)), len(numbers)


def tasks(workspace: Workspace, deadline: date) -> list[Task]:
    """Overdue and blocked work first, and finished work last."""
    dossiers = list(workspace.dossiers_with(Assignment, Attempt))
    today, found = workspace.clock.today(), []
    for dossier, chance in zip(dossiers, chances(workspace, dossiers, deadline), strict=True):
        about = dossier.id, dossier.paper.name
        assignments = sorted(dossier.all(Assignment), key=lambda a: a.due or date.max, reverse=True)
        for person, due in {dossier.person(a.reviewer): a.due for a in assignments}.items():
            done = dossier.submitted.get(person)
            status = {None: "Not started", False: "Begun", True: "Submitted"}[done]
            late = max((today - due).days, 0) if due and not done else 0
            found.append(Task(*about, (person,), False, status, bool(done), due, late))
        for attempt in dossier.attempts:
            people = tuple(dict.fromkeys(map(dossier.person, attempt.members)))
            found.append(
                Task(
                    *about,
                    people,
                    True,
                    f"Day {attempt.days(today):,}" if attempt.open else STATES[attempt.state],
                    not attempt.open,
                    blocked=_blocked(dossier, attempt) if attempt.open else "",
                    chance=chance if attempt.open and attempt is dossier.attempt else Chance(None),
                )
            )
    return sorted(found, key=lambda t: (t.done, -t.overdue, not t.blocked, t.due or date.max))


def _settled(model: Model, dossier: Dossier, today: date, rated: bool) -> Chance | None:
    """Where the model has nothing to say."""
    attempt = dossier.attempt
    if attempt and attempt.state == "reproduced":
        return Chance(None, "Reproduced")
    if attempt and attempt.open and attempt.kind != model.attempt_kind:
        return Chance(None, "No model")
    if attempt and attempt.open and attempt.days(today) > model.limit:
        return Chance(None, "Past the model")
    if dossier.hides_training_data and model.id != bundled().id:
        return Chance(None, "Blind")
    return None if rated else Chance(None, "Not rated")


def _blocked(dossier: Dossier, attempt: Attempt) -> str:
    ours = ("", attempt.id)
    obstacles = sum(o.open and o.attempt in ours for o in dossier.all(Obstacle))
    contacts = [contact for contact in dossier.all(Contact) if contact.attempt in ours]
    work = [interval for interval in dossier.all(Interval) if interval.attempt == attempt.id]
    latest = max(work, key=lambda i: i.start.timestamp() + i.seconds, default=None)
    waiting = (
        any(contact.reply == "waiting" for contact in contacts)
        if contacts
        else latest is not None and latest.activity == "waiting"
    )
    reasons = (obstacles and count(obstacles, "open obstacle"), waiting and "waiting on authors")
    return ", ".join(reason for reason in reasons if isinstance(reason, str))
