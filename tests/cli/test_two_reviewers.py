"""Two reviewers' tables, brought together by import or by merge."""

import csv
import json
from contextlib import closing

import pytest

from reprodesk.cli.full_test import write_study
from reprodesk.workspace import opening, sync
from reprodesk.workspace.actions.duplicates import unlink_paper


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command: json.loads(cli(*command.split(), "--json").stdout)


@pytest.fixture
def tables(tmp_path):
    """Writes a.csv and b.csv, of four papers, which differ on the first."""

    def write(*without):
        write_study(tmp_path / "a.csv", 4)
        rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines()))
        columns = [column for column in rows[0] if column not in ("Reviewer", *without)]
        for name, readability, year in (("a.csv", "Low", 2001), ("b.csv", "Good", 2002)):
            rows[0] |= {"Paper Readability": readability, "Year": year, "DOI": "10.5555/first"}
            with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, columns, extrasaction="ignore")
                writer.writeheader()
                writer.writerows(rows)

    return write


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize("without", ["", "Title", "DOI"])
def test_agreement_is_the_same_by_either_route(run, tables, without, merged):
    tables(without)
    run("import a.sqlite a.csv --reviewer A")
    run(f"import {'b' if merged else 'a'}.sqlite b.csv --reviewer B")
    if merged:
        assert run("merge a.sqlite b.sqlite")["linked"] == (4 if without == "DOI" else 0)
    found = run("agreement a.sqlite")["Paper Readability"]
    assert (found["n"], found["percent"]) == (4, 75)
    assert [len(paper["annotations"]) for paper in run("list a.sqlite")] == [2] * 4


def test_unnamed_rows_are_not_paired_just_where_they_agree(run, tables):
    tables("Title", "DOI")
    run("import lab.sqlite a.csv --reviewer A")
    account = run("import lab.sqlite b.csv --reviewer B")
    assert account["added"] == 4 and "no Title or DOI" in account["remarks"][0]
    assert run("agreement lab.sqlite") == {}


def test_unnamed_rows_are_known_in_the_same_table_and_in_one_s_own_next_edition(run, tables):
    tables("Title", "DOI")
    run("import lab.sqlite a.csv --reviewer A")
    assert run("import lab.sqlite a.csv --reviewer B")["merged"] == 4
    assert run("import lab.sqlite b.csv --reviewer A")["merged"] == 3


def test_a_merge_leaves_references_that_only_share_a_title(run, tmp_path):
    for name, year in (("a", 2015), ("b", 2017)):
        (tmp_path / "x.bib").write_text(f"@article{{x, title = {{Deep nets}}, year = {year}}}")
        run(f"import {name}.sqlite x.bib")
    merged = run("merge a.sqlite b.sqlite")
    assert (merged["linked"], merged["similar_titles"], len(run("list a.sqlite"))) == (0, 1, 2)


def test_a_merge_respects_unlinking_and_points_out_namesakes(run, tables, tmp_path):
    tables("DOI")
    for name in "ab":
        run(f"import {name}.sqlite {name}.csv --reviewer A")
    assert run("merge a.sqlite b.sqlite")["namesakes"] == ["A (2)"]
    with closing(opening.load(tmp_path / "a.sqlite")) as workspace:
        unlink_paper(workspace, paper=next(workspace.dossiers()).id)
        sync.sync(workspace)
    (tmp_path / "c.csv").write_text("Title\nAnother")
    run("import b.sqlite c.csv")
    assert run("merge a.sqlite b.sqlite")["linked"] == 0
    assert len(run("list a.sqlite")) == 6
