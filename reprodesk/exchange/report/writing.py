"""Writes a report in the format that the file's extension names."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import Any

from reprodesk.common import files
from reprodesk.common.clock import Clock
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.exchange.outputs import check_output
from reprodesk.workspace import pdf_store
from reprodesk.workspace.lookup import has_pdf
from reprodesk.workspace.reader import Reader

#: Each module has `render(document, progress)`, which returns bytes.
_RENDERERS = {".html": "html", ".htm": "html", ".pdf": "pdf", ".md": "markdown", ".docx": "word"}


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (*_RENDERERS, ".tex"):
        raise InputError(f"{path.name}: a report’s name ends in .pdf, .html, .md, .docx or .tex")
    check_output(path)


def write_report(
    workspace: Reader,
    path: Path,
    papers: Sequence[str] | None = None,
    *,
    summary: bool = False,
    anonymous: bool = False,
    title: str = "",
    today: date | None = None,
    progress: Progress = silent,
) -> str:
    """For these papers or, with None, for all. Returns what the user should be told, if anything.

    A .tex file holds only the claims, as tables.
    """
    from reprodesk.exchange.report.compose import compose, gather

    check_name(path)
    if path.is_file() and has_pdf(workspace, pdf_store.digest(path)):
        raise InputError(f"{path.name} is the PDF of a paper; save under another name")
    if path.suffix.lower() == ".tex":
        from reprodesk.exchange.report.latex import save_claims

        save_claims(gather(workspace, papers, anonymous=anonymous)[0], path)
        return ""
    document = compose(
        workspace,
        papers,
        today=today or Clock().today(),
        summary=summary,
        anonymous=anonymous,
        title=title,
        progress=progress,
    )
    renderer = import_module(f"{__package__}.{_RENDERERS[path.suffix.lower()]}")
    files.write_bytes(path, renderer.render(document, progress))
    return "\n".join(document.notices)


def write_from(database: Path, me: str, progress: Progress = silent, **arguments: Any) -> str:
    """As `write_report`, in a worker process, which reads the replica for itself."""
    with closing(Reader(database, me)) as reader:
        return write_report(reader, progress=progress, **arguments)
