import datetime

import openpyxl
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stsframe import UserError
from stsframe.tables.input import open_table
from stsframe.tables.output import write_table
from stsframe.tables.table import Field, Style

FIELDS = [Field("text"), Field("score", float)]


def write(path, *batches, like=Style("csv"), guard=True):  # noqa: B008
    write_table(path, FIELDS, (batch for batch in batches), like, guard)
    return path


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "parquet"])
@given(texts=st.lists(st.text(st.sampled_from("ab é你😀,;\"'=\n\r\x1b<&")), min_size=1, max_size=4))
def test_texts_come_back_unchanged(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"round.{suffix}"
    with open_table(write(path, [[text, 0.5] for text in texts], guard=False)) as table:
        assert [row.cells[0] or "" for row in table.rows] == texts


def test_csv_is_written_for_excel_in_the_style_of_the_input(tmp_path):
    path = write(tmp_path / "a.csv", [["é 1.5", 0.25]], like=Style("csv", ";", ","))
    assert path.read_bytes() == "text;score\r\né 1.5;0,25\r\n".encode("utf-8-sig")


def test_plain_lines_are_one_a_row(tmp_path):
    assert write(tmp_path / "a.txt", [['a\n"b"', 1.0]]).read_text() == 'text\tscore\na "b"\t1.0\n'


def test_formulas_are_disarmed_and_counted(tmp_path, caplog):
    risky, safe = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1"], ["-5", "+1.5e3", "-4,5", "-", "a=b"]
    safe += ["+44 113 496 0142", "+1 (555) 010-4477", "+44 113 / +44 114", "--"]
    rows = [[text, -0.5] for text in risky + safe]
    with open_table(write(tmp_path / "a.csv", rows)) as table:
        assert [row.cells for row in table.rows] == [
            [text, "-0.5"] for text in [f"'{text}" for text in risky] + safe
        ]
    assert "5 cells" in caplog.text
    assert "'" not in write(tmp_path / "b.csv", rows, guard=False).read_text()


def test_xlsx_cells_keep_their_types(tmp_path):
    day = datetime.datetime(2024, 5, 1)
    values = ["=1+1", "007", "#N/A", "https://example.org", 7, day, 10**18 + 1]
    sheet = openpyxl.load_workbook(write(tmp_path / "a.xlsx", [[v, 0.5] for v in values])).active
    assert [cell.value for cell in sheet["A"][1:]] == [*values[:-1], str(values[-1])]
    assert "".join(cell.data_type for cell in sheet["A"][1:]) == "ssssnds"


def test_xlsx_never_cuts_a_text(tmp_path):
    with pytest.raises(UserError, match=r"row 2 .* 40,000 characters"):
        write(tmp_path / "a.xlsx", [["x" * 40_000, 0.5]])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("values", "kept"),
    [([None, 1, 2.5], [None, 1, 2.5]), ([1, "x", [2]], ["1", "x", "[2]"]), ([{}], ["{}"])],
)
def test_parquet_types_suit_the_last_batch_too(tmp_path, values, kept):
    path = write(tmp_path / "a.parquet", *([[value, None]] for value in values))
    assert pq.read_table(path).to_pydict() == {"text": kept, "score": [None] * len(kept)}
