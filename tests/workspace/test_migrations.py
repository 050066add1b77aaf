import sqlite3
from contextlib import closing

import pytest

from reprodesk.workspace import backups, migrations, opening, shared_file, sync
from reprodesk.workspace.actions import papers
from reprodesk.workspace.errors import RefusedFile, UpgradeNeeded


def shout_titles(db):
    db.execute("""UPDATE changes SET fields = json_set(fields, '$.title',
        upper(json_extract(fields, '$.title'))) WHERE kind = 'paper'""")


def titles(workspace):
    return sorted(dossier.paper.title for dossier in workspace.dossiers())


def test_an_upgrade_asks_first_and_loses_nobodys_work(workspace, colleague):
    other = colleague(workspace.path)
    papers.add_paper(other, title="synced")
    sync.sync(other)
    papers.add_paper(other, title="theirs, unsynced")
    papers.add_paper(workspace, title="mine, unsynced")
    workspace.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "STEPS", [*migrations.STEPS, shout_titles])
        with pytest.raises(UpgradeNeeded, match="Reviewer B will need"):
            opening.load(workspace.path)
        with closing(opening.load(workspace.path, may_upgrade=True)) as upgraded:
            assert titles(upgraded) == ["MINE, UNSYNCED", "SYNCED"]
            assert sum("before upgrading" in p.name for p in backups.existing(upgraded)) == 2
        assert shared_file.peek(workspace.path).version == migrations.current()

    with pytest.raises(RefusedFile, match="newer ReproDesk"):
        sync.sync(other)
    other.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "STEPS", [*migrations.STEPS, shout_titles])
        patch.setenv("REPRODESK_HOME", str(other.replica.folder).partition("replicas")[0])
        with opening.opened(workspace.path) as caught_up:
            assert titles(caught_up) == ["MINE, UNSYNCED", "SYNCED", "THEIRS, UNSYNCED"]


def test_an_interrupted_upgrade_leaves_the_old_replica_whole(workspace):
    def interrupted(db):
        shout_titles(db)
        raise KeyboardInterrupt

    papers.add_paper(workspace, title="unsynced")
    workspace.close()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(migrations, "STEPS", [*migrations.STEPS, interrupted])
        opening.load(workspace.path, may_upgrade=True)
    with opening.opened(workspace.path) as reopened:
        assert titles(reopened) == ["unsynced"]
    with closing(sqlite3.connect(workspace.database)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_purge_reaches_the_backups_from_before_an_upgrade(workspace):
    paper = papers.add_paper(workspace, title="CONFIDENTIAL").id
    sync.sync(workspace)
    workspace.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "STEPS", [*migrations.STEPS, shout_titles])
        with closing(opening.load(workspace.path, may_upgrade=True)) as upgraded:
            papers.purge_papers(upgraded, papers=[paper])
            sync.sync(upgraded)
    kept = backups.existing(workspace)
    assert sum("before upgrading" in path.name for path in kept) == 2
    assert [path for path in kept if b"CONFIDENTIAL" in path.read_bytes().upper()] == []
