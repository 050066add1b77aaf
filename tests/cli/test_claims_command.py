import json
import subprocess
import sys

import pytest

HEAD = "Dataset,Metric,Claimed,Reproduced\n"


@pytest.fixture
def run(cli, tmp_path):
    def run(text, *options):
        (tmp_path / "t.csv").write_text(text, "utf-8")
        result = cli("claims", tmp_path / "t.csv", "--json", *options)
        return json.loads(result.stdout)["claims"] if result.exit_code == 0 else result.stderr

    return run


def test_rmdl_and_unet(cli, shared):
    table = shared / "data/claims/rmdl_unetpp.csv"
    found = json.loads(cli("claims", table, "--json").stdout)
    gaps = {(c["dataset"], c["setting"] or c["metric"]): c["gap"] for c in found["claims"]}
    comparable = [gap for gap in gaps.values() if gap is not None]
    assert len(comparable) == 16 and min(comparable) > 0
    assert gaps["WOS-11967", "3 RDLs"] == 9.24
    assert gaps["Nuclei", "Dice"] == 15.92
    assert gaps["MNIST", "3 RDLs"] == 0.86
    assert [c["verdict"] for c in found["claims"] if c["gap"] is None] == [None, None]
    assert [paper["outcome"] for paper in found["papers"]] == ["reproduced", "partly_reproduced"]
    assert "10 of 13 attempted claims" in cli("claims", table).stdout


@pytest.mark.parametrize(
    "text",
    [
        "Metric,Claimed,SD,n,Seed 7,Seed 8,Reproduced\nF1,89.5,0.5,10,88.5,89.5,89",
        "Metric,Claimed,Seed,Ours\nF1,89.5 ± 0.5 (n = 10),7,88.5\nf1,,8,89.5",
        "Our results\n\nMETRIC;Published;Run 7;Run 8\nF1;89,5 +/- 0,5 (n=10);88,5%;89,5%",
    ],
)
def test_layouts_of_spread_and_seeds(run, text):
    (claim,) = run(text)
    assert (claim["claimed"], claim["spread"], claim["n"]) == (89.5, 0.5, 10)
    assert (claim["runs"], claim["gap"]) == ({"7": 88.5, "8": 89.5}, 0.5)


def test_each_row_has_its_own_unit_and_direction(run):
    claims = run(HEAD + "A,Accuracy,90%,88%\nA,Top-5 error,0.5,0.4\nA,Time saved,700x,300x")
    assert [claim["gap"] for claim in claims] == [2, -0.1, 400]
    assert {claim["verdict"] for claim in claims} == {"confirmed"}
    assert run(HEAD + "A,Accuracy,90,88", "--tolerance", "1pt")[0]["verdict"] == "not_confirmed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "A,Score,1,2", 'line 2: say in a column "Better" whether "Score"'),
        (HEAD + "A,F1,high,2", 'line 2, column "Claimed": "high" is not a number'),
        (HEAD + "A,F1,1,2 ± 1", "give each of our runs"),
        (HEAD + "A,F1,1e200,2", "line 2: a value is beyond"),
        (HEAD, "no claims"),
        ("Metric,Value\nF1,2", 'no column "Claimed"'),
        ("Metric,Claimed,Reproduced mean\nF1,2,1", 'no column "Reproduced"'),
        ("Metric,Claimed,Better\nF1,2,sideways", "is not higher or lower"),
        ("Metric,Claimed,Seed,Ours\nF1,2,1,3\nF1,2,1,4", "line 3: seed 1 has two values"),
        ("Metric,Claimed,Seed,Ours\nF1,2,1,3\nF1,5,2,4", "line 3: F1 is claimed as 5"),
    ],
)
def test_bad_tables_are_refused_in_one_line(run, text, message):
    said = run(text)
    assert message in said and "t.csv" in said and said.count("\n") == 1


def test_it_runs_without_numpy(tmp_path):
    (tmp_path / "t.csv").write_text(HEAD + "A,F1,90 ± 1 (n = 5),88", "utf-8")
    code = "import sys; sys.modules['numpy'] = None; from reprodesk.__main__ import main; main()"
    command = [sys.executable, "-c", code, "claims", tmp_path / "t.csv", "--json"]
    assert json.loads(subprocess.check_output(command))["claims"][0]["gap"] == 2


def test_out_keeps_text_as_text_and_spares_the_input(run, tmp_path):
    text = HEAD + "=1+1,F1,90,88"
    run(text, "--out", tmp_path / "out.csv")
    assert "'=1+1" in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert "being read" in run(text, "--out", tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8") == text
