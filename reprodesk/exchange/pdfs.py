"""PDFs on their way into a workspace, and the suggestions that were read from them."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reprodesk.common.errors import Cancelled, InputError, explain
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.tables.source import printable
from reprodesk.pdf.batch import extract_all, find_pdfs
from reprodesk.pdf.limits import is_over_limit
from reprodesk.pdf.suggestions import VERSION, Extraction
from reprodesk.review.identifiers import normal_arxiv, normal_doi
from reprodesk.review.paper import Paper
from reprodesk.workspace import pdf_store
from reprodesk.workspace.workspace import Workspace

#: Causes that lie in the file. After any other, such as a time-out, it is worth trying again.
_LASTING = ("scanned", "encrypted", "is damaged")


@dataclass(frozen=True)
class PreparedPdf:
    path: Path  # as given
    paper: Paper  # not yet saved
    problem: str = ""  # why nothing could be suggested, without the file's name


@dataclass(frozen=True)
class FailedPdf:
    path: Path
    reason: str  # without the file's name

    def __str__(self) -> str:
        return f"{self.path.name}: {self.reason}"


@dataclass(frozen=True)
class _Cached:
    version: int
    outcome: Extraction | str


def prepare_pdfs(
    workspace: Workspace, paths: Iterable[Path], progress: Progress = silent
) -> list[PreparedPdf | FailedPdf]:
    """Read and store these PDFs, and those in these folders, in order. Cancelling keeps none."""
    paths = find_pdfs(paths)
    results: dict[Path, PreparedPdf | FailedPdf] = {}
    outcomes: dict[Path, Extraction | str] = {}
    for path in paths:
        progress(0, len(paths), "Reading PDFs")
        try:
            pdf_store.check(path)
            if known := cached(workspace, pdf_store.digest(path)):
                outcomes[path] = known
        except (InputError, OSError) as error:
            results[path] = FailedPdf(path, _cause(path, explain(error)))
    unread = [path for path in paths if path not in results and path not in outcomes]
    outcomes |= _extract(unread, progress)
    try:
        for done, (path, outcome) in enumerate(outcomes.items()):
            progress(done, len(outcomes), "Copying PDFs")
            results[path] = _prepare(workspace, path, outcome)
    except Cancelled:
        stored = (r.paper.pdf_hash for r in results.values() if isinstance(r, PreparedPdf))
        pdf_store.discard(workspace, stored)
        raise
    return [results[path] for path in paths]


def store_pdf(workspace: Workspace, path: Path) -> tuple[str, str]:
    """The `pdf_path` and `pdf_hash` of a PDF stored unread. Raises `InputError` or `OSError`."""
    return pdf_store.store(workspace, path)


def cached(workspace: Workspace, pdf_hash: str) -> Extraction | str | None:
    """What was read from a file, or why nothing could be; None if it has not been tried."""
    kept = workspace.local.get("extraction", _Cached, paper=pdf_store.cache_key(pdf_hash))
    return kept.outcome if kept and kept.version == VERSION else None


def read(
    workspace: Workspace, found: pdf_store.Found, progress: Progress = silent
) -> Extraction | str:
    """As `cached`, reading the file if need be."""
    outcome = cached(workspace, found.pdf_hash)
    if outcome is None:
        outcome = _extract([found.path], progress)[found.path]
        _remember(workspace, found.pdf_hash, outcome)
    return outcome


def _extract(paths: list[Path], progress: Progress) -> dict[Path, Extraction | str]:
    outcomes: Any = extract_all(paths, progress)
    with closing(outcomes):
        return {p: _cause(p, o) if isinstance(o, str) else o for p, o in outcomes}


def _prepare(
    workspace: Workspace, path: Path, outcome: Extraction | str
) -> PreparedPdf | FailedPdf:
    if isinstance(outcome, str) and is_over_limit(outcome):
        return FailedPdf(path, outcome)
    try:
        pdf_path, pdf_hash = store_pdf(workspace, path)
    except (InputError, OSError) as error:
        return FailedPdf(path, _cause(path, explain(error)))
    _remember(workspace, pdf_hash, outcome)
    details: dict[str, Any] = {} if isinstance(outcome, str) else _details(outcome)
    details.setdefault("title", printable(path.stem))
    paper = Paper(**details, pdf_path=pdf_path, pdf_hash=pdf_hash)
    return PreparedPdf(path, paper, outcome if isinstance(outcome, str) else "")


def _details(extraction: Extraction) -> dict[str, Any]:
    found = extraction.details | {"venue": extraction.answers["venue"]}
    text = {key: " ".join(str(suggestion.value or "").split()) for key, suggestion in found.items()}
    details = {
        "title": text["title"],
        "authors": tuple(filter(None, text["authors"].split("; "))),
        "year": found["year"].value,
        "venue": text["venue"],
        "doi": normal_doi(text["doi"]),
        "arxiv": normal_arxiv(text["arxiv"]),
    }
    return {name: value for name, value in details.items() if value}


def _remember(workspace: Workspace, pdf_hash: str, outcome: Extraction | str) -> None:
    if isinstance(outcome, str):
        worth_keeping = any(cause in outcome for cause in _LASTING)
    else:
        worth_keeping = outcome.sha256 == pdf_hash  # or the file changed while it was read
    if worth_keeping:
        key = pdf_store.cache_key(pdf_hash)
        workspace.local.set("extraction", _Cached(VERSION, outcome), paper=key)


def _cause(path: Path, message: str) -> str:
    return message.removeprefix(f"{path.name}: ")
