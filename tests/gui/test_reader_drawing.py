import numpy as np
import pypdfium2
import pytest

from reprodesk.gui.reader import drawing
from reprodesk.gui.reader.content import PageText, Source
from tests import pdf_samples


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_lie_on_the_ink_of_a_cropped_and_turned_page(tmp_path, rotation):
    with pypdfium2.PdfDocument(pdf_samples.book(tmp_path / "plain.pdf", 1)) as document:
        document[0].set_cropbox(40, 300, 500, 780)
        document[0].set_rotation(rotation)
        document.save(tmp_path / "turned.pdf")
    source = Source(str(tmp_path / "turned.pdf"), "")
    picture, text = drawing.picture(source, 0, 1), drawing.text(source, 0)
    pixels = np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width, 4)
    rows, columns = np.nonzero(pixels[..., 0] < 200)
    ink = columns.min(), rows.min(), columns.max(), rows.max()

    assert drawing.sizes(source) == [(picture.width, picture.height)]
    assert text.lines(0, len(text.text)) == (pytest.approx(ink, abs=5),)
    [match], _ = drawing.search(source, "this is LEAF 1 of the book.", 0)
    assert match.boxes == (pytest.approx(ink, abs=2),)


@pytest.mark.parametrize("query", ["calibration standard", "two days. Our code"])
def test_search_and_quotes_run_across_lines_and_broken_words(tmp_path, query):
    source = Source(str(pdf_samples.article(tmp_path / "a.pdf")), "")
    matches, page = [], 0
    while page < 3:
        found, page = drawing.search(source, query, page)
        matches += found
    [match] = matches
    text = drawing.text(source, match.page)
    assert text.quote(match.start, match.end) == query
    assert len(text.lines(match.start, match.end)) == 2


def test_a_quote_holds_no_half_characters_or_control_codes():
    text = PageText("\udc65 \ud835\udc65\x00 is\r\nsmall \ud835", [])
    assert text.quote(0, 99) == "𝑥 is small"
