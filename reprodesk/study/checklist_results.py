"""Many papers on one checklist: a traffic-light plot and a summary."""

from collections import Counter
from collections.abc import Iterable

from reprodesk.common.errors import NotEnoughData
from reprodesk.common.results import Plot, Result
from reprodesk.common.words import count
from reprodesk.review.appraisal import appraisal
from reprodesk.review.checklist import VERDICTS, Checklist, summarise
from reprodesk.review.dossier import Dossier

#: Each state of a criterion, in the order of the legend.
STATES: dict[str, str] = {**{str(v): name for v, name in VERDICTS.items()}, "": "Unanswered"}
_PLOTS = "reprodesk.study.checklist_plots"
_PAPERS_A_PLOT = 50


def has_answers(checklist: Checklist, dossier: Dossier) -> bool:
    verdicts = appraisal(dossier, checklist.key).verdicts
    return bool(verdicts) and any(item.key in verdicts for item in checklist.items)


def checklist_results(
    checklist: Checklist, dossiers: Iterable[Dossier], *, upright: bool = False
) -> list[Result]:
    """For the papers with any answer. A plot for the screen has two panels unless `upright`."""
    names, states = [], []
    for dossier in dossiers:
        if has_answers(checklist, dossier):
            verdicts = appraisal(dossier, checklist.key).verdicts
            names.append(dossier.paper.name)
            states.append([summarise(c.items, verdicts).verdict or "" for c in checklist.criteria])
    if not names:
        raise NotEnoughData(f"No paper has answers to the {checklist.title} checklist yet")
    criteria = [criterion.title for criterion in checklist.criteria]
    lights = []
    for start in range(0, len(names), _PAPERS_A_PLOT):
        part = slice(start, start + _PAPERS_A_PLOT)
        rows, several = len(names[part]), len(names) > _PAPERS_A_PLOT
        panels = 2 if rows > 25 and len(criteria) <= 12 and not upright else 1
        data = {"papers": names[part], "criteria": criteria, "states": states[part]}
        width = 3.4 + 0.25 * len(criteria) if panels == 1 else 4.8 + 0.44 * len(criteria)
        pitch = 0.15 if rows > 25 and panels == 1 else 0.2
        inches = max(width, 6.6), 1.7 + pitch * -(-rows // panels)
        lights.append(
            Result(
                key=f"{checklist.key}-papers" + (f"-{start + 1}" if several else ""),
                title=f"{checklist.title} by paper"
                + (f", {start + 1} to {start + rows}" if several else ""),
                reading="A criterion is unanswered while its open items could change its verdict.",
                plot=Plot(f"{_PLOTS}:traffic_lights", {**data, "panels": panels}, inches),
            )
        )
    tallies = [Counter(column) for column in zip(*states, strict=True)]
    counts = [[tally[state] for state in STATES] for tally in tallies]
    summary = Result(
        key=f"{checklist.key}-summary",
        title=f"{checklist.title} summary",
        reading=f"Verdicts on each criterion, over {count(len(names), 'paper')} with any answer.",
        columns=["Criterion", *STATES.values()],
        rows=[[name, *row] for name, row in zip(criteria, counts, strict=True)],
        plot=Plot(
            f"{_PLOTS}:summary_bars",
            {"criteria": criteria, "counts": counts},
            (7.0, 1.0 + 0.26 * len(criteria)),
        ),
    )
    table = Result(
        key=f"{checklist.key}-verdicts",
        title=f"{checklist.title} as a table",
        reading="Each paper’s verdict on each criterion.",
        columns=["Paper", *criteria],
        rows=[[name, *(STATES[s] for s in row)] for name, row in zip(names, states, strict=True)],
    )
    return [*lights, summary, table]
