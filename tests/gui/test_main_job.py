"""The reviewer's day, through the real window."""

import json
import shutil
import subprocess
import sys
from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from reprodesk.gui import theme
from reprodesk.review.effort import Interval
from reprodesk.workspace import profile, sync
from reprodesk.workspace.actions import papers

AWKWARD = '=1+1 <b>bold</b> $x$ 100% "q" β & more'


def add_paper(desk, dialogs, title):
    desk.commands["Add a paper…"].trigger()
    dialog = dialogs.top()
    dialog.fields["title"].setText(title)
    dialog.confirm.click()
    QApplication.processEvents()


def titles(desk):
    model = desk.papers.library.model
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def refocus(qtbot, window):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)


def test_from_empty_to_rated_timed_and_checklisted_and_back(window, desk, dialogs, qtbot, clock):
    path = desk.session.workspace.path
    add_paper(desk, dialogs, AWKWARD)
    refocus(qtbot, window)
    card = desk.papers.card.content
    assert card.kind.text() == "Base rate"
    base = card.chance.text()

    form = desk.papers.forms.reveal("Annotate")
    form.setFocus()
    for key in "432":
        qtbot.keyClick(QApplication.focusWidget(), key)
    form.focus("pages")
    qtbot.keyClicks(form.editors["pages"], "12\r")
    form.focus("readability")
    qtbot.keyClicks(form.note, "Clear prose\r")
    for _ in range(2):
        form.log_reading.click()
    assert (card.kind.text(), card.chance.text() > base) == ("Chance to reproduce", True)
    assert desk.papers.views.reveal("Why").bars.bars[0][0] == "Readability: Excellent"

    attempt = desk.papers.forms.reveal("Attempt")
    attempt.start.click()
    dialogs.top().confirm.click()
    desk.timer_bar.activity.choose("implementing")
    desk.timer_bar.go.click()
    clock.advance(minutes=2)
    desk.timer_bar.tick()
    assert desk.timer_bar.clock.text() == "0:02:00"
    desk.timer_bar.halt.click()
    qtbot.keyClicks(attempt.entry, "30h running\r")
    attempt.end.click()
    outcome = dialogs.top()
    assert outcome.hindsight["readability"].value == "Good"
    outcome.confirm.click()

    checklist = desk.papers.forms.reveal("Checklist")
    checklist.whole["MLI-1"].menu().actions()[0].trigger()
    checklist.choices["MLI-2a"].buttons["not_met"].click()
    qtbot.keyClicks(checklist.page, "7")  # still being typed when the window closes

    window.detach()
    desk.session.workspace.replica.forget()
    window.start(path)
    desk = window.desk
    qtbot.waitUntil(lambda: desk.session.dossier is not None)
    dossier = desk.session.dossier
    assert (titles(desk), desk.papers.title.text()) == ([AWKWARD], AWKWARD)
    answers = {"readability": "Excellent", "pseudo_code": "Yes", "hyperparameters": "Partial"}
    assert dossier.rating.answers == answers | {"pages": 12}
    assert dossier.rating.notes == {"readability": "Clear prose"}
    assert dossier.rating.hindsight == {"readability": "Good"}
    assert (dossier.attempt.state, dossier.frozen(dossier.attempt).answers["pages"]) == (
        "reproduced",
        12,
    )
    assert [interval.seconds for interval in dossier.all(Interval)] == [120, 108_000]
    assert list(dossier.checklist("mli").pages.values()) == ["7"]
    summary = desk.papers.forms.reveal("Checklist").summary.text()
    assert summary == "5 met, 1 not met, 12 unanswered"


def test_first_start_asks_the_name_once_and_offers_the_sample(window, dialogs, qtbot):
    window.start()
    welcome = dialogs.top()
    welcome.confirm.click()
    assert welcome.problem.text() == "Enter your name"
    welcome.name.setText("Reviewer A")
    welcome.confirm.click()
    assert all(title.startswith("Sample: ") for title in titles(window.desk))
    assert len(titles(window.desk)) == 5
    window.desk.banners["sample"].buttons["Start my own workspace"].click()
    qtbot.waitUntil(lambda: window.windowTitle().startswith("My papers"))
    window.detach()
    window.start()
    assert (QApplication.activeModalWidget(), titles(window.desk)) == (None, [])


def test_edit_tag_search_sort_trash_undo_and_history(desk, dialogs, qtbot):
    library = desk.papers.library
    for title in ("Zebra", "Apple"):
        add_paper(desk, dialogs, title)
    desk.commands["Edit details…"].trigger()
    dialog = dialogs.top()
    dialog.fields["doi"].setText("nonsense")
    dialog.confirm.click()
    assert "not a DOI" in dialog.problem.text()
    dialog.fields["doi"].setText("https://doi.org/10.1000/A")
    dialog.fields["tags"].setText("fruit; red")
    dialog.confirm.click()
    library.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    assert titles(desk) == ["Apple", "Zebra"]
    library.search.setText("zeb")
    assert (titles(desk), desk.session.dossier.paper.title) == (["Zebra"], "Zebra")
    library.search.clear()
    library.shelf.choose(("fruit", False))
    assert desk.session.dossier.paper.doi == "10.1000/a"
    library.shelf.choose(("", False))

    desk.commands["Move to trash"].trigger()
    assert titles(desk) == ["Zebra"]
    desk.commands["Undo"].trigger()
    assert titles(desk) == ["Apple", "Zebra"]
    desk.commands["Redo"].trigger()
    library.shelf.choose(("", True))
    desk.commands["History…"].trigger()
    actions = [row[2] for row in dialogs.top().table.cells.rows]
    assert actions[:2] == ["Redo: Move to trash", "Undo: Move to trash"]
    dialogs.top().accept()
    desk.commands["Delete permanently…"].trigger()
    assert "cannot be undone" in dialogs.press("Delete permanently")
    assert titles(desk) == []


def test_a_half_typed_note_stays_with_its_paper(desk, paper, dialogs, qtbot):
    qtbot.keyClicks(desk.papers.forms.reveal("Annotate").note, "About the first")
    desk.show_paper(papers.add_paper(desk.session.workspace, title="Second").id)
    assert desk.session.workspace.dossier(paper).rating.notes == {"readability": "About the first"}
    assert desk.session.dossier.rating.notes == {}
    assert desk.papers.forms.reveal("Annotate").note.text() == ""


def test_what_if_saves_nothing_and_the_deadline_moves_the_chance(desk, paper, clock):
    what_if = desk.papers.views.reveal("What if")
    what_if.editors["readability"].buttons["Low"].click()
    assert "as rated" in what_if.result.text()
    assert what_if.detail.text().startswith("No median")
    assert desk.session.workspace.dossier(paper).answers == {}
    overall = desk.papers.views.reveal("Overall")
    assert [name for name, _ in overall.dependence.bars] == ["Low", "Ok", "Good", "Excellent"]
    card = desk.papers.card.content
    card.day.setDate(clock.today() + timedelta(30))
    assert card.chance.text() == f"{desk.session.forecast.outlook.chance_by(30):.0%}"


def test_a_rerun_says_that_the_model_does_not_apply(desk, paper, dialogs):
    desk.papers.forms.reveal("Attempt").start.click()
    dialogs.top().kind.choose("rerun")
    dialogs.top().confirm.click()
    card = desk.papers.card.content
    assert "does not apply" in card.refusal.text()
    assert not card.chance.isVisible()


def test_sleep_is_offered_an_interval_is_corrected_and_closing_asks(
    window, desk, paper, dialogs, clock
):
    desk.timer_bar.go.click()
    clock.wall += timedelta(hours=9)
    desk.timer_bar.tick()
    assert "9 h 00 min" in desk.banners["timer"].message.text()
    desk.banners["timer"].buttons["Keep"].click()
    form = desk.papers.forms.reveal("Attempt")
    form.table.selectRow(0)
    form.correct.click()
    dialogs.top().hours.setValue(2)
    dialogs.top().confirm.click()
    assert form.totals["Hands-on"].text() == "2 h 00 min"
    window.close()
    assert window.isVisible()
    dialogs.press("Stop and close")
    assert (window.isVisible(), window.desk) == (False, None)


def test_the_status_bar_says_where_work_is_and_colleagues_appear(
    desk, paper, qtbot, colleague, settle
):
    workspace, saved = desk.session.workspace, desk.status_bar.saved
    settle(desk)  # the sync on opening would otherwise race with the edit, and might publish it
    papers.add_paper(workspace, title="Mine")
    assert saved.text().startswith("Saved on this computer")
    qtbot.waitUntil(lambda: saved.text().startswith("Saved to lab.sqlite at"), timeout=9000)
    other = colleague(workspace.path)
    papers.add_paper(other, title="Theirs")
    sync.sync(other)
    qtbot.waitUntil(lambda: "Theirs" in titles(desk), timeout=9000)
    settle(desk)
    workspace.path.unlink()
    desk.session.syncing.now()
    qtbot.waitUntil(lambda: "missing" in desk.banners, timeout=9000)
    assert "on this computer only" in saved.text()
    desk.banners["missing"].buttons["Write it again"].click()
    assert workspace.path.exists()


def test_a_copy_is_asked_about_and_a_foreign_file_is_refused(window, desk, dialogs, tmp_path):
    (tmp_path / "notes.sqlite").write_text("not a workspace")
    window.start(tmp_path / "notes.sqlite")
    assert "notes.sqlite" in dialogs.press("OK")
    window.start(shutil.copy(desk.session.workspace.path, tmp_path / "copy.sqlite"))
    assert "moved, or is it a copy" in dialogs.press("It is a copy")
    assert (
        window.desk.session.workspace.replica.workspace != desk.session.workspace.replica.workspace
    )


def test_every_view_fits_names_its_controls_and_shows_no_markup(window, desk, paper, qtbot):
    for tabs in (desk.papers.forms, desk.papers.views, desk.page_bar):
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
            qtbot.wait(5)
            shown = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
            ours = [w for w in shown if not w.objectName().startswith("qt_")]
            unnamed = [
                widget
                for widget in ours
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
                if not (
                    widget.accessibleName()
                    or (isinstance(widget, QAbstractButton) and widget.text())
                )
            ]
            assert unnamed == []
            labels = [w for w in ours if isinstance(w, QLabel) and w.text()]
            assert [w.text() for w in labels if w.textFormat() != Qt.TextFormat.PlainText] == []
            areas = [w for w in shown if type(w) is QScrollArea]
            assert [area for area in areas if area.horizontalScrollBar().maximum()] == []
            assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
            assert (window.width(), window.height()) == (1366, 740)


def test_the_theme_can_be_chosen_and_is_remembered(desk):
    desk.commands["Dark"].trigger()
    try:
        assert QApplication.palette().color(QPalette.ColorRole.Base).name() == theme.DARK.surface
        assert profile.load().window["theme"] == "dark"
    finally:
        desk.commands["Follow the system"].trigger()


def test_self_test_passes():
    command = [sys.executable, "-m", "reprodesk", "self-test", "--json"]
    seconds = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert 0 < seconds["window_s"] <= seconds["library_s"] <= seconds["forecast_s"]
