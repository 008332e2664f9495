"""What is guessed of a file's layout, and that the user is told."""

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stsframe import UserError
from stsframe.tables.columns import source_and_claim, text_columns
from stsframe.tables.table import unique_names

COMPLAINTS = ["Late delivery", "Missing item", "The parcel came late", "Wrong name", "text"]


def texts(table):
    return [cell for row in table.rows for cell in row.cells]


@pytest.mark.parametrize("name", ["Complaint", "Reklamation", "Customer complaint", "投诉"])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("gap", [[], [""]])
def test_one_column_keeps_every_row(read, tmp_path, caplog, name, suffix, gap):
    lines = [name, *gap, *COMPLAINTS]
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append([line])
    book.save(tmp_path / "a.xlsx")
    table = read(None if suffix == "xlsx" else "\n".join(lines), f"a.{suffix}", texts=1)
    assert (table.names, texts(table)) == ([name], COMPLAINTS)
    assert f"'{name}', is read as the header; --no-header" in caplog.text


@pytest.mark.parametrize("mark", ["; ", ";", " | ", "|", ", ", ",", "\t"])
@pytest.mark.parametrize("name", ["Complaint", "Customer complaint", "text"])
def test_a_header_of_one_column_keeps_texts_whole(read, caplog, mark, name):
    lines = [f"Late{mark}the box was open", f"Cold{mark}no cutlery", f"Very rude{mark}twice"]
    table = read("\n".join([name, *lines]), texts=1)
    assert (table.names, texts(table)) == ([name], lines)
    assert "--separator" in caplog.text


def test_one_column_may_be_quoted_or_not(read):
    table = read('Complaint\n"Late, again"\nCold, too\n"Go" he said\n"two\nlines"\n', texts=1)
    assert texts(table) == ["Late, again", "Cold, too", '"Go" he said', "two\nlines"]


@pytest.mark.parametrize(
    ("content", "separator", "rows"),
    [
        ("x#y\na, b#c\n", "#", [["x", "y"], ["a, b", "c"]]),
        ("x\ty;z\na\tb;c\n", ";", [["x\ty", "z"], ["a\tb", "c"]]),
        ("x\ty;z\na\tb;c\n", "tab", [["x", "y;z"], ["a", "b;c"]]),
        ("x,y\na,b\n", "none", [["x,y"], ["a,b"]]),
        ("Product\nKettle|white\n", "|", [["Product", None], ["Kettle", "white"]]),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_the_separator_can_be_named(read, content, separator, rows, name):
    table = read(content, name, separator=separator, header=False, texts=1)
    assert [row.cells for row in table.rows] == rows


def test_a_separator_is_one_character(read):
    with pytest.raises(UserError, match="one character, tab or none"):
        read("a,b\n", separator=";;")


@pytest.mark.parametrize(
    "lines",
    [
        ["Damaged item, please refund", "Late delivery", "It came late, again"],
        ["Damaged item, refund", "Wrong name, sorry", "Late, again"],
        ["Name", "Title", "Question"],
    ],
)
def test_lines_are_never_split_for_their_words(read, lines):
    assert texts(read("\n".join(lines), "a.txt", texts=1)) == lines


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("names", [["id", "question"], ["Nummer", "Frage"]])
@pytest.mark.parametrize("mark", ",;\t")
def test_a_table_in_a_file_of_lines(read, count, names, mark):
    rows = [names, ["1", "who is there"], ["2", "it is me"]]
    table = read("\n".join(map(mark.join, rows)), "a.txt", texts=count)
    assert [table.names, *(row.cells for row in table.rows)] == rows


def test_sentences_in_the_first_row_are_data(read):
    assert len(read("Missing item,An item is missing from it\nLate,It came late\n").rows) == 2


def test_only_a_header_that_is_beyond_doubt_goes_unmentioned(read, caplog):
    read("id,text_a,text_b\n1,x y,z w\n")
    read("uno,dos\nx y,z w\n", names=["uno", "dos"])
    read("uno,dos\nx y,z w\n", header=True)
    read("a,b\nx y,z w\n")
    read("Question,Answer\nx y,z w\n")
    read("Produkt,Preis,Menge\nTee,3,1\nBrot,2,5\n")
    assert caplog.messages == []
    for doubtful in ("Plan A,Plan B\nx y,z w\n", "apple,pear,none\nfig,kiwi,1\nplum,lime,2\n"):
        caplog.clear()
        read(doubtful)
        assert "--no-header" in caplog.text


@pytest.mark.parametrize(
    ("header", "places"),
    [
        ("answer,context", [1, 0]),
        ("Generated summary,article,article_id", [1, 0]),
        ("question,response,retrieved_contexts,reference", [2, 1]),
        ("claim,Quelle", [1, 0]),
        ("source,claim,evidence", [0, 1]),
        ("a,b", None),
        ("context,answer,response", None),
    ],
)
def test_the_source_and_the_claim_go_by_their_names(read, header, places):
    table = read(f"{header}\n" + ",".join(["some words here"] * len(header.split(","))))
    if places:
        assert source_and_claim(table) == places
    else:
        with pytest.raises(UserError, match="--columns SOURCE,CLAIM"):
            source_and_claim(table)


CELLS = st.sampled_from(["", "texts", "Missing item", "a b c d", "7", "x; y", "Q 1", "Q 2", "名"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.lists(CELLS, max_size=3), min_size=1, max_size=7),
    name=st.sampled_from(["a.csv", "a.txt"]),
    count=st.sampled_from([1, 2]),
)
def test_no_row_goes_without_a_message_whose_option_brings_it_back(read, caplog, rows, name, count):
    content = "".join(",".join(row) + "\n" for row in rows)
    filled = {number for number, row in enumerate(rows, 1) if any(row)}
    caplog.clear()
    try:
        kept = {row.number for row in read(content, name, texts=count).rows}
    except UserError:
        return
    if filled - kept:
        assert "--no-header" in caplog.text
        assert filled <= {row.number for row in read(None, name, texts=count, header=False).rows}


@pytest.mark.parametrize(
    "content",
    [
        "author,expected,given,note\nAnn Lee,Paris,Paris,looks fine\nBob Ray,Rome,Milan,not sure\n",
        "author,note,expected,given\nAnn Lee,looks fine,Paris,Paris\nBob Ray,not sure,Rome,Milan\n",
        "asked,expected,given\nWhat is the capital,Paris,It is Paris\nAnd the river,Seine,the Po\n",
    ],
)
def test_columns_that_could_be_others_are_asked_for(read, content):
    with pytest.raises(UserError, match=r"has the columns a.*expected, given.*--columns"):
        text_columns(read(content), 2)


@pytest.mark.parametrize(
    ("content", "places"),
    [
        ("Quelle,Satz 2,Satz 1\ndas Netz,so ist es,es ist so\n", [2, 1]),
        ("qid1,qid2,question1,question2,by\n1,2,who is it,who is he,Ann Lee\n", [2, 3]),
        ("premise,hypothesis,label\nit rains hard,we get wet,entailment\n", [0, 1]),
        ("key,old,new,url\nT-1,Kettle,Teapot,https://example.org/a\n", [1, 2]),
    ],
)
def test_columns_that_are_plain_are_picked_in_any_language(read, content, places):
    assert text_columns(read(content), 2) == places


def test_many_columns_of_one_name(read):
    table = read(",".join(["x"] * 30_000) + "\n" + ",".join(["a b"] * 30_000) + "\n")
    assert unique_names(["x_3", *table.names])[1:4] == ["x", "x_2", "x_4"]
    with pytest.raises(UserError, match="and 29,970 more"):
        text_columns(table, 2)
