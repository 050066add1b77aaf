"""Windows neither replaces nor deletes an open file. These tests apply that rule everywhere."""

import errno
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from reprodesk.common import files
from reprodesk.common.errors import Cancelled, explain
from reprodesk.review.paper import Paper
from reprodesk.workspace import backups, opening, pdf_store, sync
from reprodesk.workspace.actions import papers, pdfs
from reprodesk.workspace.colleague import preview


@contextmanager
def in_use(method, *paths, times=10**6):
    """Another program has these open, so `Path.method` is refused for them."""
    real, refusals = getattr(Path, method), iter(range(times))

    def refuse(*args, **kwargs):
        if any(arg in paths for arg in args) and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied", str(args[0]))
        return real(*args, **kwargs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, method, refuse)
        patch.setattr("time.sleep", lambda seconds: None)
        yield


def test_a_file_open_in_another_program_is_named(tmp_path):
    (path := tmp_path / "report.docx").write_bytes(b"old")
    with in_use("replace", path), pytest.raises(OSError) as refused:
        files.write_bytes(path, b"new")
    assert explain(refused.value) == f"{path}: Access is denied"
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_opening_waits_for_a_colleagues_rename(workspace, colleague):
    with in_use("open", workspace.path, times=2):
        assert colleague(workspace.path).replica.workspace == workspace.replica.workspace


def test_a_purged_pdf_that_was_open_goes_at_a_later_sync(workspace, tmp_path_factory):
    (source := tmp_path_factory.mktemp("downloads") / "a.pdf").write_bytes(b"%PDF-1.4 secret")
    pdf_path, pdf_hash = pdf_store.store(workspace, source)
    paper = papers.add_paper(workspace, title="Secret").id
    pdfs.link_pdf(workspace, paper=paper, pdf_path=pdf_path, pdf_hash=pdf_hash)
    papers.purge_papers(workspace, papers=[paper])
    with in_use("unlink", copy := workspace.path.parent / pdf_path):
        sync.sync(workspace)
    assert copy.exists()
    sync.sync(workspace)
    assert not copy.exists()


def test_own_changes_with_purged_text_that_were_open_go_at_a_later_sync(workspace, colleague):
    other, folder = colleague(workspace.path), sync.outbox_folder(workspace.path)
    paper = papers.add_paper(other, title="Secret").id
    sync.sync(other)
    papers.purge_papers(other, papers=[paper])
    with in_use("unlink", *folder.iterdir()):
        sync.sync(other)
    sync.sync(other)
    assert [b"Secret" in path.read_bytes() for path in folder.iterdir()] == [False]


def test_an_old_backup_that_is_open_does_not_stop_a_new_one(workspace, clock):
    for _ in range(backups.KEEP):
        backups.take(workspace, "before merging")
        clock.advance(minutes=1)
    with in_use("unlink", *backups.existing(workspace)):
        assert backups.take(workspace, "before merging").exists()


def test_a_cancelled_preview_holds_no_file_open(tmp_path, colleague, private_home):
    theirs = colleague(tmp_path / "theirs.sqlite")
    with theirs.edit("Import") as edit:
        for number in range(5):
            edit.add(Paper(title=f"Paper {number}"))
    sync.sync(theirs)

    def cancel(done, total, what):
        raise Cancelled

    ours = opening.create(tmp_path / "ours.sqlite")
    with closing(ours), pytest.raises(Cancelled) as kept:  # a failed job keeps its traceback too
        preview(ours, theirs.path, cancel)
    held = [file.path for file in psutil.Process().open_files()]
    assert kept.value and [path for path in held if str(private_home) in path] == []
