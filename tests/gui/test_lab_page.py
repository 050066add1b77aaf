from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton
from reportlab.pdfgen.canvas import Canvas

from reprodesk.gui.lab import assigning, members, notices, sharing
from reprodesk.review.evidence import Evidence
from reprodesk.review.shortlist import Decision
from reprodesk.workspace import copies, link_check, pdf_store, profile, sync
from reprodesk.workspace.actions import dual_review, effort, papers, people, ratings
from reprodesk.workspace.link_check import Checked


@pytest.fixture
def tab(desk, qtbot):
    """Shows a tab of the Lab page once it has caught up."""

    def show(title):
        view = desk.show_page("Lab").tabs.reveal(title)
        qtbot.waitUntil(lambda: view.current, timeout=60_000)
        return view

    return show


@pytest.fixture
def other(desk, paper, colleague):
    sync.sync(desk.session.workspace)
    return colleague(desk.session.workspace.path)


def receive(desk, other):
    sync.sync(other)
    sync.sync(desk.session.workspace)


def texts(widget):
    return " | ".join(label.text() for label in widget.findChildren(QLabel))


def test_from_assignment_to_consensus(desk, paper, other, tab, dialogs, settle, qtbot, clock):
    workspace = desk.session.workspace
    ratings.answer(other, paper=paper, answers={"readability": "Excellent"})
    ratings.note_answer(other, paper=paper, question="readability", note="<b>clear</b>")
    with other.edit("Attach") as edit:
        edit.add(Evidence(paper=paper, reviewer=other.me, target="readability", quote="Step 1"))
    receive(desk, other)
    desk.commands["Assign…"].trigger()
    dialog = dialogs.top(assigning.AssignDialog)
    dialog.confirm.click()
    assert "at least one" in dialog.problem.text()
    dialog.reviewers.tick([workspace.me, other.me])
    dialog.confirm.click()
    clock.advance(days=16)
    work = tab("Work")
    assert [row[5] for row in work.table.cells.rows] == ["⚠ 2 days overdue"] * 2
    work.rules.click()
    rules = dialogs.top(assigning.RulesDialog)
    rules.required.tick(["readability"])
    rules.confirm.click()
    settle(desk)
    assert "hidden until you submit" in tab("Consensus").summary.text()

    desk.show_paper(paper)
    assert "Still required: Readability" in desk.banners["blind"].message.text()
    desk.banners["blind"].buttons["Submit"].click()
    assert "Answer these first" in desk.status_bar.news.text()
    ratings.answer(workspace, paper=paper, answers={"readability": "Low"})
    desk.commands["Submit my rating"].trigger()
    dialogs.press("Submit")
    assert "blind" not in desk.banners

    view = tab("Consensus")
    theirs = view.cards.cards[0]
    assert "<b>clear</b>" in texts(theirs) and "Step 1" in texts(theirs)
    theirs.findChild(QPushButton).click()
    assert tab("Consensus").table.cells.rows[0][-1] == "Excellent"
    assert workspace.dossier(paper).rating.answers == {"readability": "Low"}
    view.level.choose("")
    assert workspace.dossier(paper).consensus.answers == {}
    assert tab("Agreement").results.table.cells.rows[0][:3] == ["Readability", 1, 0]


def test_shortlisting_from_the_keyboard(desk, paper, tab, qtbot, settle, monkeypatch):
    workspace, asked = desk.session.workspace, []
    best = papers.add_paper(workspace, title="Best").id
    ratings.answer(workspace, paper=best, answers={"readability": "Good", "compute_needed": "GPU"})

    def check_all(urls, progress):
        asked.extend(urls)
        return dict.fromkeys(urls, Checked("dead", "HTTP 404"))

    monkeypatch.setattr(link_check, "check_all", check_all)
    view = tab("Shortlist")
    soon = view.items[0].chance.value
    view.deadline.setDate(view.deadline.date().addYears(1))
    assert tab("Shortlist").items[0].chance.value > soon
    qtbot.keyClicks(view.urls["code"], "example.test/code\r")
    qtbot.keyClicks(view.reason, "Fits\r")
    view.table.setFocus()
    qtbot.keyClick(view.table, Qt.Key.Key_S)
    qtbot.keyClick(view.table, Qt.Key.Key_X)
    assert tab("Shortlist").table.cells.rows[0][2:] == [
        "Not checked",
        "",
        "GPU",
        "Selected",
        "Fits",
    ]
    assert Decision.of(workspace.dossier(paper)).choice == "excluded" and not asked
    view.check.click()
    settle(desk)
    assert tab("Shortlist").table.cells.rows[0][2] == "Dead"
    assert asked == ["https://example.test/code"]
    view.shelf.choose("excluded")
    assert [candidate.paper for candidate in view.items] == [paper]


def test_a_conflict_raises_a_banner_until_it_is_settled(desk, paper, other, tab, qtbot):
    workspace = desk.session.workspace
    for each, title in ((workspace, "Mine"), (other, "Yours")):
        papers.edit_paper(each, paper=each.dossier(paper).paper, title=title)
    receive(desk, other)
    qtbot.waitUntil(lambda: "conflicts" in desk.banners)
    desk.banners["conflicts"].buttons["Review"].click()
    assert not desk.banners["conflicts"].isVisible()
    desk.show_page("Papers")
    assert desk.banners["conflicts"].isVisible()
    card = next(card for card in tab("Conflicts").cards.cards if "Yours" in texts(card))
    card.findChild(QPushButton).click()
    qtbot.waitUntil(lambda: "conflicts" not in desk.banners)
    assert workspace.title(paper) == "Yours" and not tab("Conflicts").items


def test_a_colleagues_assignment_is_announced_once(desk, paper, other, settle, qtbot):
    workspace = desk.session.workspace
    qtbot.waitUntil(lambda: desk.findChild(notices.Notices) is not None)
    own = papers.add_paper(workspace, title="Chosen by myself").id
    dual_review.assign(workspace, papers=[own], reviewers=[workspace.me])
    settle(desk)
    assert "assigned" not in desk.banners
    dual_review.assign(other, papers=[paper], reviewers=[workspace.me, other.me])
    receive(desk, other)
    settle(desk)
    assert desk.banners["assigned"].message.text() == "You have been assigned 1 paper to rate."
    desk.banners["assigned"].buttons["Show"].click()
    tabs = desk.show_page("Lab").tabs
    assert tabs.tabText(tabs.currentIndex()) == "Work"
    dual_review.assign(workspace, papers=[own], reviewers=[other.me])
    settle(desk)
    assert "assigned" not in desk.banners


def test_the_history_names_who_was_assigned(desk, paper, other, dialogs):
    papers.add_paper(other, title="By which they join")
    receive(desk, other)
    dual_review.assign(desk.session.workspace, papers=[paper], reviewers=[other.me])
    desk.commands["History…"].trigger()
    assert dialogs.top().table.cells.rows[0][1:] == (
        "Reviewer A",
        "Assign",
        f"For: {other.my_name}",
    )
    dialogs.top().accept()


def test_linking_and_unlinking(desk, paper, tab):
    workspace = desk.session.workspace
    papers.add_paper(workspace, title="A Paper.")
    tab("Duplicates").same.click()
    assert len(workspace.dossier(paper).versions) == 2
    tab("Duplicates").cards.cards[1].findChild(QPushButton).click()
    assert len(workspace.dossier(paper).versions) == 1 and not tab("Duplicates").items


def test_members_and_hours(desk, paper, other, tab, dialogs, settle):
    for each in (desk.session.workspace, other):
        effort.enter_time(each, paper=paper, line="1h reading")
    receive(desk, other)
    assert len(tab("Hours").results.table.cells.rows) == 2
    tab("Members").same.click()
    dialogs.top(members.SameDialog).confirm.click()
    settle(desk)
    assert tab("Hours").results.table.cells.rows == [["Reviewer A", 2, 0, 0]]
    tab("Members").split.click()
    settle(desk)
    view = tab("Members")
    view.table.selectRow(1)
    view.left.click()
    dialogs.top(members.LeaveDialog).confirm.click()
    settle(desk)
    assert tab("Members").table.cells.rows[1][::2] == ["Reviewer B", "Has left"]


def test_a_copy_is_not_sent_over_another_workspace(desk, paper, dialogs, settle, tmp_path):
    copies.write_anonymous(desk.session.workspace, theirs := tmp_path / "theirs.sqlite")
    before = theirs.read_bytes()
    desk.commands["Send a copy…"].trigger()
    dialogs.top(sharing.SendDialog).confirm.click()
    dialogs.pick(theirs)
    assert "theirs.sqlite already exists" in dialogs.press("Choose another name…")
    dialogs.pick(tmp_path / "new.sqlite")
    settle(desk)
    assert theirs.read_bytes() == before and (tmp_path / "new.sqlite").exists()


def test_a_packet_goes_out_and_comes_back(desk, paper, colleague, dialogs, settle, tmp_path):
    workspace, packet = desk.session.workspace, tmp_path / "packet.sqlite"
    b = people.add_member(workspace, name="Reviewer B").id
    desk.commands["Send a copy…"].trigger()
    dialog = dialogs.top(sharing.SendDialog)
    dialog.reviewer.choose(b)
    dialog.confirm.click()
    dialogs.pick(packet)
    settle(desk)
    theirs = colleague(packet)
    theirs.become(copies.addressee(theirs))
    ratings.answer(theirs, paper=paper, answers={"pages": 7})
    sync.sync(theirs)
    desk.commands["Merge a colleague’s file…"].trigger()
    dialogs.pick(packet)
    preview = dialogs.top(sharing.MergeDialog)
    assert preview.lines.item(0).text() == "1 paper with new answers, notes or evidence"
    assert not workspace.dossier(paper).ratings
    preview.confirm.click()
    settle(desk)
    assert desk.session.dossier.ratings[b].answers == {"pages": 7}


@pytest.mark.parametrize(
    ("packet", "answer", "becomes"),
    [
        (True, "Work as Reviewer B", True),
        (False, "I am Reviewer B", True),
        (False, "I am someone else", False),
    ],
)
def test_a_newcomer_is_asked_who_they_are_once(
    window, colleague, dialogs, settle, qtbot, tmp_path, clock, packet, answer, becomes
):
    lab = colleague(path := tmp_path / "lab.sqlite", "Reviewer A")
    paper, b = papers.add_paper(lab, title="A paper").id, people.add_member(lab, name="Reviewer B")
    dual_review.assign(lab, papers=[paper], reviewers=[b.id], due=clock.today() + timedelta(7))
    sync.sync(lab)
    if packet:
        copies.write_packet(lab, path := tmp_path / "packet.sqlite", b.id)
    profile.update(name="Someone" if packet else "Reviewer B")
    window.start(path)
    dialogs.press(answer)
    settle(window.desk)
    assert (window.desk.session.workspace.me == b.id) == becomes
    assert ("blind" in window.desk.banners) == becomes
    window.detach()
    window.start(path)
    settle(window.desk)
    qtbot.wait(20)
    assert QApplication.activeModalWidget() is None


def test_a_namesake_may_arrive_while_the_window_looks(
    window, colleague, dialogs, tmp_path, monkeypatch
):
    lab = colleague(path := tmp_path / "lab.sqlite", "Reviewer A")
    sync.sync(lab)

    def after_a_sync(workspace):
        monkeypatch.setattr(people, "namesakes", namesakes)
        people.add_member(lab, name="Reviewer B")
        sync.sync(lab)
        sync.sync(workspace)
        return namesakes(workspace)

    namesakes = people.namesakes
    monkeypatch.setattr(people, "namesakes", after_a_sync)
    profile.update(name="Reviewer B")
    window.start(path)
    assert "already has a Reviewer B" in dialogs.press("I am someone else")


def test_a_sides_evidence_opens_at_its_page(desk, paper, other, tab, qtbot, tmp_path):
    pdf = Canvas(str(path := tmp_path / "a.pdf"))
    for number in range(6):
        pdf.drawString(72, 700, f"Page {number}")
        pdf.showPage()
    pdf.save()
    digest = pdf_store.digest(path)
    rated = papers.add_paper(other, title="With a PDF", pdf_path="a.pdf", pdf_hash=digest).id
    ratings.answer(other, paper=rated, answers={"pages": 6})
    with other.edit("Attach") as edit:
        place = {"page": 4, "boxes": ((70, 130, 120, 145),), "pdf_hash": digest}
        edit.add(Evidence(paper=rated, reviewer=other.me, target="pages", **place))
    receive(desk, other)
    ratings.answer(desk.session.workspace, paper=rated, answers={"pages": 5})
    view = tab("Consensus")
    qtbot.keyClicks(view.typed, "7\r")
    assert desk.session.workspace.dossier(rated).answers == {"pages": 7}
    buttons = tab("Consensus").cards.cards[0].findChildren(QPushButton)
    next(button for button in buttons if button.text() == "Show p. 5").click()
    reader = desk.papers.views.reveal("PDF")
    qtbot.waitUntil(lambda: reader.page.text() in ("4", "5"), timeout=20_000)


@pytest.mark.parametrize("anonymous", [False, True])
def test_opening_makes_a_member_except_of_an_anonymous_copy(
    window, colleague, qtbot, tmp_path, anonymous
):
    lab = colleague(path := tmp_path / "lab.sqlite", "Reviewer A")
    ratings.answer(lab, paper=papers.add_paper(lab, title="A").id, answers={"readability": "Low"})
    sync.sync(lab)
    if anonymous:
        copies.write_anonymous(lab, path := tmp_path / "copy.sqlite")
    profile.update(name="Reviewer B")
    window.start(path)
    for _ in range(2):
        with qtbot.waitSignal(window.desk.session.syncing.synced, timeout=20_000):
            pass
    window.detach()
    assert ("Reviewer B" in people.members(colleague(path, "Reviewer C")).values()) != anonymous


def test_a_long_tag_can_be_read_in_both_narrow_filters(desk, paper, tab):
    tag = "Computer Science - Computation and Language"
    papers.tag_papers(desk.session.workspace, papers=[paper], tag=tag)
    for select in (desk.papers.library.shelf, tab("Shortlist").tag):
        select.showPopup()
        room = select.view().viewport().width()
        select.hidePopup()
        assert select.width() < select.fontMetrics().horizontalAdvance(f"#{tag}") < room
