"""The readers of references and tables, beside the libraries that parse the same files."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import bibtexparser
import pandas as pd
import rispy
from bibtexparser.middlewares import LatexDecodingMiddleware

from benchmarks.harness import Timing, seconds
from reprodesk.exchange.references.reading import read_references
from reprodesk.exchange.references.reference import Reference
from reprodesk.exchange.references.writing import write_bibtex, write_csl, write_ris
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.writing import write_csv

BUDGET_PER_RECORD = 5 / 100_000


def paper(number: int) -> Reference:
    return Reference(
        title=f"A study of deep networks, part {number}",
        authors=("Müller, A.", "Lee, B.", f"Author {number}"),
        year=2020,
        venue="Journal of Studies",
        doi=f"10.1000/{number}",
        abstract="some words of an abstract " * 30 + "and 5% more",
    )


def run(scratch: Path) -> Iterator[Timing]:
    def timed(work: partial[object]) -> float:
        return seconds(work, repeat=1)

    path = scratch / "references"
    write_bibtex(path, map(paper, range(1000)))
    decode = [LatexDecodingMiddleware()]
    baseline = timed(partial(bibtexparser.parse_file, str(path), append_middleware=decode))
    ours = seconds(partial(read_references, path))
    yield Timing("Read 1,000 BibTeX records, Python", ours, baseline, "bibtexparser, decoding", 0.5)

    for size in (10_000, 100_000):
        papers = list(map(paper, range(size)))
        for name, write in (("BibTeX", write_bibtex), ("CSL-JSON", write_csl), ("RIS", write_ris)):
            write(path, papers)
            work, ours = (
                f"Read {size:,} {name} records, Python",
                timed(partial(read_references, path)),
            )
            yield Timing(work, ours, size * BUDGET_PER_RECORD, "budget", 1)
        yield Timing(work, ours, timed(partial(rispy.load, path, encoding="utf-8")), "rispy")
        rows = [(paper.title, paper.year, paper.doi, paper.abstract) for paper in papers]
        write_csv(path, ["Title", "Year", "DOI", "Abstract"], rows)
        ours, baseline = timed(partial(read_table, path)), timed(partial(pd.read_csv, path))
        yield Timing(f"Read {size:,} CSV rows, Python", ours, baseline, "pandas.read_csv")
