import pypdfium2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reprodesk.common.errors import InputError
from reprodesk.pdf.extract import extract, plain_text


@pytest.mark.parametrize("read", [extract, plain_text])
@pytest.mark.parametrize("stamp", ["", "Downloaded from example.org on 3 May 2024"])
def test_a_scan_is_refused_even_with_a_typed_cover_and_stamps(typeset, read, stamp):
    paper = typeset("scan.pdf")
    paper.front()
    for _ in range(3):
        paper.page()
        paper.picture(0, 0, 612, 792)
        paper.line(stamp)
    with pytest.raises(InputError, match=r"scan\.pdf: .*scanned"):
        read(paper.save())


def test_a_password_is_refused_but_a_ban_on_printing_is_not(typeset):
    from reportlab.lib.pdfencrypt import StandardEncryption

    locked = typeset("locked.pdf", encrypt="secret")
    locked.front()
    with pytest.raises(InputError, match=r"locked\.pdf: .*encrypted"):
        extract(locked.finish())
    restricted = typeset(encrypt=StandardEncryption("", "owner", canPrint=0))
    restricted.front()
    assert extract(restricted.finish()).answers["references"].value == 5


@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_truncated_file_is_refused(paper, keep):
    path = paper.finish()
    path.write_bytes(path.read_bytes()[: int(keep * path.stat().st_size)])
    with pytest.raises(InputError, match=r"paper\.pdf: .*damaged"):
        extract(path)


def test_text_that_maps_to_no_words_is_refused(typeset):
    paper = typeset()
    for _ in range(30):
        paper.line("7KH UHVXOWV VKRZ WKDW WKH PHWKRG ZRUNV ZHOO")
    with pytest.raises(InputError, match="do not map to letters"):
        extract(paper.save())


def test_the_limits_are_named(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as huge:
        huge.truncate(200_000_001)
    with pytest.raises(InputError, match=r"huge\.pdf: .*limit of 200 MB"):
        extract(tmp_path / "huge.pdf")
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(2001):
            document.new_page(612, 792).close()
        document.save(tmp_path / "long.pdf")
    with pytest.raises(InputError, match=r"long\.pdf: .*limit of 2,000 pages"):
        extract(tmp_path / "long.pdf")


FRAGMENTS = (
    "References", "[1] Author, A. A study of widgets and their parts. 2001.", "1.", "[2]", "(1)",
    "Appendix", "A Proofs", "Abstract", "Figure 1:", "Table I", "Algorithm 1", "Proof.", "0 1 2",
    "A.1 Proof of Lemma 1", "Lemma 1.", "x = y + 1", "Author Alpha and", "https://github.com/a/b",
    "the estimate of the model grows with the size of the sample", "²", "´", "-", "5 Conclusion",
)  # fmt: skip
LINES = st.tuples(
    st.sampled_from(FRAGMENTS),
    st.sampled_from(["Times-Roman", "Times-Bold", "Times-Italic", "Courier"]),
    st.sampled_from([1, 7, 10, 17]),
    st.sampled_from([-100, 0, 12, 380]),
    st.sampled_from([-12, 0, 30]),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.lists(LINES, max_size=12), min_size=1, max_size=3))
def test_any_jumble_gives_places_on_the_page_or_a_refusal(typeset, pages):
    paper = typeset()
    for lines in pages:
        for line in lines:
            paper.line(*line)
        paper.page()
    try:
        found = extract(paper.save())
    except InputError:
        return
    for suggestion in (found.details | found.answers).values():
        for place in suggestion.places:
            x0, y0, x1, y1 = place.box
            assert place.page < len(pages)
            assert 0 <= x0 <= x1 <= 612
            assert 0 <= y0 <= y1 <= 792
