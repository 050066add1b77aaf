import json

import pytest

CLEAN = "Title,Paper Readability,Pages,Num References\nA,Low,10,30\nB,Excellent,,\nC,,,\n"


def predict(cli, tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.csv").write_text(text, encoding)
    return cli("predict", tmp_path / "t.csv", "--json")


def test_the_json_adds_up(cli, tmp_path):
    low, excellent, blank = rows = json.loads(predict(cli, tmp_path, CLEAN).stdout)
    for row in rows:
        assert row["base"] + sum(row["shap"].values()) == pytest.approx(row["risk"])
        assert list(row["chance_by"]) == ["30", "90", "365", "1460"]
    assert low["median_days"] is None
    assert excellent["median_days"] < blank["median_days"]
    assert set(blank["shap"].values()) == {0}


def test_a_file_as_people_save_it_gives_the_same_result(cli, tmp_path):
    messy = "Our ratings\r\n\r\ntitle;READABILITY ;pages;references\r\nA; low;10,0;30\r\n;;;\r\n"
    messy += "B;EXCELLENT;n/a;\r\nC;;;\r\n"
    assert predict(cli, tmp_path, messy, "utf-16").stdout == predict(cli, tmp_path, CLEAN).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            CLEAN.replace("Excellent", "Superb"),
            "t.csv: line 3, column 'Paper Readability': 'Superb'",
        ),
        (CLEAN.replace("10", "ten"), "t.csv: line 2, column 'Pages'"),
        ("a,b\n1,2\n", "t.csv has no column of the rubric"),
    ],
)
def test_bad_input_is_one_line(cli, tmp_path, text, words):
    result = predict(cli, tmp_path, text)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr
