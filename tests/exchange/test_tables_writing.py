import zipfile

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reprodesk.common.errors import InputError
from reprodesk.exchange.tables.reading import read_table
from reprodesk.exchange.tables.writing import write_csv, write_xlsx

PIECES = [*"=+-@'\",;|\t\n\r %αΩ😀a1", "SUM(A1)", "007", "<r>", "</r>", "_x000D_", "sep=", '="x"']
awkward = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(str.strip)
WRITERS = [write_csv, lambda path, columns, rows: write_xlsx(path, {"Papers": (columns, rows)})]


@pytest.mark.parametrize("write", WRITERS, ids=["csv", "xlsx"])
@given(texts=st.lists(st.tuples(awkward, awkward), min_size=1, max_size=8))
@example(texts=[("'=1", "''=1"), ("'a", "-"), ("<r>&\r</r>", '="x"'), ("a\r\nb", "_x000D_")])
def test_text_comes_back_as_written(tmp_path_factory, write, texts):
    path = tmp_path_factory.getbasetemp() / "round-trip"
    write(path, ["=Title", "Note", "Number"], [(*row, n) for n, row in enumerate(texts)])
    table = read_table(path)
    assert table.columns == ["=Title", "Note", "Number"]
    assert list(zip(table.text("=Title"), table.text("Note"), strict=True)) == texts


@pytest.mark.parametrize("write", WRITERS, ids=["csv", "xlsx"])
def test_numbers_and_blanks_come_back(tmp_path, write):
    values = [1.234, -5, np.float64(0.25), np.int64(3), None, float("nan")]
    write(tmp_path / "t", ["Name", "Value"], [("a", value) for value in values])
    expected = [1.234, -5, 0.25, 3, np.nan, np.nan]
    np.testing.assert_array_equal(read_table(tmp_path / "t").numbers("Value"), expected)


def test_excel_is_given_nothing_to_run(tmp_path):
    rows = [["=1+1", " @cmd", "-2+3", -2]]
    write_csv(tmp_path / "t.csv", list("abcd"), rows)
    lines = (tmp_path / "t.csv").read_text(encoding="utf-8").splitlines()
    assert lines == ['\ufeff"a","b","c","d"', '"\'=1+1","\'@cmd","\'-2+3",-2']
    write_xlsx(tmp_path / "t.xlsx", {"a/b": (list("abcd"), rows), "A:B": (["a"], [])})
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in sheet
    assert b"<f>" not in sheet


def test_text_too_long_for_excel_is_refused_and_the_old_file_kept(tmp_path):
    path = tmp_path / "t.xlsx"
    path.write_text("old")
    with pytest.raises(InputError, match=r"row 2.*32,767"):
        write_xlsx(path, {"Papers": (["a"], [["x" * 40_000]])})
    assert path.read_text() == "old"
