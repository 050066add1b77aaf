import sqlite3
from contextlib import closing
from datetime import date

import pytest

from reprodesk.common.errors import InputError
from reprodesk.common.results import Result
from reprodesk.exchange.importing.run import import_all
from reprodesk.forecast.model import bundled
from reprodesk.review.checklist import bundled_checklists
from reprodesk.review.effort import Interval
from reprodesk.review.evidence import Evidence
from reprodesk.review.lab import LabModel
from reprodesk.review.obstacle import Obstacle
from reprodesk.review.writeup import Repository
from reprodesk.workspace import colleague as merging
from reprodesk.workspace import conflicts, copies, log, opening, shared_file, sync, undo
from reprodesk.workspace.actions import (
    attempts,
    checklists,
    dual_review,
    duplicates,
    effort,
    findings,
    papers,
    people,
    ratings,
)
from reprodesk.workspace.errors import RefusedFile


def work_on(workspace, paper):
    """Every way of leaving an opinion, each with a word to look for."""
    ratings.answer(workspace, paper=paper, answers={"readability": "Excellent"})
    ratings.answer(workspace, paper=paper, answers={"topic": "SECRET-undone"})
    undo.undo(workspace)
    ratings.note_answer(workspace, paper=paper, question="pages", note="SECRET-note")
    ratings.log_reading(workspace, paper=paper)
    mli = bundled_checklists()["mli"]
    item = mli.items[0].key
    checklists.note_item(workspace, paper=paper, checklist=mli, item=item, note="SECRET-item")
    attempts.start_attempt(workspace, paper=paper)
    result = Result(key="k", title="SECRET-finding", reading="")
    findings.attach_result(workspace, paper=paper, result=result, from_answers=True)
    undo.undo(workspace)
    dual_review.submit(workspace, paper=paper)
    dual_review.agree(workspace, paper=paper, question="venue", answer="SECRET-agreed")
    with workspace.edit("SECRET-action") as edit:
        edit.add(Evidence(paper=paper, reviewer=workspace.me, quote="SECRET-quote"))
        edit.update(workspace.dossier(paper).paper, year=2001)
    with workspace.edit("Use a model") as edit:
        model = edit.add(LabModel(name="SECRET-model", content=bundled().to_json().decode()))
        edit.update(workspace.lab, model=model.id)


def test_a_packet_holds_no_trace_even_after_its_sender_opens_it(workspace, tmp_path):
    paper = papers.add_paper(workspace, title="A paper").id
    work_on(workspace, paper)
    b = people.add_member(workspace, name="Reviewer B").id
    dual_review.assign(workspace, papers=[paper], reviewers=[b], due=date(2026, 7, 1))
    sync.sync(workspace)
    packet = tmp_path / "lab for B.sqlite"  # where a conflicted copy would be
    copies.write_packet(workspace, packet, b)
    assert opening.known_elsewhere(packet) is None
    with opening.opened(packet) as opened:
        assert opened.dossier(paper).paper.year == 2001
        papers.add_paper(opened, title="Added in the packet")
    sync.sync(workspace)
    assert [d.paper.title for d in workspace.dossiers()] == ["A paper"]
    traces = [b"SECRET", b"Excellent", b"eadability", b"rating/", b"consensus/", b'"curve"']
    assert all(trace in workspace.path.read_bytes() for trace in traces)
    for path in [packet, *sync.outbox_folder(packet).glob("*")]:
        assert [trace for trace in traces if trace in path.read_bytes()] == []


def test_a_packet_has_no_fingerprint_of_imported_answers(workspace, tmp_path):
    (tmp_path / "t.csv").write_text("Paper Readability,Pages\nGood,8\n")
    import_all(workspace, [tmp_path / "t.csv"])
    origin = next(workspace.dossiers()).paper.origin
    copies.write_packet(workspace, tmp_path / "p.sqlite", people.add_member(workspace, name="B").id)
    assert origin and origin.encode() not in (tmp_path / "p.sqlite").read_bytes()


def test_a_packet_merges_back_as_its_reviewers_work(workspace, colleague, tmp_path):
    paper = papers.add_paper(workspace, title="A paper").id
    ratings.answer(workspace, paper=paper, answers={"readability": "Good"})
    b = people.add_member(workspace, name="Reviewer B").id
    dual_review.assign(workspace, papers=[paper], reviewers=[b])
    for round, answers in enumerate([{"readability": "Low"}, {"readability": "Ok", "pages": 9}]):
        packet = tmp_path / f"packet {round}.sqlite"
        copies.write_packet(workspace, packet, b)
        theirs = colleague(packet, "Any name")
        theirs.become(copies.addressee(theirs))
        assert theirs.dossier(paper).rating.answers == ({"readability": "Low"} if round else {})
        ratings.answer(theirs, paper=paper, answers=answers)
        sync.sync(theirs)
        assert merging.merge_file(workspace, packet).changes == 1
        assert workspace.dossier(paper).ratings[b].answers == answers
    assert workspace.dossier(paper).rating.answers == {"readability": "Good"}
    assert not conflicts.conflicts(workspace) and not copies.addressee(workspace)


def test_no_copy_is_a_way_round_the_senders_blindness(workspace, colleague, tmp_path):
    paper = papers.add_paper(workspace, title="A paper").id
    work_on(workspace, paper)
    sync.sync(workspace)
    blind = colleague(workspace.path)
    dual_review.assign(blind, papers=[paper], reviewers=[blind.me])
    copies.write_packet(blind, tmp_path / "packet.sqlite", workspace.me)
    copies.write_anonymous(blind, tmp_path / "anonymous.sqlite")
    for name in ("packet", "anonymous"):
        content = (tmp_path / f"{name}.sqlite").read_bytes()
        assert b"A paper" in content and b"SECRET" not in content and b"Excellent" not in content
    copies.write_whole(blind, tmp_path / "whole.sqlite")
    with shared_file.read(tmp_path / "whole.sqlite") as whole:
        assert list(whole.changes()) == list(log.read(blind.db))
        assert whole.header.workspace == workspace.replica.workspace


def test_an_anonymous_copy_has_the_data_and_no_names_history_or_trash(
    workspace, colleague, tmp_path
):
    people.set_name(workspace, name="Quux Good")
    kept = papers.add_paper(workspace, title="OLD title", tags=("for-quux",), pdf_path="Quux/a.pdf")
    papers.edit_paper(workspace, paper=kept, title="Kept")
    twin, gone = (
        papers.add_paper(workspace, title=title).id for title in ("Twin (quux_table)", "TRASHED")
    )
    duplicates.link_papers(workspace, pairs=[(kept.id, twin)])
    papers.trash_papers(workspace, papers=[gone])
    ratings.answer(workspace, paper=kept.id, answers={"readability": "Good"})
    ratings.note_answer(workspace, paper=kept.id, question="pages", note="Ask Quux, or QUUX GOOD")
    attempt = attempts.start_attempt(workspace, paper=kept.id)
    effort.enter_time(workspace, paper=kept.id, line="2h reading")
    with workspace.edit("Add") as edit:
        edit.add(Obstacle(paper=kept.id, attempt=attempt.id))
        edit.add(Repository(paper=kept.id, url="https://example.org/OURLAB"))
    sync.sync(workspace)
    other = colleague(workspace.path, "Zork")
    ratings.answer(other, paper=kept.id, answers={"readability": "Low"})
    path = tmp_path / "out.sqlite"
    copies.write_anonymous(other, path)

    content = path.read_bytes()
    ids = workspace.me, other.me, other.replica.id, other.replica.workspace, kept.id, attempt.id
    for trace in ("OLD", "TRASHED", "OURLAB", "Zork", "Edit paper", *ids):
        assert trace.encode() not in content
    assert b"quux" not in content.lower()
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT reviewer, answer FROM answers WHERE answer NOTNULL").fetchall()
    assert [sorted(column) for column in zip(*rows, strict=True)] == [
        ["Reviewer 1", "Reviewer 2"],
        ["Good", "Low"],
    ]
    (dossier,) = colleague(path, "Outsider").dossiers()
    assert [paper.title for paper in dossier.versions] == ["Kept", "Twin ([name]_table)"]
    (interval,), (obstacle,) = dossier.all(Interval), dossier.all(Obstacle)
    assert interval.attempt == obstacle.attempt == dossier.attempt.id
    assert dossier.attempt.members == (interval.reviewer,) and dossier.frozen(dossier.attempt)
    with pytest.raises(RefusedFile, match="anonymous copy"):
        merging.merge_file(workspace, path)


@pytest.mark.parametrize("write", [copies.write_whole, copies.write_anonymous])
def test_a_copy_never_replaces_the_workspace(workspace, write):
    before = workspace.path.read_bytes()
    with pytest.raises(InputError, match="open workspace"):
        write(workspace, workspace.path)
    assert workspace.path.read_bytes() == before


@pytest.mark.parametrize("write", [copies.write_whole, copies.write_anonymous])
def test_a_copy_never_replaces_another_workspace(workspace, tmp_path, write):
    copies.write_anonymous(workspace, other := tmp_path / "theirs.sqlite")
    before = other.read_bytes()
    with pytest.raises(InputError, match="another workspace"):
        write(workspace, other)
    assert other.read_bytes() == before


def test_an_earlier_copy_is_replaced_only_once_its_work_is_merged(workspace, tmp_path, colleague):
    copies.write_whole(workspace, path := tmp_path / "returned.sqlite")
    other = colleague(path)
    papers.add_paper(other, title="Theirs")
    sync.sync(other)
    before = path.read_bytes()
    with pytest.raises(InputError, match="Merge it first"):
        copies.write_whole(workspace, path)
    assert path.read_bytes() == before
    merging.merge_file(workspace, path)
    papers.add_paper(workspace, title="Ours")
    copies.write_whole(workspace, path)
    with closing(sqlite3.connect(path)) as db:
        assert sorted(db.execute("SELECT title FROM papers")) == [("Ours",), ("Theirs",)]


def test_an_anonymous_copy_that_went_its_own_way_still_cannot_be_merged(workspace, tmp_path):
    copies.write_anonymous(workspace, path := tmp_path / "anonymous.sqlite")
    opening.separate(path)
    with pytest.raises(RefusedFile, match="anonymous copy"):
        merging.preview(workspace, path)
