"""Every suggestion that one PDF supports. pdfium is not thread-safe: see `batch` for many."""

from pathlib import Path

from reprodesk.pdf.paper import Paper, joined
from reprodesk.pdf.prose import Prose
from reprodesk.pdf.reading import read_pages
from reprodesk.pdf.rules import judgements, resources
from reprodesk.pdf.rules.authors import suggest_authors
from reprodesk.pdf.rules.captions import find_captions, suggest_count
from reprodesk.pdf.rules.code import suggest_code
from reprodesk.pdf.rules.doubts import with_doubts
from reprodesk.pdf.rules.equations import (
    find_equations,
    find_numbers,
    suggest_equations,
    suggest_numbered,
)
from reprodesk.pdf.rules.figures import is_pseudo_code, suggest_figures
from reprodesk.pdf.rules.floats import Float, find_floats
from reprodesk.pdf.rules.passages import find_passages
from reprodesk.pdf.rules.proofs import suggest_proofs
from reprodesk.pdf.rules.publication import suggest_publication
from reprodesk.pdf.rules.references import suggest_references
from reprodesk.pdf.rules.sections import Sections, find_sections, suggest_pages
from reprodesk.pdf.rules.title import find_title, first_page, suggest_title
from reprodesk.pdf.suggestions import Extraction, Suggestion


def extract(path: Path) -> Extraction:
    """Raises `InputError` for a scanned, encrypted, damaged or oversized file."""
    sha256, pages = read_pages(Path(path))
    paper = Paper(pages)
    sections = find_sections(paper, first_page(paper))
    main = Prose(paper, sections.main)
    whole = Prose(paper, sections.main + sections.appendix) if sections.appendix else main

    title_lines = find_title(paper, sections.first_page)
    title = suggest_title(paper, title_lines)
    names, authors = suggest_authors(paper, title_lines)
    published = suggest_publication(paper, sections.first_page)
    code, code_url = suggest_code(paper, whole, str(title.value or ""), str(names.value or ""))
    details = {"title": title, "authors": names, "code_url": code_url}
    details |= {key: published[key] for key in ("year", "doi", "arxiv")}

    captions = find_captions(paper, sections.main)
    floats = find_floats(paper, captions)
    figures = [found for found in floats if found.caption.kind == "figure"]
    listings = [found for found in floats if found.caption.kind == "algorithm"]
    listings += filter(is_pseudo_code, figures)
    equations, numbered, by_page = _equations(paper, sections, floats, listings)
    proofs = suggest_proofs(paper)
    hardware = resources.hardware_mentions(whole)
    answers = {
        "pages": suggest_pages(paper, sections),
        "authors": authors,
        "references": suggest_references(paper, sections.bibliography),
        "equations": equations,
        "proofs": proofs,
        "tables": suggest_count(paper, captions, "table", main.lower),
        **suggest_figures(paper, figures),
        "has_appendix": resources.suggest_appendix(paper, sections, main),
        "code_available": code,
        "public_data": resources.suggest_public_data(whole),
        "exact_compute": resources.suggest_hardware(hardware, whole),
        "compute_needed": judgements.suggest_compute(hardware, whole),
        "pseudo_code": judgements.suggest_pseudo_code(paper, listings, main),
        "hyperparameters": judgements.suggest_hyperparameters(whole),
        "toy_problem": judgements.suggest_toy_problem(main),
        "rigor": judgements.suggest_rigor(paper, proofs, len(floats) - len(listings), main),
        **{key: published[key] for key in ("year", "venue_type", "venue")},
    }
    counts = {
        "figures": suggest_count(paper, captions, "figure", main.lower),
        "algorithms": Suggestion(
            len(listings),
            all(found.caption.kind == "algorithm" for found in listings),
            tuple(paper.place(found.caption.lines) for found in listings),
            "Captioned algorithms in the main text, and figures that hold pseudo-code.",
        ),
        "numbered_equations": numbered,
    }
    passages = find_passages(whole, code.places)
    found = Extraction(sha256, len(pages), details, answers, passages, counts, by_page)
    return with_doubts(found, paper, sections, main)


def plain_text(path: Path) -> str:
    """The running text, a page to a line, with broken words mended and no running heads."""
    paper = Paper(read_pages(Path(path))[1])
    return "\n".join(joined(page.lines) for page in paper.pages)


def _equations(
    paper: Paper, sections: Sections, floats: list[Float], listings: list[Float]
) -> tuple[Suggestion, Suggestion, tuple[int, ...]]:
    """All equations in the main text, the numbered ones, and the number on each page."""
    drawn = {line for found in floats if found not in listings for line in found.lines}
    main = find_equations(paper, [line for line in sections.main if line not in drawn])
    by_page = [0] * len(paper.pages)
    for equation in main + find_equations(paper, sections.appendix):
        by_page[equation.lines[0].page] += equation.count
    numbered = suggest_numbered(paper, find_numbers(paper, sections.main))
    return suggest_equations(paper, main), numbered, tuple(by_page)
