"""DOIs and arXiv ids in one spelling, so that the same paper is recognised."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ARXIV = re.compile(
    r"(?:^|arxiv[:./ ]\s*|arxiv\.org/(?:abs|pdf)/)"
    r"(\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
)


def normal_doi(text: str) -> str:
    """The DOI in a link or citation, in lower case, or ""."""
    found = _DOI.search(unquote(text).lower())
    if not found:
        return ""
    doi = found[0].rstrip(".,;\"'}")
    # Brackets are legal inside a DOI, so only an unopened one is the sentence's.
    while doi[-1] in ")]>" and doi.count(doi[-1]) > doi.count("([<"[")]>".index(doi[-1])]):
        doi = doi[:-1].rstrip(".,;")
    return doi


def normal_arxiv(text: str) -> str:
    """The arXiv id in a link, stamp or arXiv DOI, without its version, or ""."""
    found = _ARXIV.search(text.strip().lower())
    return found[1] if found else ""
