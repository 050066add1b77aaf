from dataclasses import replace

import bibtexparser
import pytest
import rispy
from hypothesis import given
from hypothesis import strategies as st

from reprodesk.exchange.references.reading import read_references
from reprodesk.exchange.references.reference import Reference
from reprodesk.exchange.references.writing import write_bibtex, write_csl, write_ris

PIECES = [
    *"\\{}%$&#_~^`'\"-,;@= aéΩ深😀",
    *[" and ", "others", "\\alpha", "<i>", "</i>", "&amp;", "ER  - ", "@misc{x,", "--", ", "],
]
text = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda p: " ".join("".join(p).split()))
filled = text.filter(bool)
references = st.builds(
    Reference,
    title=filled,
    authors=st.lists(filled, max_size=3).map(tuple),
    year=st.none() | st.integers(1600, 2099),
    venue=text,
    doi=st.sampled_from(["", "10.1000/a_b", "10.1002/(sici)1097<3::aid>3.0.co;2-x"]),
    arxiv=st.sampled_from(["", "2101.00001", "hep-th/9901001"]),
    url=st.sampled_from(["", "https://example.org/~a_b?c=1%20&d#e"]),
    abstract=st.lists(filled, max_size=3).map("\n".join),
    tags=st.lists(filled, max_size=3, unique=True).map(tuple),
    files=st.sampled_from([(), ("C:\\Papers\\a; b_c.pdf", "/papers/50% é.pdf"), ("Users/a.pdf",)]),
)


@pytest.mark.parametrize("write", [write_bibtex, write_ris, write_csl])
@given(written=st.lists(references, min_size=1, max_size=4))
def test_references_come_back_as_written(tmp_path_factory, write, written):
    path = tmp_path_factory.getbasetemp() / "round-trip"
    write(path, written)
    assert [replace(found, line=0) for found in read_references(path)] == written


def test_other_programs_read_what_we_write(tmp_path):
    paper = Reference(title="Deep nets", authors=("Müller, A.", "Lee, B."), year=2020, venue="J")
    write_bibtex(tmp_path / "a.bib", [paper, paper])
    entries = bibtexparser.parse_file(tmp_path / "a.bib").entries
    assert [entry.key for entry in entries] == ["muller2020deep", "muller2020deep-2"]
    assert entries[0]["author"] == "Müller, A. and Lee, B."
    write_ris(tmp_path / "a.ris", [paper])
    (entry,) = rispy.load(tmp_path / "a.ris", encoding="utf-8")
    assert (entry["title"], entry["authors"]) == ("Deep nets", list(paper.authors))
