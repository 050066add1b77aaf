import io
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser

import docx
import numpy as np
import pypdfium2
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from reprodesk.common.errors import InputError
from reprodesk.common.results import Result
from reprodesk.exchange.report.images import read_image
from reprodesk.exchange.report.writing import write_report
from reprodesk.forecast.model import bundled
from reprodesk.review.claim import Claim
from reprodesk.review.evidence import Evidence
from reprodesk.review.lab import LabModel
from reprodesk.review.obstacle import Contact, Obstacle
from reprodesk.review.writeup import MAX_IMAGE_BYTES, Illustration, Repository, Section
from reprodesk.workspace import sync
from reprodesk.workspace.actions import (
    attempts,
    checklists,
    claims,
    effort,
    findings,
    obstacles,
    papers,
    people,
    ratings,
    writeups,
)

FORMATS = ["html", "pdf", "md", "docx"]
AWKWARD = '=1+1 <b>x</b> $x$ 5% "q" αβ &amp; *a* [l](u) a|b \\c {{d}} `e` _f_'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.targets = "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.text += " "
        self.targets += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def page_of(path):
    text = path.read_text("utf-8")
    return Page(MarkdownIt().enable("table").render(text) if path.suffix == ".md" else text)


def text_of(path):
    """What a reader sees, by way of each format's own parser."""
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as pdf:
            text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    elif path.suffix == ".docx":
        paragraphs = docx.Document(path).element.body.xpath(".//w:p")
        text = " ".join(paragraph.text for paragraph in paragraphs)
    else:
        text = page_of(path).text
    return " ".join(text.split())


def text_without_fonts(path):
    """pdfium drops a lone letter if this computer has no font for it."""
    with pytest.importorskip("pdfplumber").open(path) as pdf:
        text = " ".join(page.extract_text(use_text_flow=True) for page in pdf.pages)
    return " ".join(text.split())


def picture(size=(60, 40), kind="PNG", **options):
    content = io.BytesIO()
    Image.new("RGB", size, "teal").save(content, kind, **options)
    return content.getvalue()


@pytest.fixture
def write(workspace, tmp_path):
    def write(kind, of=workspace, **options):
        write.notice = write_report(of, tmp_path / f"report.{kind}", **options)
        return tmp_path / f"report.{kind}"

    return write


def record(workspace, text="Some words", title="A paper"):
    """One of everything, with `text` wherever a reviewer can type."""
    paper = papers.add_paper(workspace, title=title).id
    ratings.answer(workspace, paper=paper, answers={"readability": "Excellent"})
    ratings.note_answer(workspace, paper=paper, question="readability", note=f"1 {text}")
    attempt = attempts.start_attempt(workspace, paper=paper)
    claim = Claim(dataset="MNIST", metric="F1", claimed=90, note=f"2 {text}")
    claims.save_claims(workspace, attempt=attempt, added=[claim])
    entry = Obstacle(description=f"3 {text}")
    obstacles.log_entry(workspace, attempt=attempt, entry=entry, time="2h debugging")
    for part in (
        Section(topic="easy", text=f"4 {text}\n\n- 5 {text}"),
        Section(title=f"6 {text}", text=f"7 {text}"),
        Illustration(caption=f"8 {text}", image=picture()),
        Repository(title=f"9 {text}", url="https://example.org/our-lab/code?a=1&b=2"),
    ):
        writeups.save_part(workspace, paper=paper, part=part)
    mli = {"paper": paper, "checklist": checklists.available(workspace)["mli"]}
    checklists.judge(workspace, **mli, items=["MLI-2a"], verdict="partly")
    result = Result(key="k", title="Measures", reading="", columns=["A"], rows=[[f"10 {text}"]])
    findings.attach_result(workspace, paper=paper, result=result, item="MLI-2a")
    with workspace.edit("Attach evidence") as edit:
        place = {"paper": paper, "reviewer": workspace.me, "page": 2}
        edit.add(Evidence(**place, target="MLI-2a", checklist="mli", quote="We report accuracy"))
    return attempt


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_has_the_whole_record_and_text_stays_text(workspace, write, kind):
    record(workspace, AWKWARD, title=f"0 {AWKWARD}")
    text = text_of(write(kind))
    assert [n for n in range(11) if f"{n} {AWKWARD}" not in text] == []
    for part in (
        "What was easy.",
        "Not attempted",
        "All hands-on work 2 h 00 min",
        "Readability: Excellent +",
        "associations in past attempts, not causes",
        "expect less accuracy in advance",
        "p. 3: “We report accuracy”",
        "https://example.org/our-lab/code?a=1&b=2",
    ):
        assert part in text


def test_text_stays_text_in_latex_and_plots(workspace, write):
    attempt = record(workspace)
    claim = Claim(dataset="[a]_b & 5% $x^$ \\input{f} α <", metric="*", claimed=2, runs={"1": 1})
    claims.save_claims(workspace, attempt=attempt, added=[claim])
    assert (
        r"{[}a{]}{\_}b {\&} 5{\%} {\$}x{\textasciicircum}{\$} {\textbackslash}input{\{}f{\}} "
        r"{\ensuremath{\alpha}} {\ensuremath{<}} & {*} $\uparrow$ & 2 & 1 & 1 & 50.0{\%} & Not conf"
    ) in write("tex").read_text("utf-8")
    assert "Gaps between claimed and reproduced" in text_of(write("html"))


@pytest.mark.parametrize("line", ["# a", "1. a", "===", "+ a", "> a", "    a", "<script>", "~~~"])
def test_a_line_never_opens_a_markdown_block(workspace, write, line):
    paper = papers.add_paper(workspace, title="T").id
    writeups.save_part(workspace, paper=paper, part=Section(title="S", text=f"x\n{line}\n\n{line}"))
    page = page_of(write("md"))
    assert page.tags == {"h1", "h2", "p", "br"} and page.text.count(line.strip()) >= 2


@pytest.mark.parametrize("kind", FORMATS)
def test_a_colleagues_links_and_images_are_not_trusted(workspace, write, kind):
    paper = record(workspace, "Bell \x07 and null \x00").paper
    with workspace.edit("Merge") as edit:
        for url in ("javascript:alert(1)", "file:///secret", 'https://example.org/"><b>'):
            edit.add(Repository(paper=paper, url=url))
        edit.add(Illustration(paper=paper, image=b"<svg onload='alert(1)'/>"))
        edit.add(Illustration(paper=paper, image=picture()[:50]))
    path = write(kind)
    assert text_of(path).count("An image could not be read") == 2
    assert "javascript:alert(1)" in text_of(path)
    if kind == "pdf":
        targets = [url.decode() for url in re.findall(rb"/URI \((.*?)\)", path.read_bytes())]
    elif kind == "docx":
        targets = [r.target_ref for r in docx.Document(path).part.rels.values() if r.is_external]
    else:
        assert not page_of(path).tags & {"script", "link", "svg", "b"}
        targets = [t for t in page_of(path).targets if not t.startswith(("#", "data:image/png"))]
    assert targets == ["https://example.org/our-lab/code?a=1&b=2"]


@pytest.mark.parametrize("kind", [*FORMATS, "tex"])
def test_the_anonymous_version_names_none_of_us(workspace, write, kind):
    people.set_name(workspace, name="Reviewer Zeta")
    words = "Zeta (z@example.org) ran example.org/our-lab/code in /home/zeta/x"
    attempt = record(workspace, words)
    claims.save_claims(workspace, attempt=attempt, added=[Claim(method="Zeta’s", claimed=1)])
    contact = Contact(day=workspace.clock.today(), asked="Our letter")
    obstacles.log_entry(workspace, attempt=attempt, entry=contact)
    writeups.save_cover(workspace, papers=[attempt.paper], title=words, introduction=words)

    def everything(path):
        raw = path.read_bytes()
        if kind == "docx":
            with zipfile.ZipFile(path) as package:
                raw = b"".join(map(package.read, package.namelist()))
        return (raw.decode("latin-1") + text_of(path)).lower()

    assert "zeta" in everything(write(kind))
    anonymous = everything(write(kind, anonymous=True))
    assert [w for w in ("zeta", "our-lab", "z@example", "our letter") if w in anonymous] == []
    assert "removed" in anonymous and "mnist" in anonymous


def test_blind_review_holds_in_reports(workspace, write, colleague):
    paper = record(workspace, "Secret").paper
    with workspace.edit("Go blind") as edit:
        edit.update(workspace.lab, blind=True)
    papers.add_paper(workspace, title="Another")
    sync.sync(workspace)
    assert "Excellent" in text_of(write("html"))
    text = text_of(write("html", of=colleague(workspace.path), papers=None))
    hidden = ("Excellent", "SHAP", "Forecast", "Partly", "We report", "1 Secret", "7 Secret")
    assert [words for words in hidden if words in text] == []
    assert workspace.title(paper) in text


def test_the_summary_alone(workspace, write):
    record(workspace)
    text = text_of(write("md", summary=True))
    assert "It took 2 h 00 min of hands-on work" in text and "We logged 1 obstacle" in text
    assert "No contact with the authors" in text and "SHAP" not in text


def test_the_summary_owns_up_to_hours_outside_the_attempt(workspace, write):
    paper = record(workspace).paper
    assert "Outside this attempt" not in text_of(write("md", summary=True))
    effort.enter_time(workspace, paper=paper, line="12h reading last week")
    text = text_of(write("md", summary=True))
    assert "It took 2 h 00 min of hands-on work. Outside this attempt, we logged 12 h" in text


def test_the_pdf_owns_up_to_scripts_that_it_cannot_set(workspace, write):
    papers.add_paper(workspace, title="Сеть שלום")
    assert "Сеть □□□□" in text_of(write("pdf"))
    assert "lack 4 of the characters" in write.notice
    assert "Сеть שלום" in text_of(write("docx")) and not write.notice


@pytest.mark.parametrize(
    ("words", "font"),
    [("深度学习，繁體", b"STSong"), ("深層学習の再現", b"HeiseiKakuGo"), ("딥러닝", b"HYGothic")],
)
def test_the_pdf_sets_chinese_japanese_and_korean_each_in_its_font(workspace, write, words, font):
    attempt = record(workspace)
    obstacles.log_entry(workspace, attempt=attempt, entry=Obstacle(description=f"<b>{words}&"))
    path = write("pdf")
    assert f"<b>{words}&" in text_of(path) and not write.notice
    assert "your PDF viewer lacks a font" in text_of(path)
    assert (
        re.findall(rb"/BaseFont /(STSong|HeiseiKakuGo|HYGothic)", path.read_bytes()) == [font] * 2
    )


def test_text_without_spaces_runs_over_lines_and_pages(workspace, write):
    attempt = record(workspace)
    long = Obstacle(description="数据集的划分 split 没有给出。" * 300, workaround="一\n二")
    obstacles.log_entry(workspace, attempt=attempt, entry=long)
    text = text_without_fonts(write("pdf"))
    assert text.count("划") == text.count("split") >= 300 and "一 二" in text
    assert "Kind What happened Workaround State Cost" in text  # the long cell leaves them room


def test_the_pdf_takes_text_and_tables_larger_than_a_page(workspace, write):
    attempt = record(workspace)
    long = Obstacle(description="word " * 1500 + "END", workaround="x" * 300 + "\n" * 99 + "y")
    obstacles.log_entry(workspace, attempt=attempt, entry=long)
    columns, rows = [f"C{n}" for n in range(20)], [[n] * (n % 25) for n in range(100)]
    wide = Result(key="k", title="Wide", reading="", columns=columns, rows=rows)
    findings.attach_result(workspace, paper=attempt.paper, result=wide, png=picture((50, 4000)))
    text = text_of(write("pdf"))
    assert text.count("word") >= 1500 and "END" in text
    assert "C19" in text and "The first 60 of 100 rows" in text


def test_an_added_image_is_upright_small_and_without_metadata(tmp_path):
    path, exif = tmp_path / "photo.jpg", Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Reviewer A"  # turned a quarter; the artist
    path.write_bytes(picture((60, 40), "JPEG", exif=exif))
    stored = read_image(path)
    assert Image.open(io.BytesIO(stored)).size == (40, 60) and b"Reviewer" not in stored
    noise = np.random.default_rng(0).integers(0, 255, (800, 800, 3), np.uint8)
    Image.fromarray(noise).save(path, "PNG", compress_level=0)
    assert len(read_image(path)) <= MAX_IMAGE_BYTES < path.stat().st_size
    Image.new("1", (8000, 8000)).save(path, "PNG")
    with pytest.raises(InputError, match="limit of 50 megapixels"):
        read_image(path)
    path.write_text("words")
    with pytest.raises(InputError, match=r"photo\.jpg is not a PNG or JPEG"):
        read_image(path)


def test_the_command_covers_every_paper_unless_told(workspace, cli, tmp_path):
    for title in ("Alpha", "Beta"):
        papers.add_paper(workspace, title=title)
    sync.sync(workspace)
    out = tmp_path / "out.HTML"
    assert "2 papers" in cli("report", workspace.path, "--out", out).stdout
    cli("report", workspace.path, "--out", out, "--paper", "bet")
    assert "Beta" in text_of(out) and "Alpha" not in text_of(out)
    for options, message in (
        (["--out", out, "--paper", "gamma"], "no paper that matches “gamma”"),
        (["--out", workspace.path], "ends in .pdf"),
        (["--out", tmp_path / "c.tex"], "no claims"),
        (["--out", tmp_path / "gone" / "r.md"], "r.md"),
    ):
        result = cli("report", workspace.path, *options)
        assert result.exit_code == 1 and message in result.stderr
    assert "Beta" in text_of(out)


def test_a_labs_model_is_withheld_from_a_blind_reviewers_report(workspace, write, colleague):
    paper = record(workspace).paper
    with workspace.edit("Use our model") as edit:
        model = edit.add(LabModel(content=replace(bundled(), basis="Ours.").to_json().decode()))
        edit.update(workspace.lab, blind=True, model=model.id)
        edit.update(workspace.dossier(paper).rating, submitted=True)
    sync.sync(workspace)
    other = colleague(workspace.path)
    ratings.answer(other, paper=paper, answers={"readability": "Low"})
    assert "causes. Ours." in text_of(write("md"))
    assert "causes. Rests on 255" in text_of(write("md", of=other))
