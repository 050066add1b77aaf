"""Study tables as labs keep them."""

import json
import os

import pytest


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "t.csv").write_text(text, "utf-8")
        return tmp_path / "t.csv"

    return write


@pytest.mark.parametrize("command", ["predict", "study"])
def test_a_misspelt_heading_is_not_taken_for_a_blank(cli, table, command):
    said = cli(command, table("Readibility,Reproduced,Time to Implement\nLow,Yes,3")).stderr
    assert 't.csv: the column "Readibility" may be "Paper Readability"' in said


def test_other_columns_change_no_forecast(cli, table):
    def predict(text):
        return json.loads(cli("predict", table(text), "--json").stdout)

    (plain,) = predict("Paper Readability\nLow")
    head = "Authors,Number of Citations,Normalized Conceptualization Figures,Paper Readability"
    assert predict(f'{head}\n\n"Lee, B.",12,0.5,Low') == [plain]
    assert predict("Authors,Paper Readability\n3,Low")[0]["shap"] != plain["shap"]


def test_rows_with_a_blank_for_a_title_are_not_one_paper(cli, table, tmp_path):
    cli("import", tmp_path / "lab.sqlite", table("Title,Paper Readability\nNA,Low\nNA,Good"))
    papers = json.loads(cli("list", tmp_path / "lab.sqlite", "--json").stdout)
    assert [p["annotations"][0]["answers"]["readability"] for p in papers] == ["Low", "Good"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_half_read(cli, tmp_path):
    os.mkfifo(tmp_path / "t.csv")
    assert "is a pipe" in cli("predict", tmp_path / "t.csv").stderr
