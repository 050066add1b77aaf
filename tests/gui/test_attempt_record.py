"""What an attempt leaves behind: its hours, its history and its message to the authors."""

import pytest
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QPushButton

from reprodesk.review.claim import Claim
from reprodesk.review.effort import Interval
from reprodesk.review.obstacle import Obstacle
from reprodesk.workspace.actions import attempts, effort, papers


@pytest.fixture
def attempt(desk, paper):
    attempts.start_attempt(desk.session.workspace, paper=paper)
    return desk.session.dossier.attempt


@pytest.fixture
def obstacle(desk, paper, attempt):
    with desk.session.workspace.edit("Add obstacle") as edit:
        edit.add(Obstacle(paper=paper, attempt=attempt.id, kind="other", description="No schedule"))


def test_ending_it_logs_and_stops_this_papers_timers(desk, paper, attempt, dialogs, clock):
    timers = desk.session.timers
    other = papers.add_paper(desk.session.workspace, title="Another").id
    timers.start(other, "running")
    timers.start(paper, "running")
    desk.timer_bar.go.click()
    clock.advance(seconds=90)
    desk.papers.forms.reveal("Attempt").end.click()
    dialogs.top().confirm.click()
    logged = {(i.activity, i.seconds, i.attempt) for i in desk.session.dossier.all(Interval)}
    assert logged == {("reading", 90, attempt.id), ("running", 90, attempt.id)}
    assert [timer.paper for timer in timers.running] == [other]
    assert desk.timer_bar.go.text() == "Start"


def test_ending_it_starts_from_what_the_claims_suggest(desk, paper, attempt, dialogs):
    with desk.session.workspace.edit("Add claim") as edit:
        edit.add(Claim(paper=paper, attempt=attempt.id, claimed=90.0, runs={"1": 50.0}))
    desk.papers.forms.reveal("Attempt").end.click()
    dialogs.top().confirm.click()
    assert desk.session.dossier.attempt.state == "not_confirmed"


def test_a_digit_moves_on_in_hindsight_too(desk, attempt, dialogs, qtbot):
    desk.papers.forms.reveal("Attempt").end.click()
    dialog = dialogs.top()
    dialog.activateWindow()
    dialog.hindsight["readability"].setFocus()
    qtbot.waitUntil(dialog.hindsight["readability"].hasFocus)
    for key in "23\r":
        qtbot.keyClicks(QApplication.focusWidget(), key)
    assert desk.session.dossier.rating.hindsight == {"readability": "Ok", "difficulty": "High"}


def test_the_history_uses_the_forms_words(desk, paper, attempt, obstacle, dialogs):
    effort.enter_time(desk.session.workspace, paper=paper, line="2h waiting 2026-01-05")
    desk.commands["History…"].trigger()
    told = "\n".join(row[3] for row in dialogs.top().table.cells.rows)
    dialogs.top().accept()
    for words in (
        "Activity: Waiting on authors",
        "Start: 5 Jan 2026",
        "What happened: No schedule",
        "Members: Reviewer A",
        "Kind: Independent reimplementation",
    ):
        assert words in told
    assert "_" not in told and attempt.id not in told


def test_the_draft_names_no_kind_for_an_obstacle_without_one(desk, obstacle, dialogs):
    authors = desk.papers.views.reveal("Results").parts.reveal("Authors")
    next(b for b in authors.findChildren(QPushButton) if b.text().startswith("Draft")).click()
    assert "\n- No schedule\n" in dialogs.top().findChild(QPlainTextEdit).toPlainText()
    dialogs.top().reject()
