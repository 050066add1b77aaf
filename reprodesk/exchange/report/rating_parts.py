"""The sections about the paper itself: its rating, forecast, checklists and attached results."""

from collections.abc import Iterable

from reprodesk.common.results import format_cell
from reprodesk.common.words import count, day_name, percent
from reprodesk.exchange.report.context import Context
from reprodesk.exchange.report.document import Bar, Bullets, Document, sentence
from reprodesk.forecast import wording
from reprodesk.forecast.outlook import outlook
from reprodesk.review.appraisal import appraisal
from reprodesk.review.checklist import VERDICTS, as_answered, bundled_checklists, summarise
from reprodesk.review.dossier import Dossier
from reprodesk.review.evidence import Evidence
from reprodesk.review.finding import Finding
from reprodesk.review.rubric import QUESTIONS, UP_FRONT

_ACROSS = 3  # questions in a row of the rating's table
_BARS = 6
_OTHER = {"reimplementation": "an independent reimplementation", "rerun": "a rerun"}
_FINDING_ROWS, _FINDING_COLUMNS = 60, 8


def add_rating(document: Document, dossier: Dossier, context: Context) -> None:
    answers, rating = dossier.answers, dossier.ratings.get(dossier.rated_by, dossier.rating)
    cells, grounds = [], []
    for key, question in QUESTIONS.items():
        if key in answers or key in rating.hindsight:
            text = question.show(answers.get(key)) + " (agreed)" * (
                key in dossier.consensus.answers
            )
            if key in rating.hindsight:
                text += f"; in hindsight {question.show(rating.hindsight[key])}"
            cells.append((question.label, text))
        if given := _grounds(dossier, dossier.rated_by, key, "", rating.notes.get(key, "")):
            grounds.append(f"{question.label}: {' '.join(given)}")
    if not (cells or grounds):
        return
    document.heading("Rating")
    answered = sum(key in answers for key in UP_FRONT)
    document.say(
        f"Rated{context.by([dossier.rated_by])} on Raff’s rubric: {answered} of {len(UP_FRONT)} "
        "questions answered."
    )
    height = -(-len(cells) // _ACROSS)
    cells += [("", "")] * (height * _ACROSS - len(cells))
    rows = [[text for pair in cells[at::height] for text in pair] for at in range(height)]
    document.table(["Question", "Answer"] * _ACROSS, rows)
    if grounds:
        document.blocks.append(Bullets(grounds))


def add_forecast(document: Document, dossier: Dossier, context: Context) -> None:
    model, attempt = context.model, dossier.attempt
    made = outlook(model, dossier.answers)
    if made.is_base_rate:
        return
    document.heading("Forecast")
    subject = "the chance of success"
    if attempt and attempt.kind != model.attempt_kind:
        document.say(wording.not_applicable(attempt.kind))
        if attempt.open:
            return
        subject = f"the chance that {_OTHER[model.attempt_kind]} would succeed"
    band, within = made.band_by(model.horizon), wording.span(model.horizon, model.unit)
    likely = f" (likely {percent(band[0])} to {percent(band[1])})" if band else ""
    parts = [
        f"From this rating, {subject} within {within} of starting is "
        f"{percent(made.chance_by(model.horizon))}{likely}",
        wording.median(made, model.unit),
        wording.likely_range(made, model.unit),
    ]
    frozen = dossier.frozen(attempt) if attempt else None
    if frozen and frozen.curve and frozen.unit == model.unit:
        parts.append(
            f"As frozen on {day_name(frozen.made)}, with {count(len(frozen.answers), 'answer')}, "
            f"the chance was {percent(frozen.chance_by(model.horizon))}"
        )
    document.say(" ".join(map(sentence, filter(None, parts))))
    bars = wording.ranked(made, dossier.answers)
    if len(bars) > _BARS + 1:
        rest = bars[_BARS:]
        bars[_BARS:] = [(count(len(rest), "other answer"), sum(value for _, value in rest))]
    scale = max((abs(value) for _, value in bars), default=0) or 1
    rows: list[list[str | Bar]] = [
        [name, f"{value:+z.2f}".replace("-", "−"), Bar(value / scale)] for name, value in bars
    ]
    document.table(("Answer", "SHAP", "Later or sooner"), rows, numeric=["SHAP"])
    scale_note = "SHAP values are on the log hazard scale."
    document.say(f"{scale_note} {wording.ASSOCIATIONS} {wording.basis(model)}", small=True)


def add_checklists(document: Document, dossier: Dossier, context: Context) -> None:
    """With the results attached to their items; then any other attached results."""
    findings = dossier.all(Finding)
    for key, editions in context.editions.items():
        checklist, answers = editions[-1], appraisal(dossier, key)
        public = not context.anonymous or key in bundled_checklists()
        items, rows = as_answered(answers, editions), []
        for item, version in items:
            verdict, page = answers.verdicts.get(item.key), answers.pages.get(item.key)
            grounds = _grounds(
                dossier, answers.reviewer, item.key, key, answers.notes.get(item.key, "")
            )
            grounds += [f"See p. {page}."] if page else []
            if verdict or grounds:
                text = item.text + (f" (As worded in version {version}.)" if version else "")
                shown = VERDICTS[verdict] if verdict else "Unanswered"
                rows.append((item.key if public else "", text, shown, " ".join(grounds)))
        keys = {item.key for item, _ in items}
        attached = [finding for finding in findings if finding.item in keys]
        findings = [finding for finding in findings if finding.item not in keys]
        if not (rows or attached):
            continue
        document.heading(f"{checklist.title} checklist")
        if rows:
            summary = summarise(checklist.items, answers.verdicts)
            caption = f"Checked{context.by([answers.reviewer])}: {summary}. {checklist.source}"
            document.table(("Item", "Requirement", "Verdict", "Evidence"), rows, caption.strip())
        _add_findings(document, attached)
    if findings:
        document.heading("Further analyses")
        _add_findings(document, findings)


def _grounds(dossier: Dossier, reviewer: str, target: str, checklist: str, note: str) -> list[str]:
    passages = [
        f"{evidence}" + " (in an earlier PDF)" * evidence.outdated(dossier.paper.pdf_hash)
        for evidence in dossier.by(reviewer, Evidence)
        if evidence.supports(target, checklist)
    ]
    return [sentence(text) for text in (note, *passages) if text.strip()]


def _add_findings(document: Document, findings: Iterable[Finding]) -> None:
    for finding in findings:
        title = sentence(finding.title)
        document.say(finding.reading or " ", lead=title)
        if finding.png:
            document.figure(finding.png, title)
        width, shown = len(finding.columns), finding.rows[:_FINDING_ROWS]
        rows = [[*row, *[None] * width][:width] for row in shown]
        if len(finding.rows) > len(shown):
            title += f" The first {len(shown)} of {len(finding.rows):,} rows."
        numeric = {
            name
            for at, name in enumerate(finding.columns)
            if any(type(row[at]) in (int, float) for row in rows)
        }
        # A wide table continues below, beside its first column.
        for start in range(1, max(width, 2), _FINDING_COLUMNS - 1) if width else ():
            part = [0, *range(start, min(start + _FINDING_COLUMNS - 1, width))]
            cells = [[format_cell(row[at]) for at in part] for row in rows]
            document.table([finding.columns[at] for at in part], cells, title, numeric)
