import json
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from reprodesk.common.errors import Cancelled
from reprodesk.common.progress import silent
from reprodesk.pdf.batch import extract_all, find_pdfs, plain_texts
from reprodesk.pdf.workers import run_each

MISBEHAVING = """
import os, time

def work(path):
    if path.name == "crash":
        os._exit(9)
    if path.name == "hang":
        time.sleep(600)
    return len(path.name)
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A function that spawned workers can import."""
    (tmp_path / "misbehaving.py").write_text(MISBEHAVING)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "misbehaving", raising=False)
    return __import__("misbehaving").work


def test_folders_expand_to_their_pdfs_once(tmp_path):
    (tmp_path / "inner.pdf").mkdir()
    for name in ("a.pdf", "inner.pdf/B.PDF", "notes.txt", "._a.pdf"):
        (tmp_path / name).touch()
    found = find_pdfs([tmp_path, tmp_path / "a.pdf"])
    assert found == [tmp_path / "a.pdf", tmp_path / "inner.pdf/B.PDF"]


def test_a_bad_file_stops_nothing_from_a_background_thread(paper, tmp_path):
    good, bad, gone = paper.finish(), tmp_path / "bad.pdf", tmp_path / "gone.pdf"
    bad.write_text("<html>")
    with ThreadPoolExecutor() as thread:
        found = thread.submit(lambda: dict(extract_all([bad, good, gone]))).result()
    assert found[good].answers["references"].value == 5
    assert found[bad] == "bad.pdf: the file is damaged, or is not a PDF"
    assert found[gone].startswith("gone.pdf: ")
    assert "size of the sample" in dict(plain_texts([good]))[good].text


def test_crashed_and_hung_workers_are_replaced(work, tmp_path):
    paths = [tmp_path / name for name in ("crash", "ok", "hang", "fine")]
    found = [outcome for _, outcome in run_each(work, paths, silent, seconds=3, processes=1)]
    assert "crashed" in found[0]
    assert found[1:] == [2, "hang: reading it took longer than the limit of 3 s", 4]


def test_cancelling_while_waiting_kills_the_workers(work, tmp_path):
    before, calls = set(multiprocessing.active_children()), []

    def progress(done, total, what):
        calls.append(done)
        if len(calls) == 4:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(run_each(work, [tmp_path / "hang"] * 3, progress, seconds=60))
    assert set(multiprocessing.active_children()) <= before


def test_the_caller_never_loads_pdfium(paper):
    script = (
        "import sys, pathlib; from reprodesk.pdf.batch import extract_all;"
        "[(_, found)] = extract_all([pathlib.Path(sys.argv[1])]);"
        "print(found.page_count, 'pypdfium2' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, paper.finish()], text=True)
    assert printed.split() == ["1", "False"]


def test_the_command_reports_each_file_in_order(cli, paper, tmp_path):
    good = paper.finish()
    (tmp_path / "zero.pdf").touch()
    result = cli("extract", tmp_path, "--json")
    first, second = json.loads(result.stdout)
    assert (first["file"], first["fields"]["authors"]) == (str(good), 3)
    assert first["fields"]["code_available"] is False
    assert first["fields"]["equations_by_page"] == {"1": 0}
    assert len(first["evidence"]["references"]["places"]) == 5
    assert second.keys() == {"file", "error"}
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "Sparse Widgets" in cli("extract", good).stdout


def test_the_command_names_an_empty_folder(cli, tmp_path):
    result = cli("extract", tmp_path)
    assert result.exit_code == 1
    assert "no PDFs" in result.stderr
