import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from reprodesk.gui.claims.parts import ResultsDialog
from reprodesk.gui.claims.predictions import CheckedDialog, PredictionsDialog
from reprodesk.gui.claims.writeup import PartDialog
from reprodesk.review.claim import Claim
from reprodesk.review.finding import Finding
from reprodesk.review.obstacle import Contact
from reprodesk.review.writeup import Illustration, Section
from reprodesk.workspace.actions import attempts, checklists, claims, effort, papers

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def attempt(desk, paper):
    return attempts.start_attempt(desk.session.workspace, paper=paper)


@pytest.fixture
def part(desk, attempt):
    def part(title):
        desk.commands["Results"].trigger()
        view = desk.papers.views.reveal("Results").parts.reveal(title)
        QApplication.processEvents()
        return view

    return part


def stored(desk, kind=Claim):
    return desk.session.dossier.all(kind)


def go_to(grid, row, column):
    grid.setFocus()
    grid.setCurrentIndex(grid.claims.index(row, column))


def type_in(qtbot, *cells):
    for text in cells:
        assert QApplication.focusWidget(), text
        for letter in text:
            qtbot.keyClick(QApplication.focusWidget(), letter)
        qtbot.keyClick(QApplication.focusWidget(), Key.Key_Tab)
        qtbot.wait(1)


def paste(qtbot, grid, text):
    QApplication.clipboard().setText(text)
    qtbot.keyClick(grid, Key.Key_V, CONTROL)
    qtbot.wait(1)


def test_claims_are_typed_from_the_keyboard(desk, part, qtbot, monkeypatch):
    view = part("Claims")
    go_to(view.grid, 0, 0)
    type_in(qtbot, "<b>A", "", "", "Loss", "0.5 +- 0.01 (n=10)", "7=0.9; 8=0.91", "B")
    first, second = stored(desk)
    assert (first.dataset, first.better, first.n, second.dataset) == ("<b>A", "lower", 10, "B")
    assert first.runs == {"7": 0.9, "8": 0.91}
    go_to(view.grid, 0, 9)
    assert view.grid.currentIndex().data() == "! Not confirmed"
    assert "every one of our 2 runs" in view.problem.text()
    assert "tolerance of 10%" in view.detail.text()
    assert view.grid.horizontalHeader().length() <= view.grid.viewport().width() < 560
    opened = []
    monkeypatch.setattr("reprodesk.gui.robustness.seeds.open_seeds", lambda *a: opened.append(a))
    view.seeds.click()
    assert opened == [(desk, {"<b>A · Loss": [0.9, 0.91], "As claimed": [0.5]}, False)]


def test_an_unknown_metric_is_asked_about_and_a_bad_cell_changes_nothing(
    desk, part, qtbot, dialogs
):
    view = part("Claims")
    go_to(view.grid, 0, 3)
    paste(qtbot, view.grid, "Wobble\t1\t2\t3\nWobble\t4\t5\n")
    assert "Wobble" in dialogs.press("Lower")
    assert [(c.better, c.values) for c in stored(desk)] == [("lower", [2, 3]), ("lower", [5])]
    desk.window().activateWindow()
    qtbot.waitUntil(desk.isActiveWindow)
    go_to(view.grid, 0, 4)
    paste(qtbot, view.grid, "7\nlots\n")
    assert "Row 2 of the paste: “lots” is not a number" in view.problem.text()
    assert [claim.claimed for claim in stored(desk)] == [1, 4]


def test_typing_survives_a_colleagues_change_and_a_change_of_paper(desk, part, attempt, qtbot):
    workspace, view = desk.session.workspace, part("Claims")
    claims.save_claims(workspace, attempt=attempt, added=[Claim(dataset=n) for n in "ABC"])
    go_to(view.grid, 1, 4)
    qtbot.keyClick(view.grid, "4")
    first, _, last = stored(desk)
    changed = [(first, {"claimed": 1}), (last, {"claimed": 3})]
    claims.save_claims(workspace, attempt=attempt, changed=changed)
    qtbot.keyClick(QApplication.focusWidget(), "2")
    other = papers.add_paper(workspace, title="Another").id
    attempts.start_attempt(workspace, paper=other)
    desk.show_paper(other)
    assert [c.claimed for c in workspace.dossier(attempt.paper).all(Claim)] == [1, 42, 3]
    assert stored(desk) == []


def test_from_a_pasted_table_to_a_report(desk, part, qtbot, dialogs, settle, tmp_path):
    view = part("Claims")
    go_to(view.grid, 0, 0)
    paste(qtbot, view.grid, "Paper\tMetric\tClaimed\tOurs\nOther\tF1\t1\t1\nA paper\tF1\t90\t85\n")
    dialogs.top().confirm.click()
    settle(desk)
    assert view.outcome.text() == "Suggested outcome: reproduced"
    view.change.click()
    dialogs.top().amount.setText("2")
    dialogs.top().unit.choose("points")
    dialogs.top().confirm.click()
    assert view.tolerance.text() == "Tolerance: 2 points, set after results"
    assert desk.session.dossier.attempt.open
    view.decide.click()
    dialogs.top().confirm.click()
    assert desk.session.dossier.attempt.state == "not_confirmed"

    writing = part("Write-up")
    writing.text.setFocus()
    qtbot.keyClicks(writing.text, "The last words")
    Image.new("RGB", (9, 9)).save(tmp_path / "figure.png")
    writing.extras.adders["Add image…"].click()
    dialogs.pick(tmp_path / "figure.png")
    dialogs.top(PartDialog).title.setText("Our figure")
    dialogs.top().confirm.click()
    assert len(stored(desk, Illustration)) == 1
    desk.commands["Report…"].trigger()
    dialogs.top().conclusions.setPlainText("Kept on Cancel")
    dialogs.top().reject()
    desk.commands["Report…"].trigger()
    dialogs.top().format.choose("md")
    dialogs.top().confirm.click()
    dialogs.pick(tmp_path / "report.md")
    settle(desk)
    report = (tmp_path / "report.md").read_text("utf-8")
    for words in ("The last words", "Kept on Cancel", "Our figure", "from 10% to 2 points"):
        assert words in report
    assert "Saved report.md" in desk.banners["report"].message.text()


def test_prose_goes_to_the_section_and_paper_it_was_typed_for(desk, part, paper, qtbot):
    view, workspace = part("Write-up"), desk.session.workspace
    qtbot.keyClicks(view.text, "Scope")
    view.list.setCurrentRow(3)
    qtbot.keyClicks(view.text, "Easy")
    desk.show_paper(papers.add_paper(workspace, title="Another").id)
    written = {s.topic: s.text for s in workspace.dossier(paper).all(Section)}
    assert written == {"scope": "Scope", "easy": "Easy"}
    assert (stored(desk, Section), view.text.toPlainText()) == ([], "")


def test_an_obstacle_takes_timed_hours_and_enters_the_draft(desk, part, paper, dialogs):
    effort.enter_time(desk.session.workspace, paper=paper, line="2h debugging")
    view = part("Obstacles")
    view.obstacles.adders["Add…"].click()
    dialog = dialogs.top()
    dialog.confirm.click()
    assert dialog.problem.text() == "Describe it"
    dialog.description.setPlainText("No masks")
    dialog.timed.item(0).setCheckState(Qt.CheckState.Checked)
    dialog.confirm.click()
    assert view.obstacles.table.cells.rows == [["Other", "No masks", "Open", "2 h 00 min"]]
    part("Authors").contacts.adders["Draft a message…"].click()
    dialogs.top().confirm.click()
    assert "No masks" in QApplication.clipboard().text() == stored(desk, Contact)[0].asked


def test_a_list_keeps_its_place_so_that_enter_edits(desk, part, dialogs, qtbot):
    deviations = part("Obstacles").deviations

    def save(text):
        dialogs.top().description.setPlainText(text)
        dialogs.top().confirm.click()

    for text in ("First", "Second", "Third"):
        deviations.adders["Add…"].click()
        save(text)
    assert deviations.table.current == 2
    qtbot.keyClick(deviations.table, Key.Key_Up)
    qtbot.keyClick(deviations.table, Key.Key_Return)
    save("Changed")
    assert deviations.records[deviations.table.current].description == "Changed"
    deviations.remove.click()
    assert deviations.records[deviations.table.current].description == "Third"


def test_computed_measures_attach_and_fill_a_claim(desk, attempt, dialogs, settle, tmp_path):
    claim = Claim(metric="accuracy", claimed=80)
    claims.save_claims(desk.session.workspace, attempt=attempt, added=[claim])
    (tmp_path / "p.csv").write_text("y_true,y_score\n1,0.9\n0,0.6\n1,0.7\n0,0.1\n")
    desk.commands["Check a model’s predictions (MLI-2, 3, 6)…"].trigger()
    dialogs.pick(tmp_path / "p.csv")
    dialogs.top(PredictionsDialog).decide.click()
    dialogs.top().confirm.click()
    checked = dialogs.top(CheckedDialog)
    checked.view.list.setCurrentRow(2)
    checked.view.attach.click()
    settle(desk)
    (finding,) = stored(desk, Finding)
    assert finding.item == "MLI-6b" and finding.png and finding.rows[0][1] == 0.7
    checked.fill.click()
    dialogs.top().confirm.click()
    assert stored(desk)[0].values == [75]
    checked.accept()

    attached = desk.papers.views.reveal("Results").parts.reveal("Attached")
    assert attached.findings.records == [finding] and attached.picture.isVisible()
    attached.findings.remove.click()
    assert not stored(desk, Finding) and not attached.findings.isVisible()


def test_a_labs_checklist_is_added_and_plotted(desk, paper, dialogs, settle, tmp_path):
    (tmp_path / "c.toml").write_text(
        'key = "x"\nversion = 1\ntitle = "X"\n'
        'criteria = [{ key = "c", title = "C", items = [{ key = "x1", text = "One." }] }]'
    )
    desk.commands["Add a checklist…"].trigger()
    dialogs.pick(tmp_path / "c.toml")
    workspace = desk.session.workspace
    own = checklists.available(workspace)["x"]
    checklists.judge(workspace, paper=paper, checklist=own, items=["x1"], verdict="not_met")
    desk.commands["Checklist plots…"].trigger()
    plots = dialogs.top(ResultsDialog)
    plots.checklist.choose("x")
    settle(desk)
    assert plots.view.results[-1].rows == [["A paper", "Not met"]]
    assert not plots.view.picture.pixmap.isNull()
    plots.accept()


def test_a_report_is_not_offered_the_name_of_the_papers_own_pdf(desk, dialogs):
    title = "Distant supervision for relation extraction with sentence-level attention"
    desk.show_paper(papers.add_paper(desk.session.workspace, title=title).id)
    desk.commands["Report…"].trigger()
    dialogs.top().confirm.click()
    (offered,) = dialogs.top(QFileDialog).selectedFiles()
    dialogs.top().reject()
    assert offered.endswith("/Report on Distant supervision for relation extraction with.pdf")
