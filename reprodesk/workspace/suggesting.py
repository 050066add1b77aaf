"""What to offer a reviewer: answers from the PDF and the paper's details, and passages to read."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from reprodesk.pdf.suggestions import Extraction, Place, Suggestion
from reprodesk.review.checklist import Checklist
from reprodesk.review.paper import Paper
from reprodesk.review.rubric import QUESTIONS, Answer, fold

_DETAILS = "From the paper’s details."


def suggestions_for(paper: Paper, extraction: Extraction | None) -> dict[str, Suggestion]:
    """By question. The details outrank the PDF, since a person may have corrected them."""
    found = dict(extraction.answers) if extraction else {}
    details = {"year": paper.year, "venue": paper.venue, "authors": len(paper.authors)}
    for key, value in details.items():
        read = found.get(key)
        if not value:
            continue
        if read is None or read.value is None:
            # Until its PDF is read, the details may be no more than a guess made from it.
            found[key] = Suggestion(value, bool(extraction) or not paper.pdf_path, why=_DETAILS)
        elif fold(str(read.value)) != fold(str(value)):
            why = f"{_DETAILS} The PDF suggests {read.value}."
            found[key] = replace(read, value=value, confident=False, why=why)
    return {k: s for k, s in found.items() if s.value is None or QUESTIONS[k].accepts(s.value)}


def values(suggestions: Mapping[str, Suggestion]) -> dict[str, Answer]:
    return {key: s.value for key, s in suggestions.items() if s.value is not None}


def related(checklists: Iterable[Checklist], key: str) -> set[str]:
    """The questions and items that bear on this one, whichever of the two names the other."""
    keys: set[str] = set()
    for checklist in checklists:
        for criterion in checklist.criteria:
            for item in criterion.items:
                if item.key == key:
                    keys.update(item.related, (sibling.key for sibling in criterion.items))
                elif key in item.related:
                    keys.add(item.key)
    return keys - {key}


def candidates(
    extraction: Extraction, checklists: Iterable[Checklist], item: str
) -> tuple[Place, ...]:
    """Passages worth reading for an item: its criterion's, or else those of what it relates to."""
    checklists = list(checklists)
    criterion = {i.key: c.key for each in checklists for c in each.criteria for i in c.items}
    if criterion.get(item) in extraction.passages:
        return extraction.passages[criterion[item]]
    places: list[Place] = []
    for key in sorted(related(checklists, item)):
        if key in extraction.answers:
            places += extraction.answers[key].places
        else:
            places += extraction.passages.get(criterion.get(key, ""), ())
    return tuple(dict.fromkeys(places))
