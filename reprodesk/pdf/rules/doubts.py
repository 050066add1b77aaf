"""Withdraws suggestions where a file is unlike the papers that the rules hold on."""

from collections.abc import Collection
from dataclasses import replace

from reprodesk.pdf.layout import is_photographed
from reprodesk.pdf.paper import Paper
from reprodesk.pdf.prose import Prose
from reprodesk.pdf.rules.sections import Sections
from reprodesk.pdf.suggestions import Extraction, Suggestion, cannot_tell

_FROM_DRAWING = {"plots", "concept_figures", "other_figures", "equations", "numbered_equations"}
_IN_ANY_LANGUAGE = {"pages", "authors", "year", "references", "equations", "numbered_equations"}


def with_doubts(found: Extraction, paper: Paper, sections: Sections, text: Prose) -> Extraction:
    everything = {*found.answers, *found.counts}
    if sum(map(is_photographed, paper.pages)) > 0.8 * len(paper.pages):
        found = _withdraw(found, _FROM_DRAWING, "the pages are scans, with recognised text only")
        return replace(_unsure(found, everything, details=True), equations_by_page=())
    common = sum(map(text.lower.count, (" the ", " of ", " and ", " is ")))
    if common < len(text.lower) / 250 - 8:
        found = _withdraw(found, everything - _IN_ANY_LANGUAGE, "the text is not in English")
        return _unsure(found, everything, details=True)
    if not sections.bibliography:  # so where the main text ends is a guess
        return _unsure(found, everything - {"authors", "year"}, details=False)
    return found


def _withdraw(found: Extraction, keys: Collection[str], reason: str) -> Extraction:
    def kept(group: dict[str, Suggestion]) -> dict[str, Suggestion]:
        return {key: cannot_tell(reason) if key in keys else s for key, s in group.items()}

    return replace(found, answers=kept(found.answers), counts=kept(found.counts))


def _unsure(found: Extraction, keys: Collection[str], *, details: bool) -> Extraction:
    def lowered(group: dict[str, Suggestion], keys: Collection[str]) -> dict[str, Suggestion]:
        return {key: replace(s, confident=False) if key in keys else s for key, s in group.items()}

    return replace(
        found,
        details=lowered(found.details, found.details if details else ()),
        answers=lowered(found.answers, keys),
        counts=lowered(found.counts, keys),
    )
