import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QLineEdit, QListWidget

from reprodesk.gui.robustness.seeds import open_seeds
from reprodesk.review.finding import Finding
from reprodesk.workspace.actions import papers, ratings

TABS = "Multiverse", "Seeds", "Assumptions", "Text model", "Our forecast"


def tab(desk, name):
    return desk.show_page("Robustness").reveal(name)


@pytest.fixture
def table(tmp_path):
    """Serves as a paper's data, as a study table and as labelled papers."""
    random = np.random.default_rng(0)
    site = np.repeat(range(4), 15)
    x = (2 * site + random.normal(size=60)).round(2)
    frame = pd.DataFrame({"x": x, "site": site, "<b>age</b>": random.integers(20, 60, 60)})
    frame["y"] = (0.5 * x - 3 * site + random.normal(0, 0.3, 60)).round(2)
    frame["DOI"] = [f"10.1000/{n % 50}" for n in range(60)]
    frame["Paper Readability"] = ["Low", "Good"] * 30
    frame["Reproduced"] = ["No", "Yes", "Yes"] * 20
    frame["Time to Implement"] = random.integers(1, 400, 60)
    frame.to_csv(tmp_path / "data.csv", index=False)
    return tmp_path / "data.csv"


def test_every_tab_fits_names_its_controls_and_says_what_it_needs(desk, qtbot):
    desk.commands["Robustness"].trigger()
    assert desk.commands["Robustness"].shortcut().toString() == "Ctrl+4"
    for name in TABS:
        view = tab(desk, name)
        view.go.click()
        qtbot.wait(1)
        assert "table" in view.problem.text()
        controls = [
            c for kind in (QComboBox, QLineEdit, QListWidget) for c in view.findChildren(kind)
        ]
        assert all(control.accessibleName() for control in controls)
        areas = view.findChildren(QAbstractScrollArea)
        assert not any(area.horizontalScrollBar().isVisible() for area in areas)
    assert desk.window().width() == 1366


def test_a_table_goes_through_each_analysis(desk, paper, table, dialogs, settle, qtbot):
    """One test, since each new workspace starts its workers anew."""

    def opened(name):
        view = tab(desk, name)
        view.choose.click()
        dialogs.pick(table)
        qtbot.waitUntil(lambda: view.path == table, timeout=30_000)
        return view

    def run(view):
        view.go.click()
        assert view.go.text() == "Cancel"
        settle(desk)
        return view.results.current

    view = opened("Multiverse")
    view.go.click()
    assert view.problem.text() == "Choose the column for “Outcome”"
    for select, name in ((view.outcome, "y"), (view.predictor, "x"), (view.group, "site")):
        select.choose(name)
    view.covariates.setCurrentRow(0)
    qtbot.keyClick(view.covariates, Qt.Key.Key_Space)
    assert view.covariates.ticked == ["<b>age</b>"]
    assert "Over 6 specifications" in run(view).reading
    assert "differ in sign" in view.results.reading.text()
    assert not view.results.picture.pixmap.isNull()
    view.results.attach.click()
    settle(desk)
    assert [f.title for f in desk.session.dossier.all(Finding)] == ["Specification curve: y on x"]
    view.model.choose("logistic")
    run(view)
    assert view.problem.text().startswith("data.csv: a logistic model needs two outcomes")

    view = opened("Assumptions")
    for select, name in ((view.outcome, "y"), (view.predictor, "x"), (view.group, "site")):
        select.choose(name)
    assert "only 4 groups" in run(view).reading

    view = opened("Seeds")
    view.method.choose("site")
    view.scores.tick("y")
    assert "“0” leads “1”" in run(view).reading
    open_seeds(desk, {"ours": [3.0, 4.0], "theirs": [1.0, 2.0]}, False)
    settle(desk)
    assert view.isVisible()
    assert "“theirs” leads “ours” by 2" in view.results.reading.text()

    view = opened("Text model")
    view.outcome.choose("Reproduced")
    assert "50 distinct ids in 60 rows" in run(view).reading
    view.own.click()
    assert run(view) is None
    assert "no attempt that has ended" in view.problem.text()

    workspace = desk.session.workspace
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    view = opened("Our forecast")
    view.subject.choose("paper")
    view.models.choose(("linear",))
    assert run(view).title == "Specification curve: forecast for A paper"
    assert view.results.from_answers
    assert view.results.attach.isEnabled()
    desk.session.select(papers.add_paper(workspace, title="Another").id)
    assert not view.results.attach.isEnabled()


def test_cancelling_leaves_no_result(desk, settle):
    open_seeds(desk, {"ours": [3.0, 4.0], "theirs": [1.0, 2.0]}, True)
    view = tab(desk, "Seeds")
    view.go.click()
    settle(desk)
    assert (view.go.text(), view.results.current) == ("Compare", None)
