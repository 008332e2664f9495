"""Cells that pass through a command come back as they were."""

import datetime
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from stsframe.tables.input import open_table
from stsframe.tables.output import write_table


def copy(source, name):
    with open_table(source) as table:
        rows = ([row.cells] for row in table.rows)
        write_table(source.with_name(name), table.fields, rows, table.style)
    return source.with_name(name)


def workbook(path, cells):
    book = openpyxl.Workbook()
    book.active.append([f"c{place}" for place in range(len(cells))])
    for place, (value, shown) in enumerate(cells, 1):
        book.active.cell(2, place, value).number_format = shown
    book.save(path)
    return path


def second_row(path):
    return [(cell.value, cell.number_format) for cell in openpyxl.load_workbook(path).active[2]]


def test_numbers_and_dates_show_as_they_did(tmp_path):
    cells = [(501, "00000"), (0.25, "0%"), (1234.5, '#,##0.00 "€"'), (7, "General")]
    cells += [(datetime.datetime(year, 5, 1), "dd/mm/yyyy") for year in (2024, 1899)]
    source = workbook(tmp_path / "in.xlsx", cells)
    assert second_row(copy(source, "out.xlsx")) == cells
    plain = ["00501", 0.25, 1234.5, 7, "2024-05-01", "1899-05-01"]
    assert list(json.loads(copy(source, "out.jsonl").read_text()).values()) == plain
    assert copy(source, "out.tsv").read_text().split()[6:] == list(map(str, plain))
    assert list(pq.read_table(copy(source, "out.parquet")).to_pylist()[0].values())[:4] == plain[:4]


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("Order_x005F_x0020_Date", "Order_x0020_Date"),
        ("ax005F_b", "ax005F_b"),
        ("ok _xD83D__xDE00_", "ok 😀"),
        ("one_x000D_two", "one\rtwo"),
    ],
)
def test_a_shared_string_is_unescaped_once(tmp_path, read, stored, text):
    """Excel keeps texts in one table for the workbook, which openpyxl does not write."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with (
        zipfile.ZipFile(workbook(tmp_path / "seed.xlsx", [(0, "General")])) as seed,
        zipfile.ZipFile(tmp_path / "in.xlsx", "w") as book,
    ):
        for name in seed.namelist():
            part = seed.read(name).decode().replace('<c r="A2" t="n">', '<c r="A2" t="s">')
            added = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/>'
            book.writestr(name, part.replace("<Override", f"{added}<Override", 1))
        book.writestr("xl/strings.xml", f'<sst xmlns="{main}"><si><t>{stored}</t></si></sst>')
    assert read(None, "in.xlsx", header=False).rows[1].cells == [text]


def test_a_date_before_excels_calendar_is_written_as_text(tmp_path):
    days = [datetime.date(1899, 12, 31), datetime.date(1850, 1, 2), datetime.date(1900, 1, 1)]
    pq.write_table(pa.table({str(day): [day] for day in days}), tmp_path / "in.parquet")
    found = [value for value, _ in second_row(copy(tmp_path / "in.parquet", "out.xlsx"))]
    assert found == ["1899-12-31", "1850-01-02", datetime.datetime(1900, 1, 1)]


@pytest.mark.parametrize("count", [1_000_000_123, 1_000_000_000])
def test_nanoseconds(tmp_path, count):
    moment = pa.timestamp("ns")
    kinds = [moment, pa.timestamp("ns", "UTC"), pa.time64("ns"), pa.duration("ns")]
    columns = {str(kind): pa.array([count, None], kind) for kind in kinds}
    columns["list"] = pa.array([[count], []], pa.list_(moment))
    columns["struct"] = pa.array([{"at": count}, None], pa.struct({"at": moment}))
    pq.write_table(pa.table(columns), source := tmp_path / "in.parquet")
    assert pq.read_table(copy(source, "out.parquet")) == pq.read_table(source)
    first = json.loads(copy(source, "out.jsonl").read_text().splitlines()[0])["timestamp[ns]"]
    assert first == "1970-01-01 00:00:01" + ".000000123" * (count % 1000 > 0)
    copy(source, "out.xlsx")


def test_dates_beyond_pythons_calendar_come_back(run):
    days = pa.array([0, 3_000_000, None], pa.date32())
    columns = {"text": ["red kettle", "blue mug", "otters"], "day": days}
    table = pa.table(columns | {"time": days.cast(pa.timestamp("ms"))})
    pq.write_table(table, "far.parquet")
    assert run("dedupe", "far.parquet", "--columns", "text").rows[1]["day"] == "10183-09-21"
    run("dedupe", "far.parquet", "--columns", "text", "-o", "out.parquet")
    assert pq.read_table("out.parquet").select(table.column_names).equals(table)
