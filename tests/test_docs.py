"""The manual's commands run, its links lead somewhere, and its reference parts have not drifted."""

import re
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reprodesk.cli import COMMANDS
from reprodesk.cli.full_test import write_study
from reprodesk.workspace import opening, profile, schema
from reprodesk.workspace.sample import create_sample
from tests import rubric_page

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_documented_commands_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    profile.update(name="Reviewer A")
    create_sample(tmp_path / "lab.sqlite")
    opening.separate(shutil.copy(tmp_path / "lab.sqlite", tmp_path / "other.sqlite"))
    write_study(tmp_path / "ratings.csv")
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", " ").splitlines():
            program, *arguments = shlex.split(line, comments=True)
            assert program == "reprodesk"
            if arguments[0] != "self-test":  # it needs a process of its own, and has a test
                result = cli(*arguments)
                assert result.exit_code == 0, f"{line}: {result.stderr}"


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *PAGES]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_every_page_and_command_is_listed():
    readme, commands = (
        (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/commands.md")
    )
    assert [page.name for page in PAGES if f"docs/{page.name}" not in readme] == []
    assert [name for name in COMMANDS if f"`reprodesk {name}" not in commands] == []


def test_the_rubric_page_follows_the_data_file():
    assert rubric_page.PAGE.read_text("utf-8") == rubric_page.text()


def test_the_documented_views_are_the_real_ones():
    rows = re.findall(
        r"^\| `(\w+)` \|.*\| (`.*`) \|$", (ROOT / "docs/format.md").read_text("utf-8"), re.M
    )
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(schema.DERIVED)
        views = db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall()
        real = {n: [c[0] for c in db.execute(f"SELECT * FROM {n}").description] for (n,) in views}
    assert {name: re.findall(r"\w+", columns) for name, columns in rows} == real
