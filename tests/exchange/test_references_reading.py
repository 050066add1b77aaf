import json
import runpy

import pytest

from reprodesk.common.errors import Cancelled, InputError
from reprodesk.exchange.references.attachments import bibtex_pdf_paths, locate, pdf_paths
from reprodesk.exchange.references.columns import HEADINGS, guess_columns, references_in
from reprodesk.exchange.references.latex import from_latex
from reprodesk.exchange.references.reading import (
    is_reference_file,
    is_reference_text,
    parse_references,
    read_references,
)
from reprodesk.exchange.references.reference import Reference, Skipped
from reprodesk.exchange.tables.reading import parse_table, read_table


def test_real_exports(shared):
    folder = shared / "data/references"
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert len(cases) >= 38
    for case in cases:
        path = folder / case["file"]
        if is_reference_file(path):
            records = read_references(path)
        else:
            table = read_table(path, expect=HEADINGS)
            records = references_in(table, guess_columns(table))
        assert [type(found) for found in records] == [Reference] * case["records"], path.name
        if "distinct_dois" in case:
            assert len({found.doi for found in records} - {""}) == case["distinct_dois"], path.name
        if "first_title" in case:
            letters = runpy.run_path(str(shared / "tools/score_extraction.py"))["letters"]
            assert letters(records[0].title) == letters(case["first_title"]), path.name


SAME_PAPER = {
    "bibtex": """@string{j = "Journal of"}
        @Article(key, Title = "50% {B}etter
           nets", author = {M{\\"u}ller, A. and
           Lee, B. and others}, % a remark
        journal = j # { Nets}, year = 2020, doi = {10.1000/A\\_b}, keywords = {x; y},)""",
    "biblatex": """@online{title={50\\% Better nets}, author={Müller, A. and Lee, B.},
        journaltitle={Journal of Nets}, date={2020-03-01}, doi={10.1000/a_b}, keywords={x,y}}""",
    "ris": "\ufeffTY  - JOUR\r\nT1  - 50% <i>Better</i>\r\n  nets\r\nAU  - Müller, A.\r\n"
    "AU  - Lee, B.\r\nY1  - 2020///\r\nJO  - Journal of Nets\r\nKW  - x\r\ny\r\n"
    "DO  - https://doi.org/10.1000/a_b\r\n",
    "medline": "PMID- 1\nDP  - 2020 Mar\nTI  - 50% Better\n      nets\nLID - S1 [pii]\n"
    "LID - 10.1000/a_b [doi]\nFAU - Müller, A.\nAU  - Müller A\nFAU - Lee, B.\n"
    "JT  - Journal of Nets\nOT  - x\nOT  - *y\n",
    "endnote": "%0 Journal Article\n%T 50% Better nets\n%A Müller, A.\n%A Lee, B.\n%D 2020\n"
    "%J Journal of Nets\n%R 10.1000/a_b\n%K x\ny\n",
    "web of science": "FN Web of Science\nVR 1.0\nPT J\nAU Müller, A.\n   Lee, B.\n"
    "TI 50% Better\n   nets\nSO Journal of Nets\nDE x; y\nPY 2020\nDI 10.1000/a_b\nER\n\nEF",
    "csl": """{"items": [{"title": ["50% Better nets"], "DOI": "10.1000/a_b", "keyword": "x, y",
        "author": [{"family": "Müller", "given": "A."}, {"literal": "Lee, B."}],
        "issued": {"date-parts": [["2020", 3]]}, "container-title": "Journal of Nets"}]}""",
}


@pytest.mark.parametrize("text", SAME_PAPER.values(), ids=SAME_PAPER)
def test_each_format_gives_the_same_paper(text):
    (found,) = parse_references(text)
    assert (found.title, found.year, found.venue) == ("50% Better nets", 2020, "Journal of Nets")
    assert found.authors == ("Müller, A.", "Lee, B.")
    assert (found.doi, found.tags) == ("10.1000/a_b", ("x", "y"))


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"Garc{\'\i}a, \v{S}im\'{a}k, Fran\c cois, Gro\ss e", "García, Šimák, François, Große"),
        (r"$\alpha$-nets \& \emph{more} -- {\bf 5\%}", "α-nets & more – 5%"),
        ("From $5 to $10, 50% off", "From $5 to $10, 50% off"),
        (r"\ours{} and \LaTeX: {\L}ukasz~{\o}", "ours and LaTeX: Łukasz ø"),
    ],
)
def test_latex(latex, plain):
    assert from_latex(latex) == plain


def test_a_broken_entry_costs_only_itself():
    records = parse_references(
        "@misc{a, title={One}}\n@misc{b, title={Two {open},\n year=2020\n"
        "@comment{x}\n%@misc{old, title={Old}}\n@misc{a, title={Three}} @misc{c, title={Four}}\n"
        "@misc{d,}\n@misc{e, title={Five}}, year=2020}\n"
    )
    assert [(found.line, getattr(found, "title", None)) for found in records] == [
        *[(1, "One"), (2, None), (6, "Three"), (6, "Four"), (7, None), (8, None)]
    ]


def test_an_entry_inherits_from_its_crossref():
    child, _ = parse_references(
        "@inproceedings{a, title={A}, crossref={P}}\n@proceedings{p, title={Nets 20}, year=2020}"
    )
    assert (child.title, child.venue, child.year) == ("A", "Nets 20", 2020)


def test_abbreviations_cannot_fill_the_memory():
    doubling = "@string{s = {xx}}\n" + "@string{s = s # s}\n" * 60
    assert len(parse_references(doubling + "@misc{a, title = s}")[0].title) < 5000


@pytest.mark.parametrize(
    "field",
    [
        "eprint={2101.00001v2}",
        "journal={arXiv preprint arXiv:2101.00001}",
        "journal={CoRR}, volume={abs/2101.00001}",
        "howpublished={\\url{https://arxiv.org/abs/2101.00001}}",
        "doi={10.48550/arXiv.2101.00001}",
    ],
)
def test_arxiv_ids_are_found_without_a_title(field):
    assert parse_references(f"@misc{{a, {field}}}")[0].arxiv == "2101.00001"


def test_every_tagged_record_is_accounted_for():
    records = parse_references(
        "1.\nTY  - JOUR\nTI  - No end\nTY  - JOUR\nER  -\n\n2.\nTY - JOUR\nTI - Last\nER -\n"
    )
    assert records == [
        Reference(2, "No end"),
        Skipped(4, "it has no title, author or identifier"),
        Reference(8, "Last"),
    ]


def test_json_is_reported_by_line():
    records = parse_references('[\n{"title":\n"A"},\n7,\n{"title": "B", "author": [null, 3]}]')
    assert [(found.line, type(found)) for found in records] == [
        *[(2, Reference), (4, Skipped), (5, Reference)]
    ]
    with pytest.raises(InputError, match="line 2: JSON is malformed"):
        parse_references('[{"title": "A"},\n{"title" "B"}]')
    assert len(parse_references('{"title": "A"}\n{"title": "B"}\n')) == 2


def test_a_list_of_identifiers():
    records = parse_references(
        "DOI\n1. https://doi.org/10.1000/A\n10.1000/b,10.1000/c\n\n"
        "arXiv: 2101.00001v3\nhttps://arxiv.org/pdf/2101.00002.pdf\nnothing\n"
    )
    assert [(found.line, found.doi or found.arxiv) for found in records[:-1]] == [
        *[(2, "10.1000/a"), (3, "10.1000/b"), (3, "10.1000/c")],
        *[(5, "2101.00001"), (6, "2101.00002")],
    ]
    assert records[-1] == Skipped(7, "it holds no DOI or arXiv id")
    with pytest.raises(InputError, match="is not BibTeX"):
        parse_references("Just some words")


@pytest.mark.parametrize(
    "text",
    [
        "doi,rated\n10.1000/a,yes\n10.1000/b,no\n",
        'Title,Citation\nA,"Cite as\n@misc{a, title={A}}"\n',
        "TI\tAU\nA\tB\n",
    ],
)
def test_tables_are_not_taken_for_references(text):
    assert not is_reference_text(text)


@pytest.mark.parametrize(
    ("field", "paths"),
    [
        (r"PDF:files/1/a.pdf:application/pdf;Snapshot:files/2/a.html:text/html", ["files/1/a.pdf"]),
        (r"Full Text:C\:\\Zotero\\a\; b.pdf:application/pdf", [r"C:\Zotero\a; b.pdf"]),
        (r":C$\backslash$:/Papers/a{\_}b.pdf:pdf", ["C:/Papers/a_b.pdf"]),
        (":Users/a/b.pdf:pdf", ["/Users/a/b.pdf"]),
        (r":a.pdf:PDF:https\://example.org/a.pdf;:b.pdf:PDF", ["a.pdf", "b.pdf"]),
        (r"C:\Papers\a.pdf;/papers/b.pdf", [r"C:\Papers\a.pdf", "/papers/b.pdf"]),
        (r":https\://example.org/a.pdf:PDF", []),
    ],
)
def test_file_fields(field, paths):
    assert bibtex_pdf_paths(field) == paths


def test_linked_files_are_found_on_this_computer(tmp_path):
    assert pdf_paths("file:///C:/My%20Papers/a.pdf") == ["C:/My Papers/a.pdf"]
    endnote, beside = tmp_path / "lab.Data/PDF/12/a.pdf", tmp_path / "b.pdf"
    endnote.parent.mkdir(parents=True)
    endnote.touch()
    beside.touch()
    (found,) = parse_references("TY  - JOUR\nL1  - internal-pdf://12/a.pdf\nER  - \n")
    assert locate(found.files[0], tmp_path / "lab.ris") == endnote
    assert locate(r"C:\Elsewhere\b.pdf", tmp_path / "lab.ris") == beside
    assert locate("c.pdf", tmp_path / "lab.ris") is None


def test_familiar_columns_map_themselves():
    table = parse_table("Source,Source title,DOCUMENT TITLE,Tags,Author Keywords,Notes\na,b,c,,d,e")
    assert guess_columns(table) == {
        "Source title": "venue",
        "DOCUMENT TITLE": "title",
        "Author Keywords": "tags",
    }


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Lee, Ann (57000000001); Kim, Bo (57000000002)", ("Lee, Ann", "Kim, Bo")),
        ("Lee, A., Kim, B.C., & Roe, D.", ("Lee, A.", "Kim, B.C.", "Roe, D.")),
        ("Lee A, Kim BC", ("Lee A", "Kim BC")),
        ("Ann Lee, Bo Kim and Di Roe", ("Ann Lee", "Bo Kim", "Di Roe")),
        ("Lee, Ann Marie", ("Lee, Ann Marie",)),
        ("van der Berg, A. B.", ("van der Berg, A. B.",)),
    ],
)
def test_authors_in_a_cell(cell, authors):
    table = parse_table(f"Title\tAuthors\nA\t{cell}\n")
    assert references_in(table, guess_columns(table))[0].authors == authors


def test_each_row_gives_one_record():
    table = parse_table("Title,DOI,Year,Note\nA,n/a,20200314,\n,10.1000/a,,\n,junk,,\n,,,x\n")
    assert references_in(table, guess_columns(table)) == [
        Reference(2, "A", year=2020),
        Reference(3, doi="10.1000/a"),
        Skipped(4, '"junk" is not a DOI'),
        Skipped(5, "it has no title, author or identifier"),
    ]


def test_reading_can_be_cancelled(tmp_path):
    def cancel(done, total, what):
        raise Cancelled

    path = tmp_path / "a.txt"
    path.write_text(SAME_PAPER["ris"], encoding="utf-16")
    assert len(read_references(path)) == 1
    with pytest.raises(Cancelled):
        read_references(path, cancel)


def test_entries_on_one_line_and_escaped_braces():
    records = parse_references(
        r'@preamble{"x"} @misc{a, title={Open \{ only}} @misc{b, title=="B"}, @misc{c, title={C}}'
    )
    assert [getattr(found, "title", None) for found in records] == ["Open { only", None, "C"]


@pytest.mark.parametrize(
    "text", ['```json\n[{"title": "A"}]\n```\n', "TY\xa0\xa0– JOUR\nTI\xa0\xa0–\xa0A\nER  -"]
)
def test_text_copied_from_a_web_page(text):
    assert [found.title for found in parse_references(text)] == ["A"]
