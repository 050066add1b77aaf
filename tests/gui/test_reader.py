import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from reprodesk.common.results import Result
from reprodesk.exchange.pdfs import store_pdf
from reprodesk.gui.reader import document
from reprodesk.pdf.limits import MAX_PAGES
from reprodesk.review.evidence import Evidence
from reprodesk.review.rubric import UP_FRONT
from reprodesk.workspace.actions import findings, papers
from tests import pdf_samples
from tests.pdf.conftest import TITLE
from tests.pdf_samples import CODE, HARDWARE

LEFT = Qt.MouseButton.LeftButton


class Reviewer:
    """Works the window with real key, mouse and drop events."""

    def __init__(self, desk, qtbot):
        self.desk, self.session, self.qtbot, self.keystrokes = desk, desk.session, qtbot, 0

    @property
    def reader(self):
        return self.desk.papers.views.reveal("PDF")

    @property
    def form(self):
        return self.desk.papers.forms.reveal("Annotate")

    @property
    def tab(self):
        return self.desk.papers.views.tabText(self.desk.papers.views.currentIndex())

    def wait(self):
        def idle():
            # A job's end can lead to a repaint, and only that asks for the next job.
            for _ in range(3):
                QApplication.processEvents()
                if self.session.jobs.running:
                    return False
                QApplication.processEvents()
            return not self.session.jobs.running

        self.qtbot.waitUntil(idle, timeout=60_000)

    def add(self, path, **details):
        """As a colleague's paper arrives: with a PDF that this computer has not read."""
        pdf_path, pdf_hash = store_pdf(self.session.workspace, path)
        details = {"title": path.stem, "pdf_path": pdf_path, "pdf_hash": pdf_hash} | details
        return self.show(papers.add_paper(self.session.workspace, **details).id)

    def show(self, paper):
        self.desk.show_paper(paper)
        self.wait()
        return paper

    def press(self, *keys):
        for key in keys:
            self.keystrokes += 1
            QTest.keySequence(QApplication.focusWidget() or self.desk, QKeySequence(key))
        self.wait()

    def type(self, text):
        for letter in text:
            self.keystrokes += 1
            QTest.keyClicks(QApplication.focusWidget(), letter)

    def drop(self, path, on):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(on, QDragEnterEvent(QPointF(20, 20), *how))
        QApplication.sendEvent(on, QDropEvent(QPointF(20, 20), *how))
        self.wait()

    def drag(self, page, box):
        canvas = self.reader.canvas
        canvas.go_to(page)
        area = canvas.strip.area(page, box).translated(-canvas.offset).toRect()
        QTest.mousePress(canvas.viewport(), LEFT, pos=area.topLeft())
        QTest.mouseRelease(canvas.viewport(), LEFT, pos=area.bottomRight())
        self.wait()

    def colour_at(self, page, x, y):
        canvas = self.reader.canvas
        at = canvas.strip.area(page, (x, y, x, y)).topLeft() - canvas.offset
        return canvas.viewport().grab().toImage().pixelColor(at.toPoint()).name()


@pytest.fixture
def me(desk, qtbot):
    return Reviewer(desk, qtbot)


@pytest.fixture
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture
def article(me, tmp_path):
    """In view, with its PDF at a.pdf."""
    return me.add(pdf_samples.article(tmp_path / "a.pdf"))


def test_from_a_dropped_pdf_to_a_complete_rating_in_twenty_keystrokes(me, downloads):
    me.drop(pdf_samples.article(downloads / "a.pdf"), on=me.desk)
    assert (me.session.dossier.paper.title, me.tab) == (TITLE, "PDF")
    assert me.session.forecast.provisional

    me.press("Alt+Return")
    me.type("32n")  # readability, difficulty, looks intimidating
    me.type("robustness")  # the topic
    me.press("Return")

    rating = me.session.dossier.rating
    assert set(rating.answers) == set(UP_FRONT)
    assert me.keystrokes <= 20
    own = {"readability": "Good", "difficulty": "Medium", "intimidating": "No"}
    own["topic"] = "robustness"
    assert {k: v for k, v in rating.answers.items() if k not in rating.suggested} == own
    known = {"pages": 3, "authors": 3, "tables": 2, "references": 5, "code_available": "Yes"}
    assert known.items() <= rating.answers.items()
    assert not me.session.forecast.provisional


def test_suggestions_never_replace_an_answer_and_undo_as_one(me, article):
    form, answers = me.form, lambda: me.session.dossier.rating.answers
    assert answers() == {}
    offered = form.open_suggestions
    form.focus("tables")
    assert form.editors["tables"].placeholderText() == "2"
    me.type("7")  # still being typed
    me.press("Ctrl+Return")
    assert answers() == {k: s.value for k, s in offered.items() if s.confident} | {"tables": 7}
    assert "tables" not in me.session.dossier.rating.suggested
    assert form.current == "readability"
    me.press("Ctrl+Z")
    assert answers() == {"tables": 7}

    form.focus("pages")
    me.press("Return", "Return")
    form.editors["code_available"].buttons["Yes"].click()
    assert answers() == {"tables": 7, "pages": 3, "authors": 3, "code_available": "Yes"}
    assert set(me.session.dossier.rating.suggested) == {"pages", "authors", "code_available"}

    form.focus("tables")
    me.press("Alt+Right", "Alt+Right")
    assert form.grounds.place.text() == "2 of 2"
    assert form.pdf.current.quote.startswith("Table 2")
    assert 1 in me.reader.canvas.visible


def test_details_are_offered_without_a_pdf_but_make_no_forecast(me, paper, downloads):
    assert me.tab == "Why"
    assert me.form.editors["year"].placeholderText() == "2020"
    assert me.session.forecast.outlook.is_base_rate

    me.drop(pdf_samples.article(downloads / "a.pdf"), on=me.reader.placeholder)

    [dossier] = me.session.workspace.dossiers()
    assert (dossier.id, dossier.paper.title, len(dossier.paper.authors)) == (paper, "A paper", 3)
    assert me.reader.canvas.isVisible() and me.session.forecast.provisional
    me.desk.commands["Unlink the PDF"].trigger()
    assert me.session.forecast.outlook.is_base_rate


def test_a_selection_becomes_evidence_that_is_shown_reused_and_removed(me, article):
    me.form.focus("code_available")
    me.drag(1, (100, 131, 500, 133))
    me.press("Ctrl+C", "Ctrl+L", "Esc", "Home")
    [evidence] = me.session.dossier.all(Evidence)
    assert (evidence.target, evidence.page, evidence.quote) == ("code_available", 1, CODE)
    assert QApplication.clipboard().text() == CODE

    me.desk.papers.views.reveal("Why")
    me.form.grounds.quotes[0].click()
    assert me.tab == "PDF"
    me.reader.canvas.set_zoom(2)
    me.form.grounds.quotes[0].click()
    assert me.colour_at(1, evidence.boxes[0][0] + 17.2, evidence.boxes[0][1] + 2) == "#fff09a"

    checklist = me.desk.papers.forms.reveal("Checklist")
    checklist.choices["MLI-10a"].setFocus()
    assert "github" in checklist.pdf.places[0].quote
    checklist.grounds.offer.click()
    checklist.choices["MLI-3a"].setFocus()
    assert checklist.grounds.offer is None
    checklist.grounds.reuse.menu().aboutToShow.emit()
    [action] = checklist.grounds.reuse.menu().actions()
    action.trigger()
    given = [(e.target, e.checklist) for e in me.session.dossier.all(Evidence)]
    assert given == [("code_available", ""), ("MLI-10a", "mli"), ("MLI-3a", "mli")]
    assert checklist.details["MLI-3a"].text() == "Evidence on p. 2"

    buttons = me.form.grounds.findChildren(type(me.form.grounds.attach))
    next(b for b in buttons if b.toolTip() == "Remove this evidence" and b.isVisible()).click()
    assert [e.target for e in me.session.dossier.all(Evidence)] == ["MLI-10a", "MLI-3a"]


def test_evidence_from_the_keyboard_alone_and_from_the_menu(me, article):
    me.form.focus("exact_compute")
    me.press("Ctrl+F")
    me.type("v100")
    me.press("Return")
    assert me.reader.search.tally.text() == "1 of 1"
    me.press("Esc", "Shift+Left", "Shift+Right", "Ctrl+L")
    me.reader.canvas.customContextMenuRequested.emit(QPoint(5, 5))
    menu = QApplication.activePopupWidget()
    actions = [a for submenu in menu.findChildren(QMenu) for a in submenu.actions()]
    next(a for a in actions if a.text() == "Compute needed").trigger()
    menu.close()
    given = [(e.target, e.quote) for e in me.session.dossier.all(Evidence)]
    assert given == [("exact_compute", "NVIDIA V100 GPU"), ("compute_needed", "NVIDIA V100 GPU")]


def test_a_search_that_finds_nothing_leaves_nothing_to_attach(me, article):
    me.press("Ctrl+F")
    me.type("v100")
    me.press("Return")
    assert me.reader.attach.isVisible()
    me.type("x")
    me.press("Return", "Ctrl+L")
    assert me.reader.search.tally.text() == "No match"
    assert not me.reader.attach.isVisible() and not me.session.dossier.all(Evidence)


def test_escape_goes_back_to_the_pages(me, article):
    me.press("Ctrl+Shift+O", "Esc")
    assert me.reader.canvas.hasFocus()
    me.press("Ctrl+G")
    me.type("3")
    me.press("Esc")
    assert me.reader.canvas.hasFocus() and me.reader.page.text() == "1"


def test_a_moved_pdf_is_found_and_a_replaced_one_flags_its_evidence(me, article, tmp_path):
    me.form.focus("exact_compute")
    me.drag(1, (100, 119, 500, 121))
    me.press("Ctrl+L")
    other = papers.add_paper(me.session.workspace, title="Another").id

    me.show(other)
    assert me.tab == "Why" and not me.session.suggested
    (tmp_path / "a.pdf").rename(tmp_path / "renamed.pdf")
    me.show(article)
    assert (me.tab, me.session.dossier.paper.pdf_path) == ("PDF", "renamed.pdf")
    assert me.form.grounds.quotes[0].text() == f"p. 2: “{HARDWARE}”"

    me.show(other)
    pdf_samples.article(tmp_path / "renamed.pdf", "A Revised Title")
    me.show(article)
    assert me.reader.changed_file.isVisible()
    me.reader.changed_file.buttons["Use this file"].click()
    me.wait()
    assert not me.reader.changed_file.isVisible()
    assert "another version" in me.form.grounds.quotes[0].text()
    me.form.grounds.quotes[0].click()
    me.wait()
    assert HARDWARE.startswith(me.reader.canvas.passages[0].quote)

    (tmp_path / "renamed.pdf").unlink()
    me.reader.pdf.reload()
    me.wait()
    assert me.session.forecast.outlook.is_base_rate
    assert "renamed.pdf" in me.reader.placeholder.text.text()
    assert "not found" in me.form.bar.message.text()


def test_an_unreadable_pdf_says_so_suggests_nothing_and_the_form_works(me, downloads):
    for make in (pdf_samples.encrypted, pdf_samples.damaged, pdf_samples.scan):
        me.add(make(downloads / f"{len(make.__name__)}.pdf"))
        assert make.__name__ in me.form.bar.message.text()
        assert make is pdf_samples.scan or make.__name__ in me.reader.placeholder.text.text()
        me.press("Alt+Return")
        assert me.session.forecast.outlook.is_base_rate
        me.type("3")
        assert me.session.dossier.rating.answers == {"readability": "Good"}

    me.drag(0, (100, 100, 300, 200))  # a scan has no text, so this marks a region
    me.press("Ctrl+L")
    [evidence] = me.session.dossier.all(Evidence)
    assert (evidence.quote, evidence.boxes) == ("", (pytest.approx((100, 100, 300, 200), abs=3),))


def test_a_pdf_over_the_page_limit_is_neither_shown_nor_linked(me, downloads, dialogs):
    long = pdf_samples.book(downloads / "long.pdf", MAX_PAGES + 1)
    me.add(long)
    assert "limit of 2,000 pages" in me.reader.placeholder.text.text()
    me.desk.commands["Unlink the PDF"].trigger()
    me.desk.commands["Choose a PDF…"].trigger()
    dialogs.pick(long)
    assert dialogs.press("OK") == "long.pdf: 2,001 pages is over the limit of 2,000 pages"
    assert not me.session.dossier.paper.pdf_path


def test_a_long_pdf_holds_few_pages_and_reopens_where_it_was_left(me, window, tmp_path, qtbot):
    me.add(pdf_samples.book(tmp_path / "book.pdf", 500))
    me.press("Ctrl+G")
    me.type("250")
    me.press("Return", "Ctrl+=", "Ctrl+=")
    canvas = me.reader.canvas
    assert canvas.page == 249 and 249 in canvas.document.pictures
    assert len(canvas.document.pictures) <= 6
    me.reader.search.look_for("leaf 49")
    me.wait()
    assert me.reader.search.tally.text() == "2 of 11" and 489 in canvas.visible
    me.press("F3")
    left = canvas.position

    window.detach()
    window.start(tmp_path / "lab.sqlite")
    again = Reviewer(window.desk, qtbot)
    qtbot.waitUntil(lambda: again.reader.canvas.document is not None, timeout=20_000)
    assert again.reader.canvas.position == left and left.zoom > 0


def test_the_outline_borrows_the_paper_lists_room(me, desk, tmp_path):
    me.add(pdf_samples.article(tmp_path / "v1.pdf"))
    sizes, width = desk.papers.sizes(), me.reader.canvas.width()
    me.press("Ctrl+Shift+O")
    assert me.reader.canvas.width() >= width
    me.press("Ctrl+Shift+O")
    assert desk.papers.sizes() == sizes


def test_the_outline_and_each_versions_pdf(me, tmp_path):
    me.add(pdf_samples.article(tmp_path / "v1.pdf"), doi="10.1234/x")
    me.press("Ctrl+Shift+O")
    outline = me.reader.outline
    heading = outline.topLevelItem(0)
    assert heading.text(0) == "Experiments <b>"
    QTest.mouseClick(outline.viewport(), LEFT, pos=outline.visualItemRect(heading).center())
    position = me.reader.canvas.position
    assert (position.page, position.y) == (1, pytest.approx(70, abs=3))

    second = me.add(pdf_samples.book(tmp_path / "v2.pdf", 7), doi="10.1234/x")
    me.reader.version.choose(second)
    me.wait()
    assert len(me.reader.canvas.document.sizes) == 7


def test_a_pdf_that_outlasts_the_time_limit_is_given_up_and_can_be_retried(
    me, tmp_path, monkeypatch
):
    monkeypatch.setattr(document, "TIME_LIMIT", 0)
    me.add(pdf_samples.article(tmp_path / "a.pdf"))
    assert "takes too long" in me.reader.placeholder.text.text()
    monkeypatch.setattr(document, "TIME_LIMIT", 60)
    me.reader.placeholder.again.click()
    me.wait()
    assert 0 in me.reader.canvas.document.pictures


def test_a_result_attached_to_an_item_is_named_with_it(me, paper):
    result = Result(key="seeds", title="Spread over <b>seeds</b>", reading="")
    findings.attach_result(me.session.workspace, paper=paper, result=result, item="MLI-2a")
    checklist = me.desk.papers.forms.reveal("Checklist")
    assert checklist.details["MLI-2a"].text() == "Result: Spread over <b>seeds</b>"
