import json

import pytest

from reprodesk.common.errors import InputError
from reprodesk.exchange.importing.run import import_all
from reprodesk.review.effort import Interval
from reprodesk.workspace import backups, conflicts, copies, log, sync, undo
from reprodesk.workspace.actions import dual_review, effort, papers, people, ratings
from reprodesk.workspace.colleague import merge_file, preview


@pytest.fixture
def theirs(workspace, colleague, tmp_path):
    """A file that began separately, and shares one DOI with ours."""
    papers.add_paper(workspace, title="Ours", doi="10.1000/a")
    sync.sync(workspace)
    other = colleague(tmp_path / "theirs.sqlite")
    same = papers.add_paper(other, title="Theirs", doi="10.1000/a").id
    papers.add_paper(other, title="New")
    ratings.answer(other, paper=same, answers={"readability": "Excellent"})
    effort.enter_time(other, paper=same, line="2h reading")
    sync.sync(other)
    return other


@pytest.fixture
def pair(workspace, colleague):
    """A shared paper, a colleague, and a function that lets each catch up."""
    paper = papers.add_paper(workspace, title="First")
    sync.sync(workspace)
    other = colleague(workspace.path)
    return paper, other, lambda: [sync.sync(each) for each in (workspace, other, workspace)]


def test_the_preview_changes_nothing_and_the_merge_matches_it(workspace, theirs):
    before, last = theirs.path.read_bytes(), log.last_seq(workspace.db)
    gains = preview(workspace, theirs.path)
    assert (gains.papers, gains.duplicates, gains.reviewed, gains.intervals) == (1, 1, 1, 1)
    assert gains.authors == ["Reviewer B"] and "Excellent" not in repr(gains)
    assert log.last_seq(workspace.db) == last

    assert merge_file(workspace, theirs.path, previewed=gains) == gains
    assert log.last_seq(workspace.db) == last + gains.changes
    assert merge_file(workspace, theirs.path).lines() == ["Nothing new"]
    assert [len(d.all(Interval)) for d in workspace.dossiers()] == [1, 0]
    (backup,) = [path for path in backups.existing(workspace) if "before merging" in path.name]
    assert b"Ours" in backup.read_bytes() and b"Theirs" not in backup.read_bytes()
    assert undo.next_action(workspace) == "Add paper" and sync.unsaved(workspace)
    assert theirs.path.read_bytes() == before


def test_a_permanent_deletion_is_named_first_and_never_slips_in(workspace, pair, tmp_path):
    paper, other, _ = pair
    papers.add_paper(other, title="Second")
    copies.write_whole(other, path := tmp_path / "mailed.sqlite")
    harmless = preview(workspace, path)
    papers.purge_papers(other, papers=[paper.id])
    copies.write_whole(other, path)
    with pytest.raises(InputError, match="changed since"):
        merge_file(workspace, path, previewed=harmless)
    assert workspace.dossier(paper.id)
    assert "Deleted permanently, from backups too: First" in preview(workspace, path).lines()


def test_the_command(cli, workspace, theirs, tmp_path):
    (bad := tmp_path / "bad.sqlite").write_text("not a database")
    refused = cli("merge", workspace.path, theirs.path, bad)
    assert refused.exit_code == 1 and "bad.sqlite" in refused.stderr
    assert len(refused.stderr.splitlines()) == 1
    assert "1 new paper" in cli("merge", workspace.path, theirs.path, "--preview").stdout
    assert b"Theirs" not in workspace.path.read_bytes()
    merged = json.loads(cli("merge", workspace.path, theirs.path, "--json").stdout)
    assert (merged["gained"], merged["files"][0]["papers"], merged["conflicts"]) == (5, 1, [])
    assert b"Theirs" in workspace.path.read_bytes()


def test_two_values_are_both_shown_and_a_choice_settles_it_for_all(cli, workspace, pair, tmp_path):
    paper, other, catch_up = pair
    papers.edit_paper(workspace, paper=paper, title="Mine", pdf_path="a.pdf", pdf_hash="a")
    papers.edit_paper(other, paper=paper, title="Yours", pdf_path="b.pdf", pdf_hash="b")
    copies.write_whole(other, path := tmp_path / "mailed.sqlite")
    assert preview(workspace, path).conflicts == 2
    assert "Yours (Reviewer B)" in cli("merge", workspace.path, path).stdout
    pdf, title = conflicts.conflicts(workspace)
    assert {(s.author, s.text) for s in title.sides} == {
        ("Reviewer A", "Mine"),
        ("Reviewer B", "Yours"),
    }
    assert title.sides[-1].text == workspace.dossier(paper.id).paper.title
    for conflict in (pdf, title):
        conflicts.settle(workspace, conflict=conflict, side=conflict.sides[0])
    catch_up()
    settled = other.dossier(paper.id).paper
    assert (settled.title, settled.pdf_path) == (title.sides[0].text, f"{settled.pdf_hash}.pdf")
    assert conflicts.conflicts(other) == []


@pytest.mark.parametrize(("action", "left"), [(papers.restore_papers, 1), (papers.trash_papers, 0)])
def test_the_trash_clash_is_listed_until_someone_decides(workspace, pair, action, left):
    paper, other, catch_up = pair
    papers.trash_papers(workspace, papers=[paper.id])
    ratings.answer(other, paper=paper.id, answers={"pages": 9})
    catch_up()
    assert conflicts.clashes(other) == [conflicts.Clash(paper.id, "First", "Reviewer A")]
    action(other, papers=[paper.id])
    catch_up()
    assert not conflicts.clashes(workspace) and len(list(workspace.dossiers())) == left
    assert workspace.dossier(paper.id).ratings[other.me].answers == {"pages": 9}


def test_others_settle_the_conflicts_of_a_reviewer_who_left(workspace, pair, colleague):
    paper, other, catch_up = pair
    dual_review.assign(other, papers=[paper.id], reviewers=[other.me])
    catch_up()
    laptop = colleague(workspace.path)
    people.join_as(laptop, reviewer=other.me)
    ratings.answer(other, paper=paper.id, answers={"readability": "Low"})
    ratings.answer(laptop, paper=paper.id, answers={"readability": "Good"})
    sync.sync(laptop)
    catch_up()
    assert len(conflicts.conflicts(other)) == 1 and not conflicts.conflicts(workspace)

    people.leave(workspace, reviewer=other.me, successor=workspace.me)
    assert list(people.members(workspace).values()) == ["Reviewer A"]
    assert workspace.dossier(paper.id).blind and not conflicts.conflicts(workspace)
    ratings.answer(workspace, paper=paper.id, answers={"readability": "Ok"})
    dual_review.submit(workspace, paper=paper.id)
    (conflict,) = conflicts.conflicts(workspace)
    assert conflict.subject == "Rating of Reviewer B: Readability"
    conflicts.settle(workspace, conflict=conflict, side=conflict.sides[0])
    dossier = workspace.dossier(paper.id)
    assert dossier.ratings[other.me].answers == {"readability": conflict.sides[0].text}
    assert len(list(log.read(workspace.db, "kind = 'rating' AND author = ?", other.me))) == 2
    assert not conflicts.conflicts(workspace)


def test_two_merges_in_one_second_keep_both_backups(workspace, theirs, colleague, tmp_path):
    third = colleague(tmp_path / "third.sqlite", "Reviewer C")
    papers.add_paper(third, title="Third")
    sync.sync(third)
    for other in (theirs, third):
        merge_file(workspace, other.path)
    taken = [path for path in backups.existing(workspace) if "merging" in path.name]
    assert [b"Theirs" in path.read_bytes() for path in taken] == [True, False]


def test_the_preview_says_whose_imported_ratings_come(workspace, theirs, tmp_path):
    (tmp_path / "t.csv").write_text("Title,Reviewer,Paper Readability\nNew,Reviewer C,Good\n")
    import_all(theirs, [tmp_path / "t.csv"])
    sync.sync(theirs)
    assert preview(workspace, theirs.path).authors == ["Reviewer B", "Reviewer C"]


def test_a_previewed_merge_groups_a_record_that_both_imported(workspace, theirs, tmp_path):
    (tmp_path / "t.ris").write_text("TY  - JOUR\nTI  - No identifier\nPY  - 2020\nER  - \n")
    for each in (workspace, theirs):
        import_all(each, [tmp_path / "t.ris"])
    sync.sync(theirs)
    merge_file(workspace, theirs.path, previewed=preview(workspace, theirs.path))
    assert [len(d.versions) for d in workspace.dossiers() if d.paper.year == 2020] == [2]


def trash(workspace, paper):
    papers.trash_papers(workspace, papers=[paper])


def rate(workspace, paper):
    ratings.answer(workspace, paper=paper, answers={"pages": 9})


def trash_and_restore(workspace, paper):
    trash(workspace, paper)
    papers.restore_papers(workspace, papers=[paper])


def take_back(workspace, paper):
    undo.undo(workspace)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([trash], [rate], (0, 1)),
        ([rate], [trash], (0, 1)),
        ([take_back], [rate], (0, 1)),
        ([], [rate, trash], (0, 0)),
        ([trash], [trash], (0, 0)),
        ([trash], [trash_and_restore], (1, 0)),
    ],
)
def test_the_preview_counts_clashes_over_the_trash(
    workspace, pair, tmp_path, ours, theirs, expected
):
    paper, other, _ = pair
    for each, steps in ((workspace, ours), (other, theirs)):
        for step in steps:
            step(each, paper.id)
    copies.write_whole(other, path := tmp_path / "mailed.sqlite")
    gains = preview(workspace, path)
    merge_file(workspace, path)
    found = len(conflicts.conflicts(workspace)), len(conflicts.clashes(workspace))
    assert (gains.conflicts, gains.clashes) == found == expected

    effort.enter_time(other, paper=paper.id, line="1h reading")
    copies.write_whole(other, path)
    gains = merge_file(workspace, path)
    assert gains.clashes == len(conflicts.clashes(workspace)) - found[1]  # only new ones
