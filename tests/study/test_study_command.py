import csv
import json

import pandas as pd
import pytest

from reprodesk.workspace import sync
from reprodesk.workspace.actions import attempts, effort, papers

MAPPED = (
    "--time",
    "Minutes",
    "--outcome",
    "Outcome",
    "--success",
    "Success",
    "--failure",
    "Failure",
)
HEADER = "Time to Implement,Reproduced,Paper Readability,Has Appendix,Number of Authors\n"


def run(cli, *args):
    done = cli("study", *args, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def written(tmp_path, rows, header=HEADER):
    (tmp_path / "table.csv").write_text(header + "\n".join(rows) + "\n", "utf-8")
    return tmp_path / "table.csv"


def test_raffs_table_3_and_every_file(cli, shared, study_file, tmp_path):
    found = run(cli, study_file, "--out", tmp_path / "out")
    printed = pd.read_csv(shared / "data/study/published_table3.csv", index_col="term")
    ours = pd.DataFrame(found["cox"]).T
    assert set(ours.index) == set(printed.index)
    assert (ours.coef - printed.coef).abs().max() < 0.011
    assert (ours.se - printed.se).abs().max() < 0.06

    results = found["results"]
    beside = {row[0]: row[5:] for row in results["cox"]["rows"]}
    assert beside == {term: [row.coef, row.se, row.exp_coef] for term, row in printed.iterrows()}
    features = {row[0]: row for row in results["features"]["rows"]}
    assert features["Tables per page"][1] == pytest.approx(0.010, abs=5e-4)
    assert features["Appendix"][5] == pytest.approx(0.07, abs=0.005)
    assert (features["Public data"][1] > 0.5, features["Public data"][2]) == (True, "<0.005")
    year = next(
        row for row in results["proportional-hazards"]["rows"] if row[0] == "Year Attempted"
    )
    assert [year[1], year[3]] == pytest.approx([5.78, 8.76], rel=0.05)
    assert [row[4] for row in results["concordance"]["rows"]] == [0.8, 0.73, None]
    assert results["beeswarm"]["rows"][0][0] == "Readability"

    assert len(results) == 14
    for key, result in results.items():
        with (tmp_path / f"out/{key}.csv").open(encoding="utf-8-sig") as file:
            assert len(list(csv.reader(file))) == len(result["rows"]) + 1
        if key not in ("cohort", "features", "proportional-hazards"):
            for kind, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")):
                assert (tmp_path / f"out/{key}.{kind}").read_bytes().startswith(start)


def test_hardwickes_checks(cli, shared):
    found = run(cli, shared / "data/effort/hardwicke2021.csv", *MAPPED)
    assert found["unit"] == "minutes"
    expected = {"median": 660, "final": 0.6, "median_if_nobody_gave_up": 480}
    assert found["incidence"] == pytest.approx(expected)
    reading = found["results"]["incidence"]["reading"]
    assert "480 minutes is what would hold if nobody gave up" in reading


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["5,No,Low,Yes,2", "9,In progress,Good,No,3"], "No attempt has succeeded"),
        (["5,Yes,Low,Yes,2"], "One attempt"),
        (["5,Yes,Low,Yes,2", "0,Yes,Ok,Yes,2", ",No,Ok,,"], "8 more to go"),
        ([",Yes,Low,Yes,2", ",No,Ok,Yes,2"], "10 more to go"),
        ([f"{day},Yes,Low,Yes,2" for day in range(12)], "every attempt has the same answer"),
    ],
)
def test_too_little_is_explained(cli, tmp_path, rows, words):
    found = run(cli, written(tmp_path, rows))
    assert found["cox"] == {}
    assert words in found["results"]["models"]["reading"]


def test_a_constant_column_and_a_separating_level(cli, tmp_path):
    rows = [f"{n * 7 % 31},Yes,{('Good', 'Ok')[n % 2]},Yes,{n % 5 + 1}" for n in range(30)]
    found = run(cli, written(tmp_path, rows + [f"{n},No,Low,Yes,{n % 5 + 1}" for n in range(15)]))
    reading, cox = found["results"]["cox"]["reading"], found["cox"]
    assert "same answer: Appendix" in reading
    assert "Perfect separation leaves no finite estimate for Readability: Low" in reading
    assert cox["Paper Readability=Low"] == {"coef": None, "se": None, "p": None}
    assert abs(cox["Paper Readability=Good"]["coef"]) < 0.5
    assert cox["Paper Readability=Good"]["p"] > 0.05


@pytest.mark.parametrize("days", [lambda n: n, lambda n: 0], ids=["spread", "all tied"])
def test_complete_separation(cli, tmp_path, days):
    rows = [f"{days(n)},Yes,,Yes," for n in range(15)] + ["40,No,,No,"] * 15
    found = run(cli, written(tmp_path, rows))
    assert found["cox"] == {"Has Appendix": {"coef": None, "se": None, "p": None}}
    assert "Perfect separation" in found["results"]["cox"]["reading"]


def test_a_success_after_seeing_the_code_is_not_independent(cli, tmp_path):
    header = "Time to Implement,Reproduced,Saw Authors Code\n"
    found = run(cli, written(tmp_path, ["3,Yes,No", "4,Yes,Yes", "5,No,No", "6,Yes,"], header))
    assert found["incidence"]["final"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("rows", "options", "words"),
    [
        (["5,Success"], (), "name its columns with --time and --outcome"),
        (["5,Success", "6,Sucess"], MAPPED, "line 3, column \"Outcome\": 'Sucess' is not"),
        (["5,Success", "-6,Failure"], MAPPED, 'line 3, column "Minutes": -6 is negative'),
        (["5,Success"], ("--time", "Effort"), "Give the unit of “Effort”"),
        (["5,"], MAPPED, "no row has an outcome"),
        (["5,Success"], (*MAPPED, "--by", "colour"), "'colour' is not one of"),
        (["5,Success"] * 10_001, MAPPED, "at most 10,000 attempts"),
    ],
)
def test_bad_input_gets_one_line(cli, tmp_path, rows, options, words):
    done = cli("study", written(tmp_path, rows, "Minutes,Outcome\n"), *options)
    assert done.exit_code != 0
    assert words in done.stderr
    assert done.stderr.count("\n") == 1


def test_the_output_never_replaces_the_table(cli, tmp_path):
    table = written(tmp_path, ["5,Yes,,,"]).rename(tmp_path / "cohort.csv")
    assert "would be overwritten" in cli("study", table, "--out", tmp_path).stderr
    assert table.read_text("utf-8").startswith(HEADER)


def test_a_workspace_in_hours(cli, workspace):
    for hours, state in ((2, "reproduced"), (5, "not_confirmed")):
        paper = papers.add_paper(workspace, title=f"Paper {hours}").id
        attempt = attempts.start_attempt(workspace, paper=paper, kind="rerun")
        effort.enter_time(workspace, paper=paper, line=f"{hours}h debugging today")
        attempts.change_attempt(workspace, attempt=attempt, state=state)
    sync.sync(workspace)
    found = run(cli, workspace.path, "--kind", "rerun", "--unit", "hours")
    assert (found["unit"], found["incidence"]["median"]) == ("hands-on hours", 2)
