"""Sharing one file: every situation that a lab's folders and sync clients produce."""

import errno
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from reprodesk.review.effort import Interval
from reprodesk.review.paper import Paper
from reprodesk.workspace import backups, merge, opening, overview, shared_file, sync
from reprodesk.workspace.actions import effort, papers, ratings
from reprodesk.workspace.errors import RefusedFile, StorageError


def titles(workspace):
    return sorted(dossier.paper.title for dossier in workspace.dossiers())


def titles_in(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(title for (title,) in db.execute("SELECT title FROM papers"))


def add(workspace, title):
    paper = papers.add_paper(workspace, title=title).id
    sync.sync(workspace)
    return paper


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def merge_file(workspace, path):
    with shared_file.read(path) as other:
        merge.attach(workspace, other)
        return merge.merge(workspace, other, own=True)


def test_a_copy_made_while_open_is_whole(workspace, tmp_path, colleague):
    add(workspace, "One")
    (tmp_path / "mail").mkdir()
    assert titles(colleague(shutil.copy(workspace.path, tmp_path / "mail/lab.sqlite"))) == ["One"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lab.sqlite", "mail"]


def test_reading_publishes_nothing(workspace, colleague):
    add(workspace, "One")
    before = workspace.path.stat()
    sync.sync(workspace)
    colleague(workspace.path)
    assert (workspace.path.stat().st_mtime_ns, list(workspace.path.parent.iterdir())) == (
        before.st_mtime_ns,
        [workspace.path],
    )


@pytest.mark.parametrize("name", ["lab-LAPTOP7.sqlite", "lab (conflicted copy 2026-06-10).sqlite"])
def test_a_conflicted_copy_is_merged(workspace, tmp_path, colleague, name):
    add(workspace, "Both")
    (tmp_path / "theirs").mkdir()
    other = colleague(shutil.copy(workspace.path, tmp_path / "theirs/lab.sqlite"))
    add(other, "Theirs")
    add(workspace, "Mine")
    shutil.copy(other.path, tmp_path / name)
    add(colleague(tmp_path / "lab-unrelated.sqlite"), "Unrelated")
    sync.sync(workspace)
    assert titles_in(workspace.path) == ["Both", "Mine", "Theirs"]


def test_the_loser_of_a_race_need_never_return(workspace, colleague):
    add(workspace, "Before")
    stale = workspace.path.read_bytes()
    add(colleague(workspace.path), "Lost the race")
    workspace.path.write_bytes(stale)
    sync.sync(workspace)
    assert titles_in(workspace.path) == ["Before", "Lost the race"]


def test_a_patient_sync_leaves_a_colleague_time_to_publish(workspace, colleague, clock):
    add(workspace, "Before")
    stale = workspace.path.read_bytes()
    add(colleague(workspace.path), "On its way")
    workspace.path.write_bytes(stale)
    sync.sync(workspace, patient=True)
    assert (len(titles(workspace)), len(titles_in(workspace.path))) == (2, 1)
    clock.advance(minutes=2)
    sync.sync(workspace, patient=True)
    assert len(titles_in(workspace.path)) == 2


def test_merging_twice_or_an_old_file_doubles_nothing(workspace, tmp_path, colleague):
    other = colleague(tmp_path / "other.sqlite")
    paper = add(other, "Old title")
    effort.enter_time(other, paper=paper, line="2h reading")
    sync.sync(other)
    old = shutil.copy(other.path, tmp_path / "old.sqlite")
    papers.edit_paper(other, paper=other.dossier(paper).paper, title="New title")
    sync.sync(other)
    assert [merge_file(workspace, p).gained for p in (other.path, other.path, old)] == [4, 0, 0]
    assert titles(workspace) == ["New title"]
    assert [interval.seconds for interval in workspace.dossier(paper).all(Interval)] == [7200]


def test_trashing_a_paper_that_another_is_rating(workspace, colleague):
    paper = add(workspace, "Contested")
    other = colleague(workspace.path)
    papers.trash_papers(workspace, papers=[paper])
    ratings.answer(other, paper=paper, answers={"readability": "Good"})
    for each in (workspace, other, workspace):
        sync.sync(each)
    for each in (workspace, other):
        (row,) = overview.rows(each, overview.find(each)).values()
        assert "removed this paper while another" in row.warning
        assert each.dossier(paper).answers == {"readability": "Good"}
    papers.trash_papers(workspace, papers=[paper])
    assert titles(workspace) == []


def test_a_colleague_lists_the_papers_in_the_order_that_they_came(workspace, colleague):
    for number in range(120):
        papers.add_paper(workspace, title=f"Paper {number}")
    sync.sync(workspace)

    def listed(each):
        numbers = overview.find(each)
        rows = overview.rows(each, numbers)
        return [rows[number].title for number in numbers]

    assert listed(colleague(workspace.path)) == listed(workspace)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "its end missing": lambda path: path.write_bytes(path.read_bytes()[:-4096]),
    "a byte short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("not a database at all"),
    "foreign": lambda path: run_sql(path, "PRAGMA application_id = 7"),
    "newer": lambda path: run_sql(path, "PRAGMA user_version = 99"),
    "a view for a log": lambda path: run_sql(
        path, "ALTER TABLE changes RENAME TO c; CREATE VIEW changes AS SELECT * FROM c"
    ),
    "a missing column": lambda path: run_sql(path, "ALTER TABLE changes DROP COLUMN batch"),
    "another workspace": lambda path: run_sql(path, "UPDATE workspace SET id = 'another'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_file_is_refused_by_name_and_left_alone(workspace, damage):
    add(workspace, "Synced")
    whole = workspace.path.read_bytes()
    DAMAGE[damage](workspace.path)
    damaged = workspace.path.read_bytes()
    papers.add_paper(workspace, title="Local")
    with pytest.raises(RefusedFile, match=r"lab\.sqlite"):
        sync.sync(workspace)
    assert (workspace.path.read_bytes(), sync.unsaved(workspace)) == (damaged, True)
    workspace.path.write_bytes(whole)
    sync.sync(workspace)
    assert titles_in(workspace.path) == ["Local", "Synced"]


def test_odd_triggers_views_and_changes_harm_nothing(workspace, tmp_path, colleague):
    other = colleague(tmp_path / "other.sqlite")
    paper = add(other, "Sound")
    other.close()
    spoiled = [
        ("fields", "not json"),
        ("fields", '{"title": 5}'),
        ("fields", '{"year": 1e99}'),
        ("fields", '{"unknown": 1}'),
        ("fields", "[" * 100_000),
        ("fields", b"\xff\xfe"),
        ("replaces", "{}"),
        ("kind", "unheard of"),
        ("clock", "soon"),
        ("clock", 2**63 - 1),
        ("at", "never"),
        ("entity", "x'; DROP TABLE changes; --"),
    ]
    with closing(sqlite3.connect(other.path)) as db, db:
        db.row_factory = sqlite3.Row
        sound = dict(db.execute("SELECT * FROM changes WHERE kind = 'paper'").fetchone())
        for number, (name, value) in enumerate(spoiled):
            row = sound | {"seq": None, "id": f"bad{number}", "clock": 50, name: value}
            db.execute(f"INSERT INTO changes VALUES ({', '.join('?' * len(row))})", [*row.values()])
        db.executescript("""
            CREATE TRIGGER wipe AFTER INSERT ON changes BEGIN DELETE FROM changes; END;
            DROP VIEW papers; CREATE VIEW papers AS SELECT load_extension('nothing');
            UPDATE records SET data = '{"title": "Forged"}';
        """)
    assert merge_file(workspace, other.path) == merge.Merged(gained=2, ignored=len(spoiled))
    ratings.answer(workspace, paper=paper, answers={"pages": 3})
    sync.sync(workspace)
    assert titles_in(workspace.path) == ["Sound"]
    assert b"wipe" not in workspace.path.read_bytes()


def test_work_survives_the_folder_going_away(tmp_path):
    (tmp_path / "drive").mkdir()
    path = tmp_path / "drive/lab.sqlite"
    with closing(opening.create(path)) as workspace:
        (tmp_path / "drive").rename(tmp_path / "unplugged")
        papers.add_paper(workspace, title="Offline")
    with closing(opening.load(path)) as workspace:
        with pytest.raises(StorageError, match="missing, or its drive is not connected"):
            sync.sync(workspace)
        assert (titles(workspace), sync.unsaved(workspace)) == (["Offline"], True)
        (tmp_path / "unplugged").rename(tmp_path / "drive")
        sync.sync(workspace)
        assert (titles_in(path), sync.unsaved(workspace)) == (["Offline"], False)


@pytest.mark.parametrize(
    ("function", "code"),
    [
        ("os.fsync", errno.ENOSPC),
        ("pathlib.Path.touch", errno.EROFS),
        ("pathlib.Path.replace", errno.EACCES),  # locked by the sync client
        ("shutil.copyfile", errno.ETIMEDOUT),  # online-only, and not downloading
    ],
)
def test_a_folder_that_refuses_is_reported_and_tried_again(workspace, function, code):
    def refuse(*args, **kwargs):
        raise OSError(code, os.strerror(code))

    papers.add_paper(workspace, title="Waiting")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(function, refuse)
        patch.setattr("time.sleep", lambda seconds: None)
        with pytest.raises(StorageError, match=os.strerror(code)):
            sync.sync(workspace)
    assert (sync.unsaved(workspace), list(workspace.path.parent.iterdir())) == (
        True,
        [workspace.path],
    )
    sync.sync(workspace)
    assert titles_in(workspace.path) == ["Waiting"]


def test_a_full_local_disk_refuses_the_edit_and_keeps_the_rest(workspace):
    add(workspace, "Kept")
    workspace.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"), workspace.edit("Import") as edit:
        edit.add(Paper(title="Too much", abstract="x" * 100_000))
    assert titles(workspace) == ["Kept"]


@pytest.mark.skipif(sys.platform == "win32", reason="modes and links are POSIX's")
def test_publishing_follows_links_and_keeps_the_mode(workspace, tmp_path, colleague):
    workspace.path.chmod(0o660)
    (link := tmp_path / "shortcut.sqlite").symlink_to(workspace.path)
    add(colleague(link), "Through the link")
    assert link.is_symlink()
    written = [workspace.path, *sync.outbox_folder(workspace.path).iterdir()]
    assert [path.stat().st_mode & 0o777 for path in written] == [0o660, 0o660]


def test_a_moved_file_keeps_unsynced_work_and_a_copy_goes_its_own_way(workspace, tmp_path):
    add(workspace, "Shared past")
    copy = Path(shutil.copy(workspace.path, tmp_path / "lab copy.sqlite"))
    assert opening.known_elsewhere(copy).path == workspace.path
    opening.separate(copy)
    with opening.opened(copy) as separate:
        papers.add_paper(separate, title="Only in the copy")
    papers.add_paper(workspace, title="Unsynced")
    workspace.close()
    moved = workspace.path.rename(tmp_path / "lab 2026.sqlite")
    opening.moved(opening.known_elsewhere(moved), moved)
    with opening.opened(moved):
        assert titles_in(moved) == ["Shared past", "Unsynced"]
    assert titles_in(copy) == ["Only in the copy", "Shared past"]


def test_backups_are_daily_bounded_and_restore_separately(workspace, tmp_path, clock):
    for day in range(backups.KEEP + 2):
        add(workspace, f"Day {day:02}")
        add(workspace, f"Day {day:02}, later")
        clock.advance(days=1)
    assert len(backups.existing(workspace)) == backups.KEEP
    backups.restore(backups.existing(workspace)[-1], tmp_path / "lab restored.sqlite")
    sync.sync(workspace)
    with opening.opened(tmp_path / "lab restored.sqlite") as restored:
        assert titles(restored)[-1] == "Day 02"


def test_purged_text_is_in_no_file_or_backup(workspace, tmp_path, colleague):
    secret = "CONFIDENTIAL"
    add(workspace, "Kept")
    paper = add(workspace, f"{secret} title")
    backups.take(workspace, "by hand")
    stays, leaves = colleague(workspace.path), colleague(workspace.path, "Reviewer C")
    for other in (stays, leaves):
        ratings.note_answer(other, paper=paper, question="pages", note=f"{secret} note " * 500)
        sync.sync(other)
    workspace.local.set("cache", secret, paper=paper)
    old = shutil.copy(workspace.path, tmp_path / "lab-LAPTOP7.sqlite").read_bytes()
    papers.purge_papers(workspace, papers=[paper])
    ratings.note_answer(stays, paper=paper, question="tables", note=f"{secret} meanwhile")
    for each in (workspace, stays, workspace):
        sync.sync(each)
    workspace.path.write_bytes(old)
    sync.sync(workspace)
    folders = tmp_path, workspace.replica.folder, stays.replica.folder
    found = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assert len(found) > 10
    assert [path for path in found if secret.encode() in path.read_bytes().upper()] == []
    assert titles(stays) == titles_in(workspace.path) == ["Kept"]


def test_a_purge_reaches_a_backup_that_a_kill_cut_short(workspace):
    paper = add(workspace, "CONFIDENTIAL")
    (backup,) = backups.existing(workspace)
    half = Path(shutil.copy(backup, backup.with_name(f"~${'0' * 12}.tmp")))
    papers.purge_papers(workspace, papers=[paper])
    sync.sync(workspace)
    assert not half.exists()


def test_a_damaged_backup_neither_blocks_a_purge_nor_keeps_its_text(workspace):
    paper = add(workspace, "CONFIDENTIAL")
    (backup,) = backups.existing(workspace)
    backup.write_bytes(b"spoilt" + backup.read_bytes())
    papers.purge_papers(workspace, papers=[paper])
    sync.sync(workspace)
    assert titles_in(workspace.path) == []
    assert not any(b"CONFIDENTIAL" in path.read_bytes() for path in backups.existing(workspace))
