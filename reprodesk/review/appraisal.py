"""A paper's checklist verdicts as plots and reports use them, and a letter drafted from them."""

from collections.abc import Iterable

from reprodesk.review.checklist import Checklist, ChecklistAnswers
from reprodesk.review.dossier import Dossier
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import KINDS, Obstacle


def appraisal(dossier: Dossier, checklist: str) -> ChecklistAnswers:
    """One's own answers if begun, else the fullest that are visible."""
    own = dossier.checklist(checklist)
    if own.verdicts:
        return own
    reviewers = [a.reviewer for a in dossier.all(ChecklistAnswers) if a.checklist == checklist]
    others = (dossier.checklist(checklist, reviewer) for reviewer in reviewers)
    return max([own, *others], key=lambda answers: len(answers.verdicts))


def draft_message(logbook: Logbook, checklists: Iterable[Checklist], sender: str) -> str:
    """Asks the authors about open obstacles and unmet items. Private notes stay out of it."""
    dossier = logbook.dossier
    stuck = [
        o.description if o.kind == "other" else f"{KINDS[o.kind]}: {o.description}"
        for o in logbook.all(Obstacle)
        if o.open
    ]
    unmet = []
    for checklist in checklists:
        verdicts = appraisal(dossier, checklist.key).verdicts
        unmet += [
            item.text + (" (We found this in part.)" if verdicts[item.key] == "partly" else "")
            for item in checklist.items
            if verdicts.get(item.key) in ("not_met", "partly")
        ]
    parts = [
        "Dear authors,",
        f"We are reproducing your paper “{dossier.paper.name}” and would value your help.",
    ]
    for lead, points in (
        ("We have not been able to get past the following:", stuck),
        ("We could not confirm these points from the paper. Could you tell us more?", unmet),
    ):
        if points:
            parts += [lead, "\n".join(f"- {point}" for point in points)]
    parts += ["We will gladly share our results with you.", f"With thanks,\n{sender}".strip()]
    return "\n\n".join(parts)
