"""The Papers page's forms, and the news below it."""

import threading

from PySide6.QtWidgets import QApplication, QLabel

from reprodesk.common.results import Plot, Result
from reprodesk.gui.annotate.form import AnnotateForm
from reprodesk.gui.forecast.card import ForecastCard
from reprodesk.gui.widgets.results import ResultsView
from reprodesk.review.claim import Claim
from reprodesk.workspace.actions import checklists

CHECKLIST = """key = "own"
version = {}
title = "Own"
[[criteria]]
key = "A"
title = "Code"
items = [{}]
"""


def test_answers_to_dropped_and_reworded_items_stay_in_view(desk, paper, tmp_path):
    def add(version, **items):
        listed = ", ".join(f'{{ key = "{key}", text = "{text}" }}' for key, text in items.items())
        (path := tmp_path / "own.toml").write_text(CHECKLIST.format(version, listed))
        checklists.add_checklist(desk.session.workspace, path=path)

    form = desk.papers.forms.reveal("Checklist")
    add(1, a1="Versions are given.", a2="Seeds are fixed.")
    form.which.choose("own")
    form.choices["a1"].buttons["met"].click()
    form.choices["a2"].buttons["not_met"].click()
    assert form.dropped.isHidden()
    add(2, a1="Versions are pinned.")
    assert form.dropped.text() == "Seeds are fixed.\nNot met · version 1"
    assert form.details["a1"].text() == "Answered as worded in version 1: Versions are given."


def test_removing_an_attempt_asks_only_if_it_holds_something(desk, paper, dialogs):
    form = desk.papers.forms.reveal("Attempt")

    def start():
        form.start.click()
        dialogs.top().confirm.click()

    start()
    form.discard.click()
    assert not desk.session.dossier.attempts
    start()
    grid = desk.papers.views.reveal("Results").parts.reveal("Claims").grid
    grid.claims.setData(grid.claims.index(0, 0), "MNIST")
    QApplication.processEvents()
    form.discard.click()
    assert "1 claim" in dialogs.press("Cancel")
    assert len(desk.session.dossier.all(Claim)) == 1
    form.discard.click()
    dialogs.press("Remove")
    assert not desk.session.dossier.attempts


def test_the_forms_are_built_before_the_first_paper(desk, qtbot):
    qtbot.waitUntil(lambda: bool(desk.findChild(ForecastCard) and desk.findChild(AnnotateForm)))
    assert desk.session.dossier is None


def test_news_goes_by_itself_and_moves_no_answer(desk, paper, qtbot):
    editor = desk.papers.forms.reveal("Annotate").editors["readability"]
    qtbot.wait(20)
    place = editor.mapTo(desk, editor.rect().center())
    news = desk.announce("report", "Saved.", {})
    qtbot.wait(20)
    assert editor.mapTo(desk, editor.rect().center()) == place
    news.expiry.start(1)
    qtbot.waitUntil(lambda: not desk.banners)


def test_no_view_hears_from_a_job_once_the_workspace_has_closed(window, desk, qtbot):
    heard, begun = [], threading.Event()
    job = desk.session.jobs.in_thread("Analysing", lambda _: begun.set())
    job.finished.connect(lambda: heard.append(True))
    begun.wait()
    window.detach()
    qtbot.wait(20)
    assert heard == []


def test_a_plot_and_its_table_each_get_the_whole_height(desk, qtbot, monkeypatch):
    monkeypatch.setattr(ResultsView, "_draw", lambda _: None)
    view = ResultsView(desk.session, "Nothing yet", "")
    assert view.currentWidget().findChild(QLabel).text() == "Nothing yet"
    desk.add_page("Results page", lambda: view)
    desk.show_page("Results page")
    table = {"reading": "", "columns": ("n",), "rows": [(n,) for n in range(30)]}
    both = Result(key="both", title="Both", plot=Plot("", {}), **table)
    view.show_results([both, Result(key="table", title="Table", **table)])
    qtbot.wait(10)
    assert view.picture.height() > 500 and not view.table.isVisible()
    view.switch.setCurrentIndex(1)
    assert view.table.isVisible()
    view.switch.setCurrentIndex(0)
    view.list.setCurrentRow(1)
    assert view.table.isVisible() and not view.switch.isVisible()


def test_the_page_bar_has_room_for_each_of_its_tabs(desk, qtbot):
    bar = desk.page_bar
    for title, shown in (("Papers", 2), ("Robustness", 3)):
        desk.show_page(title)
        qtbot.wait(10)
        tabs = [bar.tabRect(index) for index in range(bar.count())]
        assert sum(not tab.isEmpty() and tab.right() < bar.width() for tab in tabs) == shown


def test_hours_from_before_an_attempt_are_pointed_out(desk, paper, dialogs, qtbot):
    form = desk.papers.forms.reveal("Attempt")
    qtbot.keyClicks(form.entry, "12h reading yesterday\r")
    assert form.outside.isHidden()
    form.start.click()
    dialogs.top().confirm.click()
    assert form.outside.text().startswith("12 h 00 min of this is outside the attempt")
