import pickle
import zipfile
from datetime import UTC, date, datetime, time

import numpy as np
import pytest
import xlsxwriter

from reprodesk.common.errors import Cancelled, InputError
from reprodesk.exchange.tables import source
from reprodesk.exchange.tables.options import Ambiguous
from reprodesk.exchange.tables.reading import parse_table, read_table


def cells(table):
    return {column: table.text(column) for column in table.columns}


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in rows.items():
                sheet.write_row(place, row)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "Name,Pages,Score\nA,1,0.5\nB,2,1.5\n",
        "Name;Pages;Score\r\nA;1;0,5\r\nB;2;1,5\r\n",
        "Name\tPages\tScore\rA\t1\t0,5\rB\t2\t1,5",
        "Name|Pages|Score\nA|1|0.5\nB|2|1.5\n",
        "Name  Pages Score\nA     1     0.5\nB     2     1.5\n",
        "sep=:\nName:Pages:Score\nA:1:0.5\nB:2:1.5\n",
        "Our ratings, 2024\n\nName,Pages,Score\nA,1,0.5\n\nB,2,1.5\n",
        "Our ratings;;\nExported:;today;\n;;\nName;Pages;Score\nA;1;0,5\nB;2;1,5\n;;\n",
        ",Name,,Pages,Score,\n,A,,1,0.5,\n,B,,2,1.5,\n",
        " Name , Pages , Score \n A , 1 , 0.5 \n B , 2 , 1.5 \n",
        '"Name" , "Pages" , "Score"\n"A" , "1" , "0.5"\n"B" , "2" , "1.5"\n',
        "Name,Pages,Score\nA,1,0.5\nNAME,Pages,Score\nB,2,1.5\n",
        "Name,Pages,Score\nA,1,0.5,\nB,2,1.5\n",
        "Name,Pages,Score\nA,1,0.5\nB,2,1.5\nTotal,3,2\n",
        "# made by a script\nName,Pages,Score\nA,1,0.5\n# a remark\nB,2,1.5\n",
        'Name,Pages,Score\nA,="1",0.5\nB,="2",1.5\n',
    ],
)
def test_every_way_of_saving_gives_the_same_table(text):
    assert parse_table(text).frame().to_dict("list") == {
        "Name": ["A", "B"],
        "Pages": [1, 2],
        "Score": [0.5, 1.5],
    }


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(e, "Réseaux très profonds") for e in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        *[("cp1252", name) for name in ("Schölkopf", "José’s “nets” – again", "François")],
        ("utf-8", "±±± ∑∑ α→β"),
    ],
)
def test_encodings(tmp_path, encoding, name):
    path = tmp_path / "t.csv"
    path.write_bytes(f"Name;Pages\n{name};1\n".encode(encoding))
    assert cells(read_table(path)) == {"Name": [name], "Pages": ["1"]}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Søren"),
        ("cp1252", "Peña à São Paulo"),
        ("cp1250", "Odtwarzalność wyników uczenia głębokiego w badaniach nad językiem"),
        ("cp1251", "Воспроизводимость результатов глубокого обучения"),
        ("cp932", "深層学習の再現性について"),
        ("mac_roman", "Hélène Müller"),
    ],
)
def test_one_row_in_a_legacy_code_page(tmp_path, encoding, name):
    path = tmp_path / "t.csv"
    path.write_bytes(("Name;Pages\n" + "Some paper;2\n" * 50 + f"{name};1\n").encode(encoding))
    assert read_table(path).text("Name")[-1] == name


def test_the_only_accent_may_come_late(tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes(("Name,Pages\n" + "Some paper,1\n" * 20_000 + "Müller,2\n").encode("cp1252"))
    assert read_table(path).text("name")[-1] == "Müller"


def test_lines_count_titles_gaps_and_breaks_within_cells():
    table = parse_table('Ratings\n\na,b\n"x\ny",1\n\nz,2\n')
    assert list(table.lines) == list(table.frame().index) == [4, 7]
    assert table.frame().index.name == "line"


def test_expected_headings_settle_what_shape_cannot():
    text = "Lab,North\nTitle,Year\nA,2020\n"
    assert parse_table(text, expect=["title", "year"]).columns == ["Title", "Year"]
    titles = parse_table("Title\nFast, cheap\nSlow, dear\n", expect=["title"])
    assert cells(titles) == {"Title": ["Fast, cheap", "Slow, dear"]}


def test_a_row_with_only_a_title_is_data_but_a_remark_among_numbers_is_not():
    assert len(parse_table("Title,Year\nA,2020\nOnly a title\nB,2021\n")) == 3
    table = parse_table("Id,Title\n1,A\nnot yet rated\n2,B\n")
    assert (table.text("id"), [note.line for note in table.notes]) == (["1", "2"], [3])


def test_a_row_of_units_is_no_paper():
    table = parse_table("Title,Pages,Time\n,-,(days)\nA,9,30\n")
    assert (table.text("Title"), [note.line for note in table.notes]) == (["A"], [2])


def test_total_is_a_value_when_it_recurs():
    assert len(parse_table("Scale,Score\nTotal,1\nPart,2\nTotal,3\n")) == 3


@pytest.mark.parametrize(
    ("row", "reason"),
    [("x, y,1,2", "4 cells"), ("x, y,1,", "4 cells"), ('"x,1,2', "quotation mark")],
)
def test_a_bad_row_is_refused_or_listed(row, reason):
    text = f'a,b,c\np,1,\n{row}\nq,3,4\n"r",5,6\n'
    with pytest.raises(InputError, match=f"t.csv, line 3: .*{reason}"):
        parse_table(text, "t.csv")
    table = parse_table(text, keep_going=True)
    assert table.text("a") == ["p", "q", "r"]
    assert [bad.line for bad in table.bad_rows] == [3]


def test_quotes_may_be_part_of_the_text():
    assert parse_table('a\tb\n"Big" data\t1\n5" disks\t2\n').text("a") == ['"Big" data', '5" disks']


def test_headings():
    table = parse_table("Num_Tables,R,R+\n1,2,3\n")
    assert table.find("absent", "num tables") == "Num_Tables"
    assert (table.find("r"), table.find("absent")) == ("R", None)
    with pytest.raises(InputError, match=r'no column "Year"; it has "Num_Tables"'):
        table.require("Year")
    with pytest.raises(InputError, match='two columns are headed "a"'):
        parse_table("a,a\n1,2\n")
    with pytest.raises(InputError, match="rename one"):
        parse_table("Year,year\n1,2\n").find("YEAR")
    assert parse_table("a,a\n1,2\n", keep_going=True).columns == ["a", "a (column 2)"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n1.234,a\n0.125,b", [1.234, 0.125]),
        ("x,y\n1.234,a", [1.234]),
        ("x;y\n1.234;a\n2,5;b", [1234, 2.5]),
        ("x;y\n1.234;0,5", [1234]),
        ("x;y\n1,234;0,5", [1.234]),
        ('x,y\n"1,234",0.5', [1234]),
        ("x;y\n1.234,5;a\n1\u202f000;b\n−2;c\n1,5E-3;d", [1234.5, 1000, -2, 0.0015]),
        ("x\n1,5\n2,25\n3", [1.5, 2.25, 3]),
        ("x,y\nN/A,a\n,b\n95.5%,c", [np.nan, np.nan, 95.5]),
    ],
)
def test_numbers(text, expected):
    np.testing.assert_array_equal(parse_table(text).numbers("x"), expected)


@pytest.mark.parametrize("text", ["x;y\n1.234;a", 'x,y\n"1,234",a', 'x,y\n1.234,"1,2"'])
def test_an_ambiguous_number_is_asked_about(text):
    with pytest.raises(Ambiguous, match=r'line 2.*"1[.,]234".*--decimal') as raised:
        parse_table(text).numbers("x")
    assert pickle.loads(pickle.dumps(raised.value)).about == "decimal"
    assert {parse_table(text, decimal=mark).numbers("x")[0] for mark in ".,"} == {1.234, 1234}


@pytest.mark.parametrize("cell", ["about 3", "inf", "1e999", "1_000", "1.2.3", "50%"])
def test_text_among_numbers_is_named_by_line(cell):
    table = parse_table(f"x,y\n1,a\n{cell},b\n")
    with pytest.raises(InputError, match=f'line 3, column "x": "{cell}"'):
        table.numbers("X")
    assert table.frame()["x"].tolist() == ["1", cell]


def test_frame_unifies_spellings():
    table = parse_table("x,y\nmale,1\nMale,2\nMale ,3\nNA,4\nNew  York,5\nnew york,6\n")
    assert table.frame(["x"])["x"].tolist() == [*["Male"] * 3, None, *["New  York"] * 2]


@pytest.mark.parametrize(
    "cell",
    [
        *["2024-03-14", "2024/3/14", "14/03/2024", "3/14/24", "14.03.2024", "20240314", "45365"],
        *["14 March 2024", "Mar 14th, 2024", "Thu, 14-Mar-24", "14. März 2024", "2024-03-14T09:30"],
    ],
)
def test_dates(cell):
    assert parse_table(f"x\ty\n{cell}\ta\n\tb\n").dates("x") == [date(2024, 3, 14), None]


def test_day_order_comes_from_the_table_or_the_user():
    assert parse_table("x,y\n01/02/2024,13/02/2024\n").dates("x") == [date(2024, 2, 1)]
    with pytest.raises(Ambiguous, match="1 February or 2 January; choose with") as raised:
        parse_table("x,y\n01/02/2024,a\n").dates("x")
    assert raised.value.about == "day_first"
    assert parse_table("x,y\n01/02/2024,a\n", day_first=False).dates("x") == [date(2024, 1, 2)]
    with pytest.raises(InputError, match="is not a date"):
        parse_table("x,y\n31/02/2024,a\n").dates("x")


def test_times():
    table = parse_table("x,y\n12:05 AM,2024-03-14T10:30:00+01:00\n1:05:09 pm,\n00:00,\n")
    assert table.times("x") == [time(0, 5), time(13, 5, 9), time(0)]
    assert table.datetimes("y")[0] == datetime(2024, 3, 14, 9, 30, tzinfo=UTC)


def test_a_workbook_keeps_its_types_whatever_its_extension(tmp_path):
    path = workbook(
        tmp_path / "t.csv",
        About={"A1": ["Read me"]},
        Data={
            "B3": ["Our ratings"],
            "B5": ["Score", "Day", "Code"],
            "B6": [1.234, date(2024, 1, 2), "007"],
            "B8": ["2,5", None, 12],
        },
    )
    table = read_table(path, decimal=",")
    assert list(table.lines) == [6, 8]
    assert table.numbers("score").tolist() == [1.234, 2.5]
    assert table.dates("day") == [date(2024, 1, 2), None]
    assert table.text("code") == ["007", "12"]


def test_the_sheet_with_the_expected_headings_is_read(tmp_path):
    path = workbook(
        tmp_path / "t.xlsx",
        First={"A1": ["a", "b"], "A2": [1, 2]},
        Second={"A1": ["Title", "Year"], "A2": ["A", 2020]},
    )
    assert read_table(path).columns == ["a", "b"]
    assert read_table(path, expect=["title"]).columns == ["Title", "Year"]


def test_limits(tmp_path, monkeypatch):
    stray = workbook(tmp_path / "t.xlsx", Data={"A1": ["a"], "XFD1048576": ["stray"]})
    with pytest.raises(InputError, match="column XFD and row 1,048,576"):
        read_table(stray)
    monkeypatch.setattr(source, "MAX_ROWS", 3)
    assert len(parse_table("a,b\n" + "1,2\n" * 3)) == 3
    with pytest.raises(InputError, match="limit of 3 rows"):
        parse_table("a,b\n" + "1,2\n" * 4)
    monkeypatch.setattr(source, "MAX_BYTES", 1_000_000)
    with zipfile.ZipFile(stray, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB unpacked"):
        read_table(stray)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\n \n", "is empty"), (b"PK\x03\x04 cut short", "as a spreadsheet"), (None, "Cannot read")],
)
def test_unreadable_files(tmp_path, content, message):
    path = tmp_path / "t.xlsx"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_table(path)


def test_reading_can_be_cancelled(tmp_path):
    def cancel(done, total, what):
        raise Cancelled

    path = tmp_path / "t.csv"
    path.write_text("a,b\n1,2\n")
    with pytest.raises(Cancelled):
        read_table(path, progress=cancel)


def test_spellings_of_one_group_are_one_group():
    frame = parse_table("Site,n\nNorth,1\nNorth,2\nnorth.,3\nＮｏｒｔｈ,4\n").frame()
    assert set(frame["Site"]) == {"North"}


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_a_bare_column_reads_as_it_does_cell_by_cell(decimal):
    def read(column):
        text = "\n".join(["id;x", *(f"row{at};{cell}" for at, cell in enumerate(column))])
        try:
            return str(parse_table(text, decimal=decimal).floats("x")[:3])
        except InputError as error:
            return str(error)

    kinds = ["1", "-12", "1.5", "1.234", "0.234", "1.234.567", "1e3", "1e999", ".5", "5."]
    kinds += ["", "-", "1-2"]
    random = np.random.default_rng(0)
    for _ in range(400):
        column = random.choice(kinds, 3).tolist()
        assert read(column) == read([*column, "n/a"]), column  # a word keeps it from being bare
