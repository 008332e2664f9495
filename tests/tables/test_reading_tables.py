import csv
import datetime
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

from stsframe import UserError
from stsframe.tables import targets
from stsframe.tables.cells import plain
from stsframe.tables.columns import split_names, text_columns

HEADER = ["id", "asked", "replied", "grade"]
ROWS = [
    ["007", "The café is open, they say", "It’s open; come in", "4.5"],
    ["8", 'He said "no"', "NA", "0.5"],
    ["9", "two\nlines here", "€5 a head", "3"],
]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def cells(table):
    return [list(map(plain, row.cells)) for row in table.rows]


SAVED = {
    "clean": as_csv(),
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "bom": as_csv().encode("utf-8-sig"),
    "utf-16": as_csv(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "windows-1252": as_csv().encode("cp1252"),
    "crlf": as_csv(lineterminator="\r\n"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "title": "Grades, spring\n\n" + as_csv(),
    "padded title": "Grades,,,\n,,,\n" + as_csv(),
    "details": "Exported,today\nBy,me\n\n" + as_csv(),
    "empty rows": as_csv([HEADER, [], ROWS[0], [""] * 4, *ROWS[1:], [" "]]),
    "sep line": "sep=;\n" + as_csv(delimiter=";"),
    "trailing separator": as_csv([[*row, ""] for row in (HEADER, *ROWS)]),
}


@pytest.mark.parametrize("how", SAVED)
def test_files_as_people_save_them(read, how):
    table = read(SAVED[how])
    assert (table.names, cells(table)) == (HEADER, ROWS)
    assert text_columns(table, 2) == [1, 2]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    table = read("Title\n\n" + as_csv([HEADER, ROWS[2], [], ROWS[0]]))
    assert [row.number for row in table.rows] == [4, 6]


@pytest.mark.parametrize(
    ("content", "decimal"),
    [("a;b;n\nx;y;4,5\n", ","), ("a;b;n\nx;y;4.5\n", "."), ("a;b\nx;y\n", ","),
     ('a,b,n\nx,y,"4,5"\n', ","), ('a,b,n\nx,y,"1,500"\n', ".")],
)  # fmt: skip
def test_the_decimal_mark(read, content, decimal):
    assert read(content).style.decimal == decimal


def test_tsv_without_quoting_keeps_its_quotes(read):
    rows = [['"Go" he said', "x"], ['"never closed', "y"], ["plain", 'ends"'], ['"last', "z"]]
    assert cells(read("a\tb\n" + "".join("\t".join(row) + "\n" for row in rows), "a.tsv")) == rows


@pytest.mark.parametrize(
    "lines",
    [["red kettle"], ["Well, no", "Yes, please", "Oh, fine"], ['"Quoted" start', "a\tb", "c"],
     ["apple", "pear"], ["Smith, J", "Date, A"]],
)  # fmt: skip
def test_plain_lines_are_whole_texts(read, lines):
    table = read("\n".join(lines), "list.txt", texts=1)
    assert (table.names, cells(table)) == (["text"], [[line] for line in lines])


@pytest.mark.parametrize(
    ("content", "options", "names"),
    [
        ("red kettle,red teapot\nblue pan,blue pot\n", {}, ["text_a", "text_b"]),
        ("1,red kettle,red teapot\n2,a pan,a pot\n", {}, ["column_1", "column_2", "column_3"]),
        ("red kettle\n", {}, ["text"]),
        ("Frage,Antwort\nwer da,ich bin es\n", {}, ["Frage", "Antwort"]),
        ("Model answer,Student answer\nit is,is it\n", {}, ["Model answer", "Student answer"]),
        ("mi uno,mi dos\nx y,z w\n", {"names": ["Mi Uno", "mi dos"]}, ["mi uno", "mi dos"]),
        ("mi uno,mi dos\nx y,z w\n", {"header": True}, ["mi uno", "mi dos"]),
        ("cat,dog\ncow,hen\n", {"header": False}, ["text_a", "text_b"]),
        (
            "First part,Second part\n" + "it is far too hot,so we all went home\n" * 3,
            {},
            ["First part", "Second part"],
        ),
        (
            "Our words,,Marks\nmi uno,mi dos,Nota\nx y,z w,1\nx y,z w,2\n",
            {},
            ["mi uno", "mi dos", "Nota"],
        ),
        (",a,b\n0,x y,z w\n", {}, ["", "a", "b"]),
        ("Open tickets for May\n\ntext\nit broke\nit works\n", {}, ["text"]),
    ],
)
def test_a_header_is_told_from_data(read, content, options, names):
    table = read(content, **options)
    assert table.names == names
    assert table.rows[-1].number == content.count("\n")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (None, "a.csv", "no such file"),
        ("", "a.csv", "is empty"),
        ("\n,,\n", "a.csv", "is empty"),
        ("text_a,text_b\n", "a.csv", "a header and no rows"),
        (random.Random(1).randbytes(3000), "a.csv", "binary"),
        (bytes(500), "a.csv", "binary"),
        ("a,b\nx,y\nx,y,z\n", "a.csv", "row 3 has 3 cells"),
        ("a,b\nx,y,z\nx,y,z\n", "a.csv", "row 2 has 3 cells"),
        ("a,b\nx,y\nx\nx,y\n", "a.csv", "row 3 has 1 cell"),
        ("a,b\n" + "x,y\n" * 900 + "x,y,z\n", "a.csv", "row 902 has 3 cells"),
        ('a,b\nx,y\n"x,y\nz,w\n', "a.csv", "row 3 has a quote"),
        ('{"a": 1}\n{"a": \n', "a.jsonl", "row 2 is not JSON"),
        ("[1]\n", "a.jsonl", "row 1 is not an object"),
        ("a,b\n", "a.xlsx", "not an xlsx"),
        ("PAR1 and no more", "a.parquet", "cannot be read as Parquet"),
    ],
)
def test_bad_files_name_the_cause_and_the_row(read, content, name, message):
    with pytest.raises(UserError, match=f"{name}: .*{message}"):
        read(content, name)


def test_json_lines_keep_keys_that_come_late(read):
    lines = [{"a": "x"}] * 2000 + [{"a": "y", "tags": [1]}]
    table = read("".join(json.dumps(line) + "\n" for line in lines), "a.jsonl")
    assert (table.names, table.rows[-1].cells) == (["a", "tags"], ["y", [1]])


def test_a_workbook_with_a_cover_and_a_title(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Pairs")
    day = datetime.datetime(2024, 5, 1)
    for row in [["Report"], [], ["a", "b", "when"], ["007", "#N/A", day], [], [7]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    table = read(None, "a.xlsx")
    assert cells(table) == [["007", "#N/A", day], [7, None, None]]
    assert [row.number for row in table.rows] == [4, 6]
    assert cells(read(None, "a.xlsx", sheet="1")) == [["Read me"]]
    with pytest.raises(UserError, match=r"unknown sheet 'Pears'.*Pairs"):
        read(None, "a.xlsx", sheet="Pears")


def test_a_formula_that_was_never_worked_out_is_its_text_and_a_day_has_no_time(read, tmp_path):
    book, day = openpyxl.Workbook(), datetime.date(2024, 5, 1)
    for row in [["a", "b"], ["x", day], ["=1+1", "y"], ["z", None]]:
        book.active.append(row)
    book.active["B4"].number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert cells(read(None, "a.xlsx")) == [["x", day], ["=1+1", "y"], ["z", None]]


def test_parquet(read, tmp_path):
    pd.DataFrame(ROWS, columns=HEADER).to_parquet(tmp_path / "a.parquet")
    assert read(None, "a.parquet").rows == list(enumerate(ROWS, 2))


@pytest.mark.parametrize("extra", ["", ",note"])
def test_the_first_text_is_known_by_its_name(read, extra):
    assert text_columns(read(f"text_b,text_a{extra}\nthe b,the a{extra}\n"), 2) == [1, 0]


def test_columns_are_named_loosely_and_never_guessed_wildly(read):
    table = read('Title ,"Body, full",My_Note\nthe a,the b,the c\n')
    assert text_columns(table, 2, split_names("my note, TITLE")) == [2, 0]
    assert text_columns(table, 2, split_names('"body, full",3')) == [1, 2]
    with pytest.raises(UserError, match=r"Title, Body, full, My_Note; .* --columns Title,2"):
        text_columns(table, 2)
    with pytest.raises(UserError, match="did you mean 'Title'"):
        text_columns(table, 1, ["Titel"])


@pytest.mark.parametrize(
    "when", ["3 March 2025", "Mon, Mar 3rd 9:05 PM", "2025-03-03T09:05Z", "EUR 5"]
)
def test_dates_and_sums_are_not_texts(read, when):
    assert text_columns(read(f'when,what\n"{when}",it may break in 2 days\n'), 1) == [1]


@pytest.mark.parametrize(
    "content", ["id,text\nT-1,it broke\n", "what,stars\n" + "it broke,2\n" * 3]
)
def test_a_text_is_not_scored_against_its_id_or_mark(read, content):
    with pytest.raises(UserError, match="name the two columns of texts"):
        text_columns(read(content), 2)


@pytest.mark.parametrize(
    ("values", "kind", "scores", "labels"),
    [
        (["1", "2,5", 4], "scores", [1, 2.5, 4], None),
        (["Yes", "no ", "YES"], "yes-no", [1, 0, 1], ["Yes", "no", "Yes"]),
        ([1.0, 0, "1"], "yes-no", [1, 0, 1], ["1.0", "0", "1.0"]),
        (["not duplicate", "duplicate"], "yes-no", [0, 1], ["not duplicate", "duplicate"]),
        (["-1", "0", "1"], "scores", [-1, 0, 1], None),
        (["Bug", "bug", "ask", "ask"], "classes", None, ["Bug", "Bug", "ask", "ask"]),
    ],
)
def test_targets(values, kind, scores, labels):
    assert targets.parse(values, range(9), None) == targets.Target(kind, scores, labels)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["3", "3"], "'3' in every row"),
        (["1", "2", "n/a", "4"], "row 4 has the target 'n/a'"),
        (["1", "2", "inf", "4"], "row 4 has the target 'inf'"),
        (["1,500", "2,5", "3,5"], "row 2 .* not a number such as 3.5"),
        (["yes", "no"] * 20 + ["yse"], "row 42 .* neither yes nor no"),
        (["a b", "c d", "e f"], "3 different values"),
        (["x", "y"] * 4 + ["z"], "row 10 .* no other row"),
    ],
)
def test_unusable_targets(values, message):
    with pytest.raises(UserError, match=message):
        targets.parse(values, range(2, 99))
