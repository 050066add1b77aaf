from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from reprodesk.workspace.actions import ratings


def test_tab_goes_through_a_checklists_items_and_then_to_the_note(desk, paper, qtbot):
    form = desk.papers.forms.reveal("Checklist")
    for key in (form.which.value, "neurips"):
        form.which.choose(key)
        qtbot.wait(1)
        form.which.setFocus()
        visited = []
        while not form.note.hasFocus() and len(visited) < 100:
            qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            visited.append(QApplication.focusWidget())
        choices = list(form.choices.values())
        assert form.note.hasFocus() and [c for c in visited if c in choices] == choices


def test_why_speaks_of_an_average_paper_in_words(desk, paper):
    ratings.answer(desk.session.workspace, paper=paper, answers={"proofs": 0, "pages": 10})
    assert "at about the average paper’s rate" in desk.papers.views.reveal("Why").total.text()
