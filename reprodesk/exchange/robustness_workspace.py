"""What the robustness analyses take from a workspace, and what they attach to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reprodesk.common.errors import InputError, NotEnoughData
from reprodesk.common.progress import Progress, silent
from reprodesk.common.results import Result
from reprodesk.common.words import count
from reprodesk.review.attempt import Attempt
from reprodesk.review.dossier import Dossier
from reprodesk.review.past_attempt import PastAttempt
from reprodesk.robustness.analysis import Analysis, quoted, sentences
from reprodesk.robustness.audit import Entry, normal_id
from reprodesk.workspace import overview, pdf_store
from reprodesk.workspace.actions.findings import attach_result
from reprodesk.workspace.workspace import Workspace

MOST_ROWS_ATTACHED = 200  # a longer table is for a spreadsheet, not for a report


@dataclass(frozen=True)
class PdfEntry:
    entry: Entry  # with no text yet
    pdf: Path | None


def pdf_entries(workspace: Workspace, new: bool, progress: Progress = silent) -> list[PdfEntry]:
    """A row for each attempt that has ended; with `new`, one for each other paper with a PDF too.

    As in the study, only "reproduced" is a success. A paper's first tag is its subfield.
    """
    rows = []
    for dossier in workspace.dossiers() if new else workspace.dossiers_with(Attempt, PastAttempt):
        progress(0, 0, "Gathering papers")
        paper = dossier.paper
        states = [a.state for a in dossier.all(Attempt)] + [
            a.state for a in dossier.all(PastAttempt)
        ]
        outcomes = [state == "reproduced" for state in states if state != "in_progress"]
        pdf = pdf_store.inside(workspace, paper.pdf_path)
        entry = Entry(paper.doi or paper.arxiv, place=paper.name, subfield=[*paper.tags, ""][0])
        rows += [PdfEntry(replace(entry, outcome=outcome), pdf) for outcome in outcomes]
        if new and pdf and not outcomes:
            rows.append(PdfEntry(entry, pdf))
    if all(row.entry.outcome is None for row in rows):
        raise NotEnoughData(f"{workspace.path.name} has no attempt that has ended, so no outcomes")
    return rows


def text_model(rows: Sequence[PdfEntry], progress: Progress = silent, **settings: int) -> Analysis:
    """Read the PDFs, model the rows that have an outcome and score the others."""
    from reprodesk.pdf.batch import PlainText, plain_texts
    from reprodesk.robustness import text_model

    read = dict(plain_texts({row.pdf for row in rows if row.pdf}, progress))
    texts = {pdf: found.text for pdf, found in read.items() if isinstance(found, PlainText)}
    entries = [replace(row.entry, text=texts.get(row.pdf or Path(), "")) for row in rows]
    analysis = text_model.text_model(
        [entry for entry in entries if entry.outcome is not None],
        [entry for entry in entries if entry.outcome is None],
        progress=progress,
        **settings,
    )
    unread = {
        entry.place: why if isinstance(why := read.get(row.pdf or Path()), str) else ""
        for row, entry in zip(rows, entries, strict=True)
        if not entry.text
    }
    if not unread:
        return analysis
    missing = Result(
        key="text-unread",
        title="Papers with no text",
        reading=sentences(
            f"The model could not use {count(len(unread), 'paper')}.",
            "No paper has text, so there is only the audit." * (not any(texts.values())),
        ),
        columns=("Paper", "Why"),
        rows=[(name, why or "It has no PDF with text") for name, why in unread.items()],
    )
    return Analysis(analysis.figures | {"unread": list(unread)}, [*analysis.results, missing])


def find_paper(workspace: Workspace, name: str) -> Dossier:
    """By its id, or by a DOI or words that the search box would narrow to that paper."""
    if dossier := workspace.dossier(name):
        return dossier
    rows = overview.find(workspace, normal_id(name)) if normal_id(name) else []
    found = list(workspace.dossiers(overview.ids(workspace, rows[:500])))
    exact = [
        dossier
        for dossier in found
        if normal_id(name) in map(normal_id, (dossier.paper.title, dossier.paper.doi))
    ]
    if len(exact or found) != 1:
        matches = f"{len(rows):,} papers match" if rows else "no paper matches"
        raise InputError(
            f"{workspace.path.name}: {matches} {quoted(name)}; give its DOI, title or id"
        )
    return (exact or found)[0]


def attach(
    workspace: Workspace, paper: str, results: Sequence[Result], *, from_answers: bool = False
) -> list[Result]:
    """Attach all but the long listings, and return those attached."""
    from reprodesk.common.plotting import render

    short = [result for result in results if len(result.rows) <= MOST_ROWS_ATTACHED]
    pictures = [render(result.plot, dpi=150) if result.plot else b"" for result in short]
    for result, png in zip(short, pictures, strict=True):
        attach_result(workspace, paper=paper, result=result, png=png, from_answers=from_answers)
    return short
