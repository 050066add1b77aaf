import hashlib

import msgspec
import pypdfium2
import pytest

from reprodesk.pdf.extract import extract, plain_text
from reprodesk.pdf.suggestions import Extraction
from reprodesk.review.rubric import QUESTIONS

TITLE = "Sparse Widgets for Robust Estimation"


def values(found):
    return {key: s.value for key, s in (found.details | found.answers | found.counts).items()}


@pytest.fixture
def full(paper):
    paper.line(
        "Proceedings of the 36th International Conference on Machine Learning, 2019.",
        size=8,
        gap=400,
    )
    paper.page()
    paper.diagram()
    paper.caption("Figure 1: The architecture of the widget.")
    paper.prose()
    paper.equation("y = a x + b", 1)
    paper.prose()
    paper.equation("z = y + c", 2)
    paper.prose(2)
    paper.equation("w = z + y")
    paper.line("Theorem 1. Every widget is sparse.", "Times-Bold", gap=8)
    paper.line("Proof. By induction on the number of parts.", "Times-Italic", gap=8)
    paper.line("Theorem 2. Every widget is robust.", "Times-Bold", gap=8)
    paper.line("Proof. See Appendix A.", "Times-Italic", gap=8)
    paper.line("Algorithm 1 Fitting a widget", "Times-Bold", gap=14)
    for step in ("1: w = 0", "2: for each row do", "3: w = w + row", "4: return w"):
        paper.line(step)
    paper.page()
    paper.heading("2 Experiments")
    paper.prose(2)
    paper.line("Table 7. That line only continues a sentence, and so it is not a caption.")
    paper.line("We set the learning rate to 0.01. Calibration is measured by the Brier score.")
    paper.plot(3)
    paper.caption("Figure 2: Error against sample size.")
    paper.prose()
    paper.caption("Table 1: Errors.")
    paper.prose()
    paper.references(7)
    paper.page()
    paper.heading("Appendix A")
    paper.line("Proof of Theorem 2. By induction again.", "Times-Italic")
    paper.prose()
    paper.equation("q = z + c", 3)
    paper.caption("Table 2: More errors.")
    return paper.save()


def test_counts_cover_the_main_text_and_proofs_the_whole_file(full):
    found = extract(full)
    expected = {
        "title": TITLE, "year": 2019, "venue": "ICML", "venue_type": "Conference", "authors": 3,
        "pages": 3, "has_appendix": "Yes", "references": 7, "tables": 1, "figures": 2, "plots": 3,
        "concept_figures": 1, "other_figures": 0, "algorithms": 1, "numbered_equations": 2,
        "proofs": 2, "pseudo_code": "Yes", "hyperparameters": "Partial", "doi": None,
    }  # fmt: skip
    assert {key: values(found)[key] for key in expected} == expected
    assert found.details["authors"].value == "Author Alpha; Author Beta; Author Gamma"
    assert (found.page_count, found.sha256) == (4, hashlib.sha256(full.read_bytes()).hexdigest())
    assert [place.page for place in found.answers["proofs"].places] == [1, 3]
    assert "Brier" in found.passages["MLI-3"][0].text


def test_suggestions_are_valid_answers_that_survive_json(full):
    found = extract(full)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Extraction) == found
    assert not {"readability", "difficulty", "intimidating"} & found.answers.keys()
    assert list(found.passages) == [f"MLI-{number}" for number in range(1, 11)]
    for key, s in found.answers.items():
        assert (
            s.why.startswith("Cannot tell") if s.value is None else QUESTIONS[key].accepts(s.value)
        )
    unmeasured = ("pseudo_code", "hyperparameters", "rigor", "toy_problem", "venue", "venue_type")
    assert not any(found.answers[key].confident for key in unmeasured)


def test_equations_are_counted_inline_and_by_step(paper):
    paper.equation("y = a x + b", 1)
    paper.prose(2)
    paper.line("the loss is then given by u = v + w and also by s = t + r on this one line")
    paper.line("the rate, which we write as α, is a lone symbol and so it does not count")
    paper.prose(2)
    for step in ("f = g + h", "= g + k + m", "= p + q"):
        paper.equation(step)
    paper.prose(2)
    for step, number in (("r = g + h", None), ("= g + k + m", None), ("= p + q", 2)):
        paper.equation(step, number)
    paper.prose(2)
    assert extract(paper.finish()).equations_by_page == (1 + 1 + 3 + 1,)


@pytest.mark.parametrize("style", ["numbered", "hanging", "spaced"])
def test_references_in_each_style(paper, style):
    paper.references(9, style)
    references = extract(paper.save()).answers["references"]
    assert (references.value, references.confident, len(references.places)) == (9, True, 9)


def test_pages_that_hold_only_appendix_are_left_out_even_before_the_references(paper):
    paper.page()
    paper.prose()
    paper.heading("Appendix A. Details")
    for _ in range(2):
        paper.prose(10)
        paper.page()
    assert extract(paper.finish()).answers["pages"].value == 3


@pytest.mark.parametrize(
    ("sentence", "key", "value"),
    [
        ("Our code is available at https://github.com/example/widgets.", "code_available", "Yes"),
        ("Our code is available at https://github.com/example/widgets.", "code_url", "https://github.com/example/widgets"),
        ("We use the code available at https://github.com/other/tool.", "code_available", "No"),
        ("Our code will be released upon acceptance.", "code_available", "No"),
        ("Training took a day on one NVIDIA Titan X.", "exact_compute", "Yes"),
        ("Training took a day on two GPUs.", "exact_compute", "No"),
        ("The radar works at 77 GHz.", "exact_compute", "No"),
        ("Training took a day on two GPUs.", "compute_needed", "GPU"),
        ("We test on MNIST. We also test on CIFAR-10.", "public_data", "Yes"),
        ("The records come from one hospital.", "public_data", "No"),
        ("Details are in the supplementary material.", "has_appendix", "Yes"),
        ("See Appendix B of [3] for details.", "has_appendix", "No"),
        ("We begin with a toy example.", "toy_problem", "Yes"),
    ],
)  # fmt: skip
def test_what_a_sentence_says(paper, sentence, key, value):
    paper.line("That is all. " + sentence)
    assert values(extract(paper.finish()))[key] == value


def test_stamps_are_not_the_title_and_the_arxiv_id_is_used(typeset):
    paper = typeset()
    paper.canvas.saveState()
    paper.canvas.rotate(90)
    paper.canvas.setFont("Times-Roman", 20)
    paper.canvas.drawString(230, -32, "arXiv:1803.01234v2 [cs.LG] 5 Mar 2018")
    paper.canvas.restoreState()
    paper.line("Downloaded from example.org on 3 May 2024", "Helvetica", 19, gap=-50)
    paper.front()
    found = values(extract(paper.finish()))
    assert (found["title"], found["arxiv"], found["year"]) == (TITLE, "1803.01234", 2018)


def test_a_cover_sheet_is_neither_the_title_nor_a_page(typeset):
    paper = typeset()
    paper.line("Example University Open Archive", "Helvetica-Bold", 26)
    paper.line("Terms of use: this copy is for private study only. DOI: 10.5555/widgets.7")
    paper.page()
    paper.front()
    found = values(extract(paper.finish()))
    assert (found["title"], found["authors"], found["pages"]) == (TITLE, 3, 1)
    assert found["doi"] == "10.5555/widgets.7"


def test_markup_in_a_title_stays_text(typeset):
    paper, title = typeset(), '=1+1 <b>is</b> $x$, 100% "true"'
    paper.front(title)
    assert extract(paper.finish()).details["title"].value == title


def test_what_is_absent_is_not_guessed(typeset):
    paper = typeset()
    paper.front(authors="Anonymous Authors")
    answers = extract(paper.save()).answers
    assert [answers[key].value for key in ("authors", "year", "references")] == [None] * 3
    assert not any(suggestion.confident for suggestion in answers.values())


def test_another_language_gets_no_zeros(paper):
    for _ in range(2):
        paper.page()
        for _ in range(45):
            paper.line("wir untersuchen das Verhalten der Schätzung bei wachsender Stichprobe")
    for _ in range(8):
        paper.page()
        for _ in range(45):
            paper.line("Tabelle und Abbildung zeigen die Ergebnisse unserer Versuche im Einzelnen")
    tables = extract(paper.finish()).answers["tables"]
    assert tables.value is None
    assert "English" in tables.why


def test_a_scan_with_recognised_text_is_never_confident(paper):
    paper.picture(0, 0, 612, 792)
    found = extract(paper.finish())
    assert (values(found)["references"], values(found)["plots"]) == (5, None)
    assert not any(s.confident for s in (found.details | found.answers).values())


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_places_are_where_the_reader_shows_the_text(paper, tmp_path, rotation):
    with pypdfium2.PdfDocument(paper.finish()) as document:
        page = document[0]
        page.set_cropbox(60, 100, 580, 760)
        page.set_rotation(rotation)
        document.save(tmp_path / "turned.pdf")
        ink = page.render().to_pil().convert("L").point(lambda shade: 255 * (shade < 128))
    title = extract(tmp_path / "turned.pdf").details["title"]
    x0, y0, x1, y1 = title.places[0].box
    assert title.value == TITLE
    assert ink.crop((x0 - 6, y0 - 6, x1 + 6, y1 + 6)).getbbox() == pytest.approx(
        (6, 6, x1 - x0 + 6, y1 - y0 + 6), abs=4
    )


def test_a_sideways_table_is_counted(paper):
    paper.page()
    paper.prose()
    paper.canvas.saveState()
    paper.canvas.rotate(90)
    paper.canvas.drawString(150, -200, "Table 1: A wide table.")
    paper.canvas.restoreState()
    paper.page()
    (place,) = extract(paper.finish()).answers["tables"].places
    x0, y0, x1, y1 = place.box
    assert x0 < 200 < x1 < x0 + 15
    assert y0 < y1 == pytest.approx(792 - 150, abs=2)


def test_plain_text_mends_words_and_drops_running_heads(typeset):
    paper = typeset()
    for _ in range(3):
        paper.line("Journal of Examples", gap=-60)
        paper.line("a word that is bro-", gap=200)
        paper.line("ken in two")
        paper.page()
    assert plain_text(paper.save()).splitlines() == ["a word that is broken in two"] * 3


def test_line_numbers_of_a_manuscript_change_nothing(typeset):
    paper = typeset()
    count = iter(range(1, 999))
    plain = paper.line

    def numbered(text, *style, gap=0, **options):
        paper.y -= gap
        paper.canvas.setFont("Helvetica", 7)
        paper.canvas.drawRightString(paper.left - 6, paper.y, str(next(count)))
        plain(text, *style, **options)

    paper.line = numbered
    paper.front()
    paper.references(12)
    found = values(extract(paper.save()))
    assert (found["title"], found["authors"], found["references"]) == (TITLE, 3, 12)
