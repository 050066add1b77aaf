import pytest

from reprodesk.common.errors import Cancelled, InputError, ReproDeskError
from reprodesk.common.files import SAMPLES
from reprodesk.exchange import study_download
from tests.study.loopback import serving


def test_the_pin_is_the_documented_one():
    note = (SAMPLES / "README.md").read_text("utf-8")
    owner, repository, commit, name = study_download.URL.split("/")[3:]
    for fact in (f"{owner}/{repository}", commit, name, study_download.SHA256):
        assert f"`{fact}`" in note


def test_the_genuine_file_is_kept_until_it_is_damaged(monkeypatch, study_file):
    with serving(monkeypatch, study_file.read_bytes()) as asked:
        assert (study_download.kept(), asked) == (None, [])
        path = study_download.download()
    assert study_download.kept() == path
    assert path.read_bytes() == study_file.read_bytes()
    path.write_bytes(b"damaged")
    assert study_download.kept() is None


@pytest.mark.parametrize(("status", "words"), [(200, "SHA-256 differs"), (404, "Not Found")])
def test_anything_else_leaves_no_file(monkeypatch, private_home, status, words):
    with serving(monkeypatch, b"<html>", status), pytest.raises(ReproDeskError, match=words):
        study_download.download()
    assert not list(private_home.iterdir())


def test_cancelling_leaves_no_file(monkeypatch, private_home):
    def cancel(*step):
        raise Cancelled

    with serving(monkeypatch, b"rows"), pytest.raises(Cancelled):
        study_download.download(cancel)
    assert not list(private_home.iterdir())


def test_a_chosen_file_is_checked_too(study_file):
    with pytest.raises(InputError, match="open it as a table"):
        study_download.choose(study_file.with_name("reproducable_blind.csv"))
    assert study_download.choose(study_file) == study_download.kept()
