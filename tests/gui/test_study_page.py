import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from reprodesk.gui.study.columns import ColumnsDialog
from reprodesk.workspace.actions import attempts, ratings
from tests.study.loopback import serving
from tests.study.simulated import fill, simulate


@pytest.fixture
def tab(desk, qtbot, settle):
    def show(title):
        desk.commands["Study"].trigger()
        view = desk.show_page("Study").reveal(title)
        qtbot.wait(1)
        settle(desk)
        return view

    return show


def said(view):
    return " ".join(label.text() for label in view.message.findChildren(QLabel))


def keys(view):
    return [result.key for result in view.results.results]


def test_raffs_study_from_the_download_to_tuning(
    desk, tab, dialogs, qtbot, study_file, monkeypatch
):
    with serving(monkeypatch, study_file.read_bytes()) as asked:
        view = tab("Survival analysis")
        assert "No attempts yet" in said(view)
        view.message.findChild(QPushButton).click()
        assert asked == []
        dialogs.press("Download")
        qtbot.waitUntil(lambda: "beeswarm" in keys(view), timeout=60_000)
    qtbot.waitUntil(lambda: not view.results.picture.pixmap.isNull(), timeout=60_000)

    view.by.choose("difficulty")
    qtbot.waitUntil(lambda: view.results.current.key == "curves-difficulty", timeout=60_000)
    assert "curves-readability" not in keys(view)

    before = view.results.results
    view.tune.click()
    assert desk.status_bar.working.text() == "Tuning…"
    desk.status_bar.cancel.click()
    qtbot.waitUntil(view.tune.isEnabled, timeout=20_000)
    assert view.results.results == before


def test_mapping_hardwickes_columns(tab, dialogs, qtbot, shared):
    view = tab("Survival analysis")
    view.open.click()
    dialogs.pick(shared / "data/effort/hardwicke2021.csv")
    dialog = dialogs.top(ColumnsDialog)
    assert (dialog.time.value, dialog.unit.value) == ("Minutes", "minutes")
    dialog.fates["Success with author assistance"].choose(None)
    dialog.confirm.click()
    assert dialog.problem.text() == "Say what “Success with author assistance” means"
    dialog.fates["Success with author assistance"].choose("success")
    dialog.confirm.click()
    qtbot.waitUntil(lambda: "incidence" in keys(view), timeout=60_000)
    assert "one half at 660 minutes and ends at 60%" in view.results.reading.text()
    assert not view.tune.isEnabled()


def test_training_switching_and_the_track_record(desk, tab, paper, dialogs, qtbot):
    workspace = desk.session.workspace
    card = tab("Model card")
    assert card.list.count() == 10

    what_if = desk.papers.views.reveal("What if")
    desk.show_paper(paper)
    fill(workspace, simulate(60, effects={}))
    view = tab("Lab model")
    view.unit.choose("hours")
    assert not view.pool.isEnabled()
    view.train.click()
    qtbot.waitUntil(view.adopt.isEnabled, timeout=60_000)
    assert (view.results.heading.text(), workspace.lab.model) == ("Not recommended", "")
    view.adopt.click()
    assert "no skill" in dialogs.press("Switch anyway")
    assert workspace.model.unit == "hours"
    assert view.in_use.value == workspace.lab.model
    assert "year" not in workspace.model.ranking  # but What if has shown it, so must keep it true
    ratings.answer(workspace, paper=paper, answers={"year": 2001})
    desk.show_paper(paper)
    assert what_if.editors["year"].text() == "2001"
    tab("Lab model").in_use.choose("")
    assert workspace.model.unit == "days"

    record = tab("Track record")
    assert "No forecasts to check yet" in said(record)
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    attempts.start_attempt(workspace, paper=paper)
    qtbot.waitUntil(lambda: "forecasts" in keys(record), timeout=60_000)
    assert record.results.results[-1].rows[0][:2] == ["A paper", "In progress"]
