"""Papers as references, and as a table with their answers that imports again as it was."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from reprodesk.common.results import Cell
from reprodesk.exchange.importing.targets import EXTRA_HEADINGS
from reprodesk.exchange.references.columns import authors_cell, tags_cell
from reprodesk.exchange.references.reference import Reference
from reprodesk.exchange.tables.writing import Rows
from reprodesk.review.dossier import Dossier
from reprodesk.review.paper import Paper
from reprodesk.review.rating import Consensus
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace import pdf_store
from reprodesk.workspace.workspace import Workspace

_EXTRAS = {t: heading for t, heading in EXTRA_HEADINGS.items() if not t.startswith("agreed.")}
# "Year", "Venue" and "Authors" are questions of the rubric, so the paper's own are named apart.
_COLUMNS = (
    *("Paper ID", "Title", "Author Names", "Publication Year", "Publication Title"),
    *("DOI", "arXiv", "URL", "Abstract", "Tags", "PDF", "Reviewer", "Rating Submitted"),
    *(question.column for question in QUESTIONS.values()),
    *_EXTRAS.values(),
)


def references(workspace: Workspace, dossiers: Iterable[Dossier], out: Path) -> Iterator[Reference]:
    for paper in (dossier.paper for dossier in dossiers):
        pdf = _pdf(workspace, paper, out)
        yield Reference(
            title=paper.title,
            authors=paper.authors,
            year=paper.year,
            venue=paper.venue,
            doi=paper.doi,
            arxiv=paper.arxiv,
            url=paper.url,
            abstract=paper.abstract,
            tags=paper.tags,
            files=(pdf,) if pdf else (),
        )


def table(workspace: Workspace, dossiers: Iterable[Dossier], out: Path) -> tuple[list[str], Rows]:
    """A row for each rating, or for the paper alone if it has none.

    A question has a column for the consensus once the lab has settled it on any paper.
    """
    settled = {key for d in workspace.dossiers_with(Consensus) for key in d.consensus.answers}
    agreed = [key for key in QUESTIONS if key in settled]
    columns = [*_COLUMNS, *(EXTRA_HEADINGS[f"agreed.{key}"] for key in agreed)]
    return columns, _rows(workspace, dossiers, out, agreed)


def _rows(
    workspace: Workspace, dossiers: Iterable[Dossier], out: Path, agreed: Sequence[str]
) -> Iterator[Sequence[Cell]]:
    names, extras = workspace.names, [target.split(".") for target in _EXTRAS]
    for dossier in dossiers:
        consensus = list(map(dossier.consensus.answers.get, agreed)) if agreed else []
        paper = dossier.paper
        details: list[Cell] = [dossier.id, paper.title, authors_cell(paper.authors), paper.year]
        details += paper.venue, paper.doi, paper.arxiv, paper.url, paper.abstract
        details += tags_cell(paper.tags), _pdf(workspace, paper, out)
        if not dossier.ratings:
            yield details + [None] * (len(_COLUMNS) - len(details)) + consensus
        for reviewer, rating in dossier.ratings.items():
            yield [
                *details,
                names.get(reviewer, "Unnamed reviewer"),
                "Yes" if rating.submitted else "No",
                *map(rating.answers.get, QUESTIONS),
                *(getattr(rating, part).get(key) for part, key in extras),
                *consensus,
            ]


def _pdf(workspace: Workspace, paper: Paper, out: Path) -> str:
    """Relative to the export, so that it holds when both move."""
    path = pdf_store.inside(workspace, paper.pdf_path) if paper.pdf_path else None
    try:
        return Path(os.path.relpath(path, out.resolve().parent)).as_posix() if path else ""
    except ValueError:  # on another drive
        return str(path)
