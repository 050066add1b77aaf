"""Many PDFs at once, on all cores. The calling process never loads pdfium."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from reprodesk.common.progress import Progress, silent
from reprodesk.pdf.suggestions import Extraction
from reprodesk.pdf.workers import run_each

TIME_LIMIT = 120.0  # seconds a file


@dataclass(frozen=True)
class PlainText:
    """Wraps a paper's text, so that a bare string is always an error."""

    text: str


def find_pdfs(paths: Iterable[Path]) -> list[Path]:
    """The files given, and the PDFs at any depth in the folders given, each once."""
    found: list[Path] = []
    for path in paths:
        found += sorted(filter(_is_pdf, path.rglob("*"))) if path.is_dir() else [path]
    return list(dict.fromkeys(found))


def extract_all(
    paths: Iterable[Path],
    progress: Progress = silent,
    *,
    seconds: float = TIME_LIMIT,
    processes: int | None = None,
) -> Iterator[tuple[Path, Extraction | str]]:
    """Each file with its suggestions or a one-line error, in the order in which they finish.

    `progress` is called ten times a second. Raising `Cancelled` from it, or closing the
    iterator, kills the workers.
    """
    return run_each(_extract, list(paths), progress, seconds, processes)


def plain_texts(
    paths: Iterable[Path],
    progress: Progress = silent,
    *,
    seconds: float = TIME_LIMIT,
    processes: int | None = None,
) -> Iterator[tuple[Path, PlainText | str]]:
    """As `extract_all`, for the text alone."""
    return run_each(_plain_text, list(paths), progress, seconds, processes)


def _is_pdf(path: Path) -> bool:
    # macOS leaves a "._" companion beside each file on foreign drives and in archives.
    return path.suffix.lower() == ".pdf" and not path.name.startswith("._") and path.is_file()


def _extract(path: Path) -> Extraction:
    from reprodesk.pdf.extract import extract

    return extract(path)


def _plain_text(path: Path) -> PlainText:
    from reprodesk.pdf.extract import plain_text

    return PlainText(plain_text(path))
