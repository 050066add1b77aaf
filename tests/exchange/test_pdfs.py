import hashlib
import re
import shutil
from dataclasses import replace

import pytest

from reprodesk.common.errors import Cancelled, InputError
from reprodesk.exchange.pdfs import FailedPdf, cached, prepare_pdfs, store_pdf
from reprodesk.pdf.limits import MAX_BYTES, MAX_PAGES
from reprodesk.review.paper import Link, Paper
from reprodesk.workspace import pdf_store, sync
from reprodesk.workspace.actions import papers, pdfs
from tests import pdf_samples
from tests.pdf.conftest import TITLE


@pytest.fixture
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


def stored(workspace, path):
    pdf_path, pdf_hash = store_pdf(workspace, path)
    return papers.add_paper(workspace, title="A paper", pdf_path=pdf_path, pdf_hash=pdf_hash)


def copies(workspace):
    return sorted(pdf_store.folder(workspace).glob("*"))


def test_a_folder_gives_papers_and_failures_and_no_file_is_changed(workspace, downloads):
    for make in (pdf_samples.article, pdf_samples.damaged, pdf_samples.encrypted, pdf_samples.scan):
        make(downloads / f"{make.__name__}.pdf")
    pdf_samples.book(downloads / "too long.pdf", MAX_PAGES + 1)
    (downloads / "web page.pdf").write_text("<html>Sign in</html>")
    before = {path: path.read_bytes() for path in downloads.iterdir()}

    good, *unread, long, page = prepare_pdfs(workspace, [downloads])

    assert (good.paper.title, good.paper.year, good.problem) == (TITLE, 2020, "")
    assert good.paper.authors == ("Author Alpha", "Author Beta", "Author Gamma")
    assert good.paper.pdf_hash == hashlib.sha256(before[good.path]).hexdigest()
    assert (workspace.path.parent / good.paper.pdf_path).read_bytes() == before[good.path]
    assert cached(workspace, good.paper.pdf_hash).answers["tables"].value == 2
    assert [each.paper.title for each in unread] == ["damaged", "encrypted", "scan"]
    for each in unread:
        assert each.paper.title in each.problem == cached(workspace, each.paper.pdf_hash)
    assert str(long) == "too long.pdf: 2,001 pages is over the limit of 2,000 pages"
    assert page == FailedPdf(downloads / "web page.pdf", "the file is not a PDF")
    assert len(copies(workspace)) == 4
    assert {path: path.read_bytes() for path in downloads.iterdir()} == before


def test_a_file_over_the_size_limit_is_refused(workspace, downloads):
    with (downloads / "huge.pdf").open("wb") as file:
        file.write(b"%PDF-1.7")
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match=r"huge\.pdf: the file is over the limit of 200 MB"):
        store_pdf(workspace, downloads / "huge.pdf")
    assert not copies(workspace)


def test_cancelling_keeps_no_copy(workspace, downloads):
    paths = [pdf_samples.article(downloads / f"{n}.pdf", f"Paper {n}") for n in range(2)]

    def cancel(done, total, what):
        if (done, what) == (1, "Copying PDFs"):
            assert copies(workspace)
            raise Cancelled

    with pytest.raises(Cancelled):
        prepare_pdfs(workspace, paths, cancel)
    assert not copies(workspace)


@pytest.mark.parametrize("name", ["CON.x.pdf", "Ωμέγα.PDF", "naïve & bold. .pdf", "x" * 200, "a"])
def test_a_copy_has_a_name_for_every_system_and_is_made_once(workspace, downloads, name):
    original = pdf_samples.article(downloads / "first.pdf")
    pdf_path, _ = store_pdf(workspace, shutil.copy(original, downloads / name))
    assert re.fullmatch(r"lab\.pdfs/[A-Za-z0-9-]{1,60}-[0-9a-f]{10}\.pdf", pdf_path)
    assert store_pdf(workspace, original)[0] == pdf_path
    assert len(copies(workspace)) == 1


def test_a_copy_that_was_since_annotated_is_not_overwritten(workspace, downloads):
    original = pdf_samples.article(downloads / "a.pdf")
    copy = workspace.path.parent / store_pdf(workspace, original)[0]
    copy.write_bytes(original.read_bytes() + b"% notes")
    again = workspace.path.parent / store_pdf(workspace, original)[0]
    assert copy.read_bytes().endswith(b"% notes")
    assert again.read_bytes() == original.read_bytes()


def test_a_moved_file_is_found_by_hash_even_if_another_took_its_place(workspace, colleague):
    root = workspace.path.parent
    paper = stored(workspace, pdf_samples.article(root / "a.pdf"))
    assert paper.pdf_path == "a.pdf"
    (root / "read").mkdir()
    (root / "a.pdf").rename(root / "read/renamed.pdf")
    pdf_samples.article(root / "a.pdf", "Another paper")
    sync.sync(workspace)
    for each in (workspace, colleague(workspace.path)):
        found = pdf_store.locate(each, paper)
        assert (found.pdf_path, found.pdf_hash) == ("read/renamed.pdf", paper.pdf_hash)
    (root / "read/renamed.pdf").unlink()
    assert pdf_store.locate(workspace, paper).pdf_hash == pdf_store.digest(root / "a.pdf")
    (root / "a.pdf").unlink()
    assert pdf_store.locate(workspace, paper) is None


def test_a_stored_path_never_leads_out_of_the_folder(workspace, downloads):
    root, private = workspace.path.parent, pdf_samples.article(downloads / "private.pdf")
    paper = Paper(pdf_hash=pdf_store.digest(private))
    up = f"../{downloads.name}/private.pdf"
    assert (root / up).exists()
    paths = [str(private), up, up.replace("/", "\\"), "lab.sqlite", "\0.pdf", "x" * 5000 + ".pdf"]
    try:
        (root / "link.pdf").symlink_to(private)
        (root / "linked").symlink_to(downloads, target_is_directory=True)
        paths += ["link.pdf", "linked/private.pdf"]
    except OSError:  # Windows lets only some users make links
        pass
    for pdf_path in paths:
        assert pdf_store.locate(workspace, replace(paper, pdf_path=pdf_path)) is None


def test_purging_removes_every_copy_the_paper_had_and_what_was_read(workspace, downloads):
    [first] = prepare_pdfs(workspace, [pdf_samples.article(downloads / "a.pdf")])
    with workspace.edit("Import") as edit:
        paper = edit.add(first.paper)
    pdf_path, pdf_hash = store_pdf(workspace, pdf_samples.article(downloads / "b.pdf", "Revised"))
    pdfs.link_pdf(workspace, paper=paper.id, pdf_path=pdf_path, pdf_hash=pdf_hash)
    assert TITLE.encode() in workspace.replica.local.read_bytes()

    papers.purge_papers(workspace, papers=[paper.id])
    sync.sync(workspace)

    assert not copies(workspace)
    assert TITLE.encode() not in workspace.replica.local.read_bytes()
    assert len(list(downloads.iterdir())) == 2


def test_purging_keeps_a_copy_in_use_and_the_users_own_file(workspace, downloads):
    shared_copy = pdf_samples.article(downloads / "a.pdf")
    one, other = stored(workspace, shared_copy), stored(workspace, shared_copy)
    with workspace.edit("Keep apart") as edit:
        edit.update(Link.between(one.id, other.id), same=False)
    own = pdf_samples.article(pdf_store.folder(workspace) / "mine.pdf", "Mine")
    papers.purge_papers(workspace, papers=[one.id, stored(workspace, own).id])
    sync.sync(workspace)
    assert own.exists()
    assert pdf_store.locate(workspace, other).pdf_path == other.pdf_path
