"""Saving compared claims as LaTeX, CSV or plots."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from reprodesk.exchange import results
from reprodesk.review.comparison import Comparison
from reprodesk.study.claim_results import claim_results


def save_comparisons(papers: Mapping[str, Sequence[Comparison]], path: Path) -> None:
    """In the format that the extension names. Further plots go into numbered files."""
    if path.suffix.lower() == ".tex":
        from reprodesk.exchange.report.latex import save_tables

        save_tables(list(papers.items()), path)
        return
    comparisons = [each for group in papers.values() for each in group]
    names = [paper for paper, group in papers.items() for _ in group]
    first, *rest = claim_results(comparisons, names)
    results.save(first, path)
    for number, result in enumerate(rest if path.suffix.lower() != ".csv" else (), 2):
        results.save(result, path.with_stem(f"{path.stem}-{number}"))
