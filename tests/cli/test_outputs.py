"""No command writes over a workspace or one of its own inputs."""

import json
import sys
from pathlib import Path

import pytest

from reprodesk.cli.full_test import write_study


@pytest.fixture
def refusal(cli, tmp_path, monkeypatch):
    """Runs a command that must fail in one line and change no file."""
    monkeypatch.chdir(tmp_path)
    write_study(Path("study.csv"), 30)
    Path("claims.csv").write_text("Metric,Claimed,Reproduced\nF1,90,88")
    cli("import", "lab.sqlite", "study.csv")

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def run(command):
        before, result = contents(), cli(*command.split(), "--json")
        assert result.exit_code and not result.stdout and result.stderr.count("\n") == 1
        assert contents() == before
        return result.stderr

    return run


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("train study.csv --out copy.sqlite", "copy.sqlite"),
        ("report copy.html --out copy.html", "copy.html"),
        ("claims claims.csv --out copy.tex", "copy.tex"),
        ("agreement lab.sqlite --out .", "agreement.csv"),
        ("predict copy.sqlite", "copy.sqlite"),
        ("import lab.sqlite copy.sqlite", "copy.sqlite"),
    ],
)
def test_a_workspace_is_no_output_and_no_table(refusal, command, name):
    Path(name).write_bytes(Path("lab.sqlite").read_bytes())
    assert f"{name} is a workspace" in refusal(command)


def test_other_slips_in_out(refusal, cli):
    assert "study.csv is being read" in refusal("train study.csv --out study.csv")
    assert "there is no folder" in refusal("train study.csv --out missing/model.json")
    Path("paper.pdf").write_bytes(b"%PDF-1.4")
    Path("paper.bib").write_text("@article{a, title = {A}, file = {paper.pdf}}")
    cli("import", "lab.sqlite", "paper.bib")
    assert "the PDF of a paper" in refusal("report lab.sqlite --out paper.pdf")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such names")
def test_a_name_in_another_encoding_is_no_crash(refusal, cli):
    assert "not valid Unicode" in refusal("report lab.sqlite --out r.md --paper Zo\udceb")
    saved = cli("export", "lab.sqlite", "--out", "zo\udceb.csv", "--json")
    assert json.loads(saved.stdout)["files"] == ["zo\ufffd.csv"]
