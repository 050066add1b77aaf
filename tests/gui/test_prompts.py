"""Questions before a step that cannot be taken back, and what is said afterwards."""

import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from reprodesk.common.errors import InputError
from reprodesk.gui.lab.sharing import MergeDialog
from reprodesk.gui.papers.library import TRASH
from reprodesk.gui.widgets.dialogs import Waiting, ask
from reprodesk.gui.widgets.table import CellTable
from reprodesk.workspace import copies, sync
from reprodesk.workspace.actions import papers, ratings


@pytest.fixture
def key(qtbot, dialogs):
    """Presses a key wherever the focus is, in the dialog on top."""

    def press(key, kind=object):
        dialog = dialogs.top(kind)
        dialog.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
        qtbot.keyClick(QApplication.focusWidget() or dialog, key)
        qtbot.wait(20)

    return press


def test_a_question_and_its_detail_stay_text(desk):
    box = ask(desk, "<b>Why</b>?", "<i>Because</i>", {})
    formats = {part.textFormat() for part in box.findChildren(QLabel) if part.text()}
    assert formats == {Qt.TextFormat.PlainText}
    box.reject()


@pytest.mark.parametrize("words", [1, 14])
def test_a_question_is_neither_cramped_nor_cut(desk, words):
    box = ask(desk, question := "Really " * words, "Because.", {})
    part = next(part for part in box.findChildren(QLabel) if part.text() == question)
    whole = part.wordWrap() or part.width() >= part.sizeHint().width()
    assert whole and box.width() > 380
    box.reject()


def test_enter_does_not_submit(desk, paper, key):
    ratings.answer(desk.session.workspace, paper=paper, answers={"pages": 3})
    desk.commands["Submit my rating"].trigger()
    key(Qt.Key.Key_Return)
    assert QApplication.activeModalWidget() is None and not desk.session.dossier.rating.submitted


def test_enter_does_not_merge_a_deletion(desk, paper, colleague, dialogs, key, settle, tmp_path):
    sync.sync(workspace := desk.session.workspace)
    papers.purge_papers(other := colleague(workspace.path), papers=[paper])
    copies.write_whole(other, path := tmp_path / "mailed.sqlite")
    desk.commands["Merge a colleague’s file…"].trigger()
    dialogs.pick(path)
    key(Qt.Key.Key_Return, MergeDialog)
    settle(desk)
    assert workspace.dossier(paper)


def test_typing_does_not_cancel_the_job_that_interrupts_it(desk, key, settle):
    go, done = threading.Event(), []
    desk.wait_for(desk.session.jobs.in_thread("Importing", lambda _: go.wait(20), done.append))
    key(Qt.Key.Key_Space, Waiting)
    go.set()
    settle(desk)
    assert done == [True]


def test_forgetting_keeps_work_that_the_file_lacks(window, desk, paper, dialogs, settle):
    settle(desk)
    desk.commands["Forget this workspace on this computer…"].trigger()
    desk.session.workspace.path.unlink()
    dialogs.press("Forget")
    assert "Nothing was deleted" in dialogs.press("OK")
    assert window.desk.session.workspace.dossier(paper)


def test_a_backup_is_never_restored_over_a_file(desk, paper, dialogs, settle):
    sync.sync(workspace := desk.session.workspace)
    settle(desk)
    before = workspace.path.read_bytes()
    desk.commands["Restore a backup…"].trigger()
    dialogs.top().confirm.click()
    dialogs.pick(workspace.path)
    assert "lab.sqlite already exists" in dialogs.press("Cancel")
    assert workspace.path.read_bytes() == before


def test_a_refused_step_is_not_reported_as_done(desk, paper, dialogs, monkeypatch):
    def refuse(*_, **__):
        raise InputError("The disk is full")

    monkeypatch.setattr(desk.session.workspace, "commit", refuse)
    desk.commands["Move to trash"].trigger()
    assert dialogs.press("OK") == "The disk is full" and desk.status_bar.news.text() == ""


def test_the_trash_names_what_it_deletes_and_has_a_way_out(desk, paper, dialogs):
    library = desk.papers.library
    library.table.clearSelection()  # the paper stays in view
    desk.commands["Move to trash"].trigger()
    library.shelf.choose(TRASH)
    links = {b.text(): b for b in library.findChildren(QPushButton) if b.isVisible()}
    links["Delete permanently…"].click()
    assert "Delete “A paper” permanently?" in dialogs.press("Cancel")
    links["Restore"].click()
    shown = [each.text() for each in desk.papers.findChildren(QLabel) if each.isVisible()]
    assert "The trash is empty" in shown and not links["Restore"].isVisible()


def test_only_a_papers_own_tags_are_offered_for_removal(desk, paper, dialogs):
    workspace = desk.session.workspace
    papers.add_paper(workspace, title="Other", tags=["a"])
    desk.commands["Remove a tag…"].trigger()
    assert desk.status_bar.news.text() == "There is no tag to remove"
    papers.tag_papers(workspace, papers=[paper], tag="b")
    desk.commands["Remove a tag…"].trigger()
    dialogs.top().confirm.click()
    assert desk.session.dossier.paper.tags == ()


@pytest.mark.parametrize("cell", ["1,200", "1.200"])
def test_an_ambiguous_number_is_asked_about(window, desk, dialogs, settle, tmp_path, cell):
    (path := tmp_path / "t.txt").write_text(f"Title\tPaper Readability\tPages\nA\tGood\t{cell}\n")
    window.start(path)
    dialogs.top().confirm.click()
    assert cell in dialogs.press("Thousands")
    settle(desk)
    assert desk.session.dossier.rating.answers["pages"] == 1200


def test_a_file_is_copied_even_if_dragged_as_a_move_onto_a_field(desk, settle, tmp_path):
    (path := tmp_path / "a.bib").write_text("@misc{a, title={First}}")
    mime, search = QMimeData(), desk.papers.library.search
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = actions, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    at = search.mapTo(desk.window(), QPointF(40, 10))
    for event in (QDragEnterEvent(at, *rest), QDropEvent(at, *rest)):
        assert event.proposedAction() == Qt.DropAction.MoveAction
        QApplication.sendEvent(desk.window().windowHandle(), event)
    settle(desk)
    assert event.dropAction() == Qt.DropAction.CopyAction
    assert (search.text(), desk.session.dossier.paper.title) == ("", "First")


def test_a_long_column_takes_the_spare_width(themed, qtbot):
    qtbot.addWidget(table := CellTable("Rules"))
    table.show_rows(("Rule", "n"), [("word " * 80, 1)])
    table.resize(900, 200)
    table.show()
    qtbot.wait(10)
    assert table.columnWidth(0) > 700 and not table.horizontalScrollBar().isVisible()
