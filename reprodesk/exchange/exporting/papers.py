"""Papers as references, and as a table with their answers that imports again as it was."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from reprodesk.common.results import Cell
from reprodesk.exchange.importing.mapping import EXTRA_HEADINGS
from reprodesk.exchange.references.columns import authors_cell, tags_cell
from reprodesk.exchange.references.reference import Reference
from reprodesk.review.dossier import Dossier
from reprodesk.review.paper import Paper
from reprodesk.review.rubric import QUESTIONS
from reprodesk.workspace import pdf_store
from reprodesk.workspace.workspace import Workspace

# "Year", "Venue" and "Authors" are questions of the rubric, so the paper's own are named apart.
COLUMNS = (
    *("Paper ID", "Title", "Author Names", "Publication Year", "Publication Title"),
    *("DOI", "arXiv", "URL", "Abstract", "Tags", "PDF", "Reviewer", "Rating Submitted"),
    *(question.column for question in QUESTIONS.values()),
    *EXTRA_HEADINGS.values(),
)
_EXTRAS = [target.split(".") for target in EXTRA_HEADINGS]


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


def rows(workspace: Workspace, dossiers: Iterable[Dossier], out: Path) -> Iterator[Sequence[Cell]]:
    """A row for each rating, or for the paper alone if it has none."""
    names: Mapping[str, str] = workspace.names
    for dossier in dossiers:
        paper = dossier.paper
        details: list[Cell] = [dossier.id, paper.title, authors_cell(paper.authors), paper.year]
        details += paper.venue, paper.doi, paper.arxiv, paper.url, paper.abstract
        details += tags_cell(paper.tags), _pdf(workspace, paper, out)
        if not dossier.ratings:
            yield details + [None] * (len(COLUMNS) - len(details))
        for reviewer, rating in dossier.ratings.items():
            yield [
                *details,
                names.get(reviewer, "Unnamed reviewer"),
                "Yes" if rating.submitted else "No",
                *map(rating.answers.get, QUESTIONS),
                *(getattr(rating, part).get(key) for part, key in _EXTRAS),
            ]


def _pdf(workspace: Workspace, paper: Paper, out: Path) -> str:
    """Relative to the export, so that it holds when both move."""
    path = pdf_store.inside(workspace, paper.pdf_path) if paper.pdf_path else None
    try:
        return Path(os.path.relpath(path, out.resolve().parent)).as_posix() if path else ""
    except ValueError:  # on another drive
        return str(path)
