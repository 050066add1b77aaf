"""Where the focus starts, and what Enter does."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea

from reprodesk.gui.widgets.dialogs import ask
from reprodesk.workspace import profile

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
    dialog.reject()


def test_a_workspace_opens_with_the_focus_in_the_paper_list(desk, active):
    assert active(desk) is desk.papers.library.table
