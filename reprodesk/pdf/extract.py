"""Every suggestion that one PDF supports. pdfium is not thread-safe: see `batch` for many."""

from pathlib import Path

from reprodesk.pdf.authors import suggest_authors
from reprodesk.pdf.captions import find_captions, suggest_count
from reprodesk.pdf.paper import Paper, joined
from reprodesk.pdf.prose import Prose
from reprodesk.pdf.publication import suggest_publication
from reprodesk.pdf.reading import read_pages
from reprodesk.pdf.references import suggest_references
from reprodesk.pdf.sections import find_sections, suggest_pages
from reprodesk.pdf.suggestions import Extraction
from reprodesk.pdf.title import find_title, first_page, suggest_title


def extract(path: Path) -> Extraction:
    """Raises `InputError` for a scanned, encrypted, damaged or oversized file."""
    sha256, pages = read_pages(Path(path))
    paper = Paper(pages)
    sections = find_sections(paper, first_page(paper))
    title = find_title(paper, sections.first_page)
    names, authors = suggest_authors(paper, title)
    published = suggest_publication(paper, sections.first_page)
    main = Prose(paper, sections.main)
    captions = find_captions(paper, sections.main)
    details = {"title": suggest_title(paper, title), "authors": names}
    details |= {key: published[key] for key in ("year", "doi", "arxiv")}
    answers = {
        "pages": suggest_pages(paper, sections),
        "authors": authors,
        "references": suggest_references(paper, sections.bibliography),
        "tables": suggest_count(paper, captions, "table", main.lower),
    }
    answers |= {key: published[key] for key in ("year", "venue", "venue_type")}
    return Extraction(sha256, len(pages), details, answers, {})


def plain_text(path: Path) -> str:
    """The running text, a page to a line, with broken words mended and no running heads."""
    paper = Paper(read_pages(Path(path))[1])
    return "\n".join(joined(page.lines) for page in paper.pages)
