import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from reprodesk.exchange.tables.reading import read_table
from reprodesk.gui.exchange.account import AccountDialog
from reprodesk.gui.exchange.export import ExportDialog
from reprodesk.gui.exchange.preview import PreviewDialog
from reprodesk.gui.widgets.dialogs import Waiting
from reprodesk.review.effort import Interval

BIB = "@article{a, title={First <b> one}}\n@article{b, title={Second}}\n@article{c, title={"


@pytest.fixture
def drop(desk, tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(str(tmp_path / name))])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        desk.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, *keys))

    return run


def titles(desk):
    return [dossier.paper.name for dossier in desk.session.workspace.dossiers()]


def test_a_dropped_library_is_ready_to_rate(desk, drop, settle, qtbot, dialogs):
    drop("a.bib", BIB)
    settle(desk)
    assert QApplication.activeModalWidget() is None
    assert desk.session.dossier.paper.title == "First <b> one"
    assert "2 added, 0 merged, 1 skipped" in desk.banners["import"].message.text()
    qtbot.keyClick(QApplication.focusWidget(), "3")
    assert desk.session.dossier.rating.answers == {"readability": "Good"}
    assert "Undo" not in desk.banners["import"].buttons  # it would now take back the answer

    desk.banners["import"].buttons["Details"].click()
    account = dialogs.top(AccountDialog)
    assert account.detail.text().startswith("a.bib, line 3: skipped")
    account.shown.choose("added")
    account.records.selectRow(1)
    account.records.activated.emit(account.records.currentIndex())
    assert desk.session.dossier.paper.title == "Second"


def test_a_dropped_pdf_needs_no_dialog(desk, drop, settle):
    drop("Damaged scan.pdf", "%PDF-1.4 and no more")
    settle(desk)
    assert QApplication.activeModalWidget() is None
    assert desk.session.dossier.paper.title == "Damaged scan"
    assert "damaged" in desk.banners["import"].message.text()


def test_two_drops_at_once_add_each_paper_once_and_undo(desk, drop, settle):
    drop("a.bib", BIB)
    drop("b.bib", BIB)
    settle(desk)
    assert len(titles(desk)) == 2
    drop("c.bib", "@misc{d, title={Third}}")
    settle(desk)
    desk.banners["import"].buttons["Undo"].click()
    assert len(titles(desk)) == 2
    assert "import" not in desk.banners


def test_pasting_identifiers(desk, settle, qtbot):
    QApplication.clipboard().setText("10.1000/a\n2101.00001")
    qtbot.keyClick(desk.papers.library.table, "V", Qt.KeyboardModifier.ControlModifier)
    settle(desk)
    QApplication.clipboard().clear()
    assert titles(desk) == ["10.1000/a", "arXiv:2101.00001"]


def test_the_preview_corrects_and_remembers(desk, drop, settle, dialogs):
    drop("a.csv", "Name,Clarity\nA,gut\n")
    preview = dialogs.top(PreviewDialog)
    preview.confirm.click()
    assert "no column for a title" in preview.problem.text()
    preview.target.choose("title")
    preview.columns.selectRow(1)
    preview.target.choose("answers.readability")
    settle(desk)
    preview.meaning.choose("Good")
    preview.confirm.click()
    settle(desk)
    assert desk.session.dossier.rating.answers == {"readability": "Good"}

    drop("b.csv", "Name,Clarity\nB,Gut\n")
    preview = dialogs.top(PreviewDialog)
    preview.reviewer.setText("Reviewer B")
    preview.confirm.click()
    settle(desk)
    ((who, rating),) = desk.session.dossier.ratings.items()
    assert (desk.session.workspace.names[who], rating.answers) == (
        "Reviewer B",
        {"readability": "Good"},
    )


def test_an_ambiguous_date_is_asked_about(desk, tmp_path, settle, dialogs):
    (tmp_path / "log.csv").write_text("Project,Start date,Duration\nA,03/02/2026,1:00\n")
    desk.commands["Import…"].trigger()
    dialogs.pick(tmp_path / "log.csv")
    dialogs.top(PreviewDialog).confirm.click()
    assert "3 February or 2 March" in dialogs.press("Day first")
    settle(desk)
    assert desk.session.dossier.all(Interval)[0].start.astimezone().month == 2


def test_a_bad_file_is_named(desk, drop, dialogs):
    drop("a.xml", "<?xml version='1.0'?><records/>")
    assert "a.xml is XML" in dialogs.press("OK")


def test_a_long_import_can_be_cancelled(desk, drop, settle, dialogs):
    drop("a.txt", "".join(f"10.1000/{number}\n" for number in range(30_000)))
    dialogs.top(Waiting).cancel.click()
    settle(desk)
    assert titles(desk) == []
    assert "import" not in desk.banners


def test_exporting_the_selection(desk, drop, settle, dialogs, tmp_path):
    drop("a.bib", BIB)
    settle(desk)
    desk.commands["Export…"].trigger()
    dialog = dialogs.top(ExportDialog)
    dialog.format.choose("csv")
    dialog.scope.choose("selected")
    dialog.confirm.click()
    dialogs.pick(tmp_path / "out.csv")
    settle(desk)
    assert read_table(tmp_path / "out.csv").text("Title") == ["First <b> one"]
    assert "Saved out.csv" in desk.status_bar.news.text()
