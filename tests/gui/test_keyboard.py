"""Where the focus starts, and what Enter does."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QScrollArea

from reprodesk.gui.widgets.dialogs import ask
from reprodesk.workspace import profile
from reprodesk.workspace.actions import papers, ratings

ENTER = Qt.Key.Key_Return


@pytest.fixture
def active(qtbot):
    """Makes a widget's window the active one, and returns what has the focus."""

    def activate(widget):
        widget.window().activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is widget.window())
        return QApplication.focusWidget()

    return activate


def test_a_newcomer_types_a_name_and_presses_enter(window, dialogs, qtbot, active):
    window.start()
    welcome = dialogs.top()
    assert active(welcome) is welcome.name
    welcome.confirm.setFocus()
    welcome.confirm.click()
    qtbot.wait(5)
    assert welcome.name.height() >= welcome.name.sizeHint().height()  # the warning took no room
    welcome.name.setFocus()
    qtbot.keyClicks(welcome.name, "Reviewer A\r")
    assert profile.load().name == "Reviewer A"


def test_a_paper_is_added_and_rated_without_tab(desk, dialogs, qtbot, active):
    desk.commands["Add a paper…"].trigger()
    dialog = dialogs.top()
    assert active(dialog) is dialog.fields["title"]
    qtbot.keyClicks(dialog.fields["title"], "A paper\r")
    qtbot.keyClick(active(desk), "3")
    assert desk.session.dossier.rating.answers == {"readability": "Good"}


def test_enter_cancels_a_question(desk, qtbot, active):
    done = []
    box = ask(desk, "Delete?", "", {"Delete permanently": lambda: done.append(True)})
    qtbot.keyClick(active(box), ENTER)
    qtbot.wait(20)
    assert (done, QApplication.activeModalWidget()) == ([], None)


def test_from_results_to_a_first_claim_without_tab(desk, paper, dialogs, qtbot, active):
    desk.commands["Results"].trigger()
    qtbot.keyClick(active(desk), ENTER)
    qtbot.keyClick(active(dialogs.top()), ENTER)
    active(desk)
    desk.commands["Results"].trigger()
    claims = desk.papers.views.reveal("Results").parts.reveal("Claims")
    assert QApplication.focusWidget() is claims.grid


def test_a_pages_shortcut_takes_the_focus_there(desk, paper, active):
    active(desk)
    desk.timer_bar.activity.setFocus()
    desk.commands["Lab"].trigger()
    assert desk.show_page("Lab").isAncestorOf(QApplication.focusWidget())


def test_the_current_question_stays_in_view_when_the_form_shrinks(desk, paper, qtbot, active):
    form = desk.papers.forms.reveal("Annotate")
    active(desk)
    form.focus("pages")
    qtbot.wait(20)
    for key in "abc":
        desk.set_banner(key, "Something takes room.", {"Close": list})
    qtbot.wait(20)
    editor, view = form.editors["pages"], form.findChild(QScrollArea).viewport()
    assert view.rect().contains(editor.mapTo(view, editor.rect().bottomLeft()))


def test_the_list_of_keys_is_whole_and_fits_a_laptop(desk, dialogs):
    desk.commands["Keyboard shortcuts"].trigger()
    dialog = dialogs.top()
    listed = {each.text() for each in dialog.findChildren(QLabel)}
    keyed = {n.rstrip("…") for n, action in desk.commands.items() if action.shortcut().count()}
    assert keyed - listed == {"Keyboard shortcuts"}
    assert dialog.height() < 700 and dialog.width() < 1300
    assert dialog.width() >= dialog.layout().minimumSize().width()
    dialog.reject()


def test_coming_back_to_a_form_replaces_no_answer(desk, paper, qtbot, active):
    active(desk)
    for _ in range(2):
        for form, keys in (("Annotate", "32"), ("Checklist", "13")):
            desk.commands[form].trigger()
            for key in keys:
                qtbot.keyClick(QApplication.focusWidget(), key)
    dossier = desk.session.dossier
    assert len(dossier.rating.answers) == 4
    assert list(dossier.checklist("mli").verdicts.values()) == ["met", "not_met"] * 2


def test_on_another_paper_a_form_starts_at_its_first_gap(desk, paper, active):
    active(desk)
    form, workspace = desk.papers.forms.reveal("Annotate"), desk.session.workspace
    form.focus("topic")
    other = papers.add_paper(workspace, title="Another").id
    ratings.answer(workspace, paper=other, answers={"readability": "Ok"})
    desk.show_paper(other)
    desk.commands["Annotate"].trigger()
    assert QApplication.focusWidget() is list(form.editors.values())[1]


def test_home_and_end_go_to_the_first_and_last_paper(desk, paper, qtbot):
    last = papers.add_paper(desk.session.workspace, title="Another").id
    for key, expected in ((Qt.Key.Key_End, last), (Qt.Key.Key_Home, paper)):
        qtbot.keyClick(desk.papers.library.table, key)
        assert desk.session.dossier.id == expected


def test_the_list_looks_different_with_the_focus(desk, paper, active):
    table = active(desk)
    focused = table.grab().toImage()
    desk.papers.library.search.setFocus()
    assert table is desk.papers.library.table and table.grab().toImage() != focused


def test_the_timers_activity_is_just_before_the_search(desk, paper, qtbot, active):
    active(desk)
    desk.commands["Find a paper"].trigger()
    for _ in range(2):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Backtab)
    assert QApplication.focusWidget() is desk.timer_bar.activity


def test_a_tab_with_no_control_leaves_the_focus_on_its_name(desk, paper, qtbot, active):
    active(desk)
    tabs = desk.show_page("Lab").tabs
    tabs.reveal("Consensus").findChild(QCheckBox).setFocus()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab, Qt.KeyboardModifier.ControlModifier)
    assert tabs.tabText(tabs.currentIndex()) == "Agreement"
    assert QApplication.focusWidget() is tabs.tabBar()


def test_training_keeps_the_focus_off_the_model_in_use(desk, active, settle):
    active(desk)
    view = desk.show_page("Study").reveal("Lab model")
    view.train.setFocus()
    view.train.click()
    assert QApplication.focusWidget() is view.train
    settle(desk)


def test_a_workspace_opens_with_the_focus_in_the_paper_list(desk, active):
    assert active(desk) is desk.papers.library.table


@pytest.mark.parametrize("key", [Qt.Key.Key_Home, Qt.Key.Key_End])
def test_ctrl_home_and_end_select_the_paper_that_they_show(desk, qtbot, key):
    ids = [papers.add_paper(desk.session.workspace, title=title).id for title in "ABC"]
    desk.show_paper(ids[1])
    library = desk.papers.library
    qtbot.keyClick(library.table, key, Qt.KeyboardModifier.ControlModifier)
    assert library.selected() == [desk.session.dossier.id] != [ids[1]]
