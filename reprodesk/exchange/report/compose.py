"""Composes a report from the record, as one reviewer may see it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.common.words import count, day_name, duration, percent
from reprodesk.exchange.report.anonymous import Anonymiser
from reprodesk.exchange.report.attempt_parts import add_attempts, add_effort
from reprodesk.exchange.report.context import Context
from reprodesk.exchange.report.document import MAX_PAPERS, Document, Link
from reprodesk.exchange.report.rating_parts import add_checklists, add_forecast, add_rating
from reprodesk.exchange.report.summary import add_summary
from reprodesk.forecast import wording
from reprodesk.forecast.outlook import headline_chances
from reprodesk.review.attempt import KINDS, STATES
from reprodesk.review.claim import Claim
from reprodesk.review.dossier import Dossier
from reprodesk.review.effort import Interval, totals
from reprodesk.review.logbook import Logbook
from reprodesk.review.obstacle import Obstacle
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.review.writeup import Cover, Illustration, Repository, Section
from reprodesk.study.checklist_results import checklist_results, has_answers
from reprodesk.workspace import overview
from reprodesk.workspace.actions.writeups import cover_for
from reprodesk.workspace.reader import Reader

_FEWEST_TO_PLOT = 3
_RULES = (
    "A claim is confirmed if our result is better than claimed or within the tolerance, and a "
    "speed-up of ten times or more if ours is of the same order of magnitude. Where runs vary, the "
    "whole 95% interval of the gap must be within the tolerance, or beyond it; otherwise the claim "
    "is inconclusive, as is a shortfall on a reduced budget. A paper counts as reproduced if 75% "
    "of its attempted claims are confirmed and 90% of its rankings against baselines hold."
)
_SOURCE = (
    "The rubric and the rules follow E. Raff (2019), A Step Toward Quantifying Independently "
    "Reproducible Machine Learning Research."
)


def gather(
    workspace: Reader, papers: Sequence[str] | None, *, anonymous: bool = False
) -> tuple[list[Dossier], Cover]:
    """These papers or, for None, all outside the trash, with what was written around them."""
    if len(overview.find(workspace) if papers is None else papers) > MAX_PAPERS:
        raise InputError(f"That is over the limit of {MAX_PAPERS:,} papers a report; select fewer")
    dossiers = list(workspace.dossiers(papers))
    if not dossiers:
        raise InputError("There are no papers to report on")
    cover = cover_for(workspace, [dossier.id for dossier in dossiers])
    if anonymous:
        anonymiser = Anonymiser(workspace.names.values(), dossiers)
        cover = anonymiser.record(cover)
        for dossier in dossiers:
            anonymiser.strip(dossier)
    return dossiers, cover


def compose(
    workspace: Reader,
    papers: Sequence[str] | None,
    *,
    today: date,
    summary: bool = False,
    anonymous: bool = False,
    title: str = "",
    progress: Progress = silent,
) -> Document:
    """With `summary`, each paper has only the Reproducibility Challenge's summary."""
    dossiers, cover = gather(workspace, papers, anonymous=anonymous)
    cover, several = replace(cover, title=title or cover.title), len(dossiers) > 1
    context = Context(workspace, today, anonymous, dossiers)
    kind = "Reproducibility summary" if summary else "Reproducibility report"
    members = [id for dossier in dossiers for attempt in dossier.attempts for id in attempt.members]
    by = context.by([workspace.me, *members])
    subject = f"{kind} on {count(len(dossiers), 'paper')}" if several else dossiers[0].paper.name
    document = Document(
        title=cover.title or subject,
        subtitle=f"{kind if cover.title or not several else 'Compiled'}{by}, {day_name(today)}",
        author=by.removeprefix(" by "),
    )
    if cover.introduction.strip():
        document.heading("Introduction")
        document.prose(cover.introduction)
    if several:
        _add_overview(document, dossiers, context, plots=not summary)
    for done, dossier in enumerate(dossiers):
        progress(done, len(dossiers), "Composing")
        if several or document.blocks or cover.title:
            document.heading(f"{done + 1}. {dossier.paper.name}" if several else dossier.paper.name)
            document.depth = 1
        _add_paper(document, dossier, context, summary)
        document.depth = 0
    if cover.conclusions.strip():
        document.heading("Conclusions")
        document.prose(cover.conclusions)
    if not summary:
        _add_notes(document, dossiers, context)
    return document


def _add_paper(document: Document, dossier: Dossier, context: Context, summary: bool) -> None:
    paper = dossier.paper
    identifiers = (paper.doi and f"doi:{paper.doi}", paper.arxiv and f"arXiv:{paper.arxiv}")
    details = (paper.byline, str(paper.year or ""), *identifiers)
    document.say(" · ".join(filter(None, details)), small=True)
    document.blocks += [Link(link.title or "Link", link.url) for link in dossier.all(Repository)]
    before, sections = len(document.blocks), [s for s in dossier.all(Section) if s.text.strip()]
    for past in dossier.all(PastAttempt):
        source = f"{KINDS[past.kind]}{context.by([past.reviewer])}, from an imported table"
        document.say(f"{past.summary}. {source}.", lead="Outcome.")
    if dossier.attempts or any(section.topic for section in sections):
        if not summary:
            document.heading("Reproducibility summary")
        add_summary(document, dossier, context)
    if not summary:
        _add_sections(document, [s for s in sections if not s.topic and not s.closing])
        add_attempts(document, dossier, context)
        if illustrations := dossier.all(Illustration):
            document.heading("Illustrations")
        for illustration in illustrations:
            document.figure(illustration.image, illustration.caption)
        add_effort(document, dossier)
        _add_sections(document, [s for s in sections if not s.topic and s.closing])
        add_rating(document, dossier, context)
        add_forecast(document, dossier, context)
        add_checklists(document, dossier, context)
    if len(document.blocks) == before:
        document.say("No attempt is recorded." if summary else "Nothing is recorded yet.")


def _add_sections(document: Document, sections: Sequence[Section]) -> None:
    for section in sections:
        document.heading(section.heading)
        document.prose(section.text)


def _add_overview(
    document: Document, dossiers: Sequence[Dossier], context: Context, *, plots: bool
) -> None:
    model, rows = context.model, []
    chances = headline_chances(model, [dossier.answers for dossier in dossiers])
    for number, (dossier, chance) in enumerate(zip(dossiers, chances, strict=True), 1):
        attempt, hours = dossier.attempt, totals(dossier.all(Interval)).hands_on
        claims = obstacles = ""
        if attempt:
            logbook = Logbook(dossier, attempt)
            made = logbook.suggestion
            claims = f"{made.confirmed} of {made.attempted}" if made.attempted else ""
            obstacles = str(len(logbook.all(Obstacle)) or "")
        imported = next((past.summary for past in dossier.all(PastAttempt)), "Not attempted")
        applies = attempt is None or attempt.kind == model.attempt_kind
        rows.append(
            (
                f"{number}. {dossier.paper.name}",
                STATES[attempt.state] if attempt else imported,
                claims,
                obstacles,
                duration(hours) if hours else "",
                percent(chance) if chance is not None and applies else "",
            )
        )
    document.heading("Overview")
    columns = ("Paper", "Outcome", "Claims confirmed", "Obstacles", "Hands-on", "Forecast")
    caption = "The papers in this report."
    if any(row[-1] for row in rows):
        within = wording.span(model.horizon, model.unit)
        caption += f" The forecast is the chance of success within {within}. {wording.basis(model)}"
    document.table(columns, rows, caption, columns[2:])
    for versions in context.editions.values() if plots else ():
        checked = [dossier for dossier in dossiers if has_answers(versions[-1], dossier)]
        if len(checked) >= _FEWEST_TO_PLOT:
            for result in checklist_results(versions[-1], checked, upright=True):
                if result.plot:
                    document.figure(result.plot, f"{result.title}. {result.reading}")


def _add_notes(document: Document, dossiers: Sequence[Dossier], context: Context) -> None:
    claims = any(dossier.all(Claim) for dossier in dossiers)
    rated = [dossier for dossier in dossiers if dossier.answers]
    if not (claims or rated):
        return
    document.heading("About the method")
    document.say(_RULES if claims else "", small=True, lead="Verdicts.")
    document.say(
        wording.skill(context.model) if rated else "", small=True, lead="The forecast model."
    )
    document.say(_SOURCE, small=True)
