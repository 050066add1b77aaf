"""Undo, where a colleague has been at work on the same record."""

from datetime import timedelta

import pytest

from reprodesk.workspace import sync, undo
from reprodesk.workspace.actions import attempts, dual_review, papers, pdfs


@pytest.fixture
def paper(workspace):
    return papers.add_paper(workspace, title="First").id


@pytest.fixture
def other(workspace, paper, colleague):
    sync.sync(workspace)
    return colleague(workspace.path)


@pytest.fixture
def catch_up(workspace, other):
    return lambda: [sync.sync(each) for each in (workspace, other, workspace)]


def test_the_same_edit_by_a_colleague_stays(workspace, other, catch_up):
    for each in (workspace, other):
        dual_review.set_rules(each, blind=True, required=())
    catch_up()
    undo.undo(workspace)
    assert workspace.lab.blind


def test_an_attempt_that_a_colleague_ended_otherwise_keeps_its_end(
    workspace, other, catch_up, paper, clock
):
    attempt = attempts.start_attempt(workspace, paper=paper, started=clock.today() - timedelta(9))
    attempts.change_attempt(workspace, attempt=attempt, state="reproduced")
    catch_up()
    attempts.change_attempt(other, attempt=other.dossier(paper).attempt, state="not_confirmed")
    catch_up()
    undo.undo(workspace)
    now = workspace.dossier(paper).attempt
    assert (now.state, now.days(clock.today() + timedelta(100))) == ("not_confirmed", 9)


def test_a_pdf_that_a_colleague_moved_keeps_its_hash(workspace, other, catch_up, paper):
    pdfs.link_pdf(workspace, paper=paper, pdf_path="a.pdf", pdf_hash="abc")
    catch_up()
    pdfs.follow_pdf(other, paper=other.dossier(paper).paper, pdf_path="b.pdf")
    catch_up()
    undo.undo(workspace)
    now = workspace.dossier(paper).paper
    assert (now.pdf_path, now.pdf_hash) == ("b.pdf", "abc")
