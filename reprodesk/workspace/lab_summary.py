"""The lab at a glance: its hours, its members and its disagreements."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from reprodesk.common.results import Result
from reprodesk.review.disagreement import disputed
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import ACTIVITIES, Interval, totals
from reprodesk.review.rating import Rating
from reprodesk.review.rubric import Answer
from reprodesk.review.submission import independent_answers
from reprodesk.study.agreement.forecast import shifts
from reprodesk.study.agreement.ratings import RatedPaper, Ratings
from reprodesk.workspace.actions import people
from reprodesk.workspace.workspace import Workspace

_APART = "Unattended compute and waiting may overlap hands-on work, so they are never added to it."


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    left: bool
    identities: int
    last_change: datetime | None  # by their own computer's clock


@dataclass(frozen=True)
class Dispute:
    """One question of one paper, on which its reviewers differ."""

    dossier: Dossier
    question: str
    answers: dict[str, Answer]  # by person
    agreed: Answer | None
    shift: float  # how far it moves the chance of success


def hours(workspace: Workspace) -> list[Result]:
    """By person, by paper and by activity; empty if no time is logged."""
    names = workspace.names
    groups: dict[str, dict[tuple[str, ...], list[Interval]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for dossier in workspace.dossiers_with(Interval):
        for interval in dossier.all(Interval):
            person = dossier.person(interval.reviewer)
            name, title = names.get(person, "Someone"), dossier.paper.name
            groups["person"][person, name].append(interval)
            groups["paper"][dossier.id, title].append(interval)
            groups["activity"]["", ACTIVITIES[interval.activity]].append(interval)
            groups["person and paper"][person + dossier.id, name, title].append(interval)
    results = []
    for by, group in groups.items():
        sums = sorted(
            ((totals(intervals), key[1:]) for key, intervals in group.items()),
            key=lambda pair: -pair[0].hands_on,
        )
        results.append(
            Result(
                key=f"hours_by_{by.replace(' ', '_')}",
                title=f"Hours by {by}",
                reading=_APART,
                columns=[*by.title().split(" And "), "Hands-on", "Compute", "Waiting"],
                rows=[
                    [*labels, *(round(s / 3600, 2) for s in (t.hands_on, t.compute, t.waiting))]
                    for t, labels in sums
                ],
            )
        )
    return results


def members(workspace: Workspace) -> list[Member]:
    """With the last change of theirs to have reached this computer."""
    same, gone = workspace.people, people.departed(workspace)
    query = "SELECT author, at, max(clock) AS last FROM changes GROUP BY author ORDER BY last"
    latest = {same.get(author, author): at for author, at, _ in workspace.db.execute(query)}
    return [
        Member(
            id,
            name,
            id in gone,
            1 + sum(main == id for main in same.values()),
            datetime.fromisoformat(latest[id]) if id in latest else None,
        )
        for id, name in people.members(workspace, former=True).items()
    ]


def disputes(workspace: Workspace) -> tuple[list[Dispute], int]:
    """Paper by paper; and how many papers blind review still withholds."""
    dossiers = list(workspace.dossiers_with(Rating))
    shared = [dossier for dossier in dossiers if len(dossier.ratings) > 1]
    ratings = [{person: r.answers for person, r in d.ratings.items()} for d in shared]
    found = []
    for dossier, given, shift in zip(
        shared, ratings, shifts(workspace.model, ratings), strict=True
    ):
        agreed = dossier.consensus.answers
        for key in disputed(given.values()):
            answers = {person: own[key] for person, own in given.items() if key in own}
            moved = shift.by_question.get(key, 0)
            found.append(Dispute(dossier, key, answers, agreed.get(key), moved))
    return found, sum(map(_withheld, dossiers))


def overlap(workspace: Workspace) -> Ratings:
    """The papers that two or more people rated, as plain values for `study.agreement`."""
    papers, withheld = [], 0
    for dossier in workspace.dossiers_with(Rating):
        withheld += _withheld(dossier)
        if len(dossier.ratings) > 1 and len(answers := independent_answers(dossier)) > 1:
            marked = [
                dossier.ratings[person].suggested.keys() & answers[person] for person in answers
            ]
            papers.append(RatedPaper(dossier.paper.name, answers, sum(map(len, marked))))
    return Ratings(papers, workspace.names, withheld)


def _withheld(dossier: Dossier) -> bool:
    return dossier.blind and any(person != dossier.me for person in dossier.submitted)
