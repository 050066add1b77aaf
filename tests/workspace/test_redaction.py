import pytest

from reprodesk.exchange.importing.run import import_all
from reprodesk.exchange.report.writing import write_report
from reprodesk.workspace import copies
from reprodesk.workspace.actions import people, ratings
from reprodesk.workspace.redaction import Redactor

REDACTOR = Redactor(["Will Quux", "Reviewer B (2)", "r2d2", "深田"], [], "#")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Will will ask QUUX, or will quux", "# will ask #, or #"),
        ("Mail wq@example.org from /home/wq/runs", "Mail # from #/runs"),
        ("The reviewer is reviewer b, or r2d2", "The reviewer is #, or #"),
        ("これは深田さん", "これは#さん"),
    ],
)
def test_prose(text, left):
    assert REDACTOR.prose(text) == left


def test_a_label_has_names_in_any_case_but_not_inside_words():
    assert REDACTOR.label("for_quux2-willow") == "for_#2-willow"


def test_neither_a_copy_nor_a_report_names_us_by_a_file_or_an_address(workspace, tmp_path):
    people.set_name(workspace, name="Reviewer Quux")
    table = tmp_path / "quux (1).csv"
    table.write_text("Paper ID,Paper Readability\nA7,Low")
    paper = import_all(workspace, [table]).lines[0].paper
    ratings.note_answer(workspace, paper=paper, question="pages", note="Ask quux@example.org")
    copies.write_anonymous(workspace, tmp_path / "copy.sqlite")
    write_report(workspace, tmp_path / "report.md", anonymous=True)
    for name in ("copy.sqlite", "report.md"):
        content = (tmp_path / name).read_bytes().lower()
        assert b"paper a7" in content and b"quux" not in content
