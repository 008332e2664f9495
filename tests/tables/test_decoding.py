import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from stsframe import UserError
from stsframe.tables import decoding
from stsframe.tables.input import read_text

DAMAGED = (
    "text a,text b\nThe café is open,The café has opened\n".encode()
    + b"The caf\xc3 is shut,It is closed\n"
    + "A naïve plan,A simple plan\n".encode()
)


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\ufeff")))
@example("text\tscore\n;é你\t0.5\n")
@example("~{ab~} +AGE- \x1b$B\x07")
def test_utf_8_is_never_taken_for_something_else(text):
    assert "".join(decoding.lines("", io.BytesIO(text.encode()), None, "strict")) == text


@pytest.mark.parametrize(
    ("encoding", "a", "b"),
    [
        ("utf-16-le", "The cafe is shut", "The cafe is open"),
        ("utf-16-be", "Привет не работает", "Привет сломан"),
        ("utf-32", "red kettle 😀", "red teapot"),
        ("cp1252", "café", "€5"),
        ("cp1252", "Müller’s Straße", "José Muñoz"),
        ("cp1251", "Привет не работает", "Привет сломан"),
        ("cp1253", "Το δέμα ήρθε αργά", "Το δέμα άργησε"),
        ("cp932", "荷物が遅れて届きました", "配達が遅かったです"),
        ("gb18030", "包裹送到得很晚", "快递迟到了"),
        ("cp949", "소포가 늦게 도착했습니다", "배송이 늦었어요"),
    ],
)
def test_another_encoding_is_read_and_named(read, caplog, encoding, a, b):
    assert read(f"text_a;text_b\n{a};{b}\n".encode(encoding)).rows == [(2, [a, b])]
    [message] = caplog.messages
    assert "read as" in message and "--encoding names another" in message


@pytest.mark.parametrize("copies", [1, 40])
@pytest.mark.parametrize(
    "text",
    ["JOSÉ GARCÍA\nRENÉ MÜLLER", "Pommes à vendre", "Il pacco è rotto", "INFORMAÇÕES", "ÞÓRÐUR"],
)
def test_western_accents_survive(read, text, copies):
    table = read(("name\n" + f"{text}\n" * copies).encode("cp1252"), texts=1)
    assert [row.cells[0] for row in table.rows] == text.split("\n") * copies


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_into_a_long_file(read, encoding):
    text = "a,b\n" + "plain words,more words\n" * 20_000 + "très bien,naïve\n"
    table = read(text.encode(encoding))
    assert (len(table.rows), table.rows[-1].cells) == (20_001, ["très bien", "naïve"])


def test_an_encoding_that_is_named_is_taken_without_a_word(read, caplog):
    table = read("text_a,text_b\nżółw,Łódź\n".encode("cp1250"), encoding="cp1250")
    assert (table.rows, caplog.messages) == ([(2, ["żółw", "Łódź"])], [])
    with pytest.raises(UserError, match="unknown encoding 'base64'"):
        read(None, encoding="base64")


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("before", [0, 9000])
def test_damaged_utf_8_names_the_line_and_the_way_on(read, caplog, encoding, before):
    content = DAMAGED.replace(b"\n", b"\n" + "été,ça va\n".encode() * before, 1)
    with pytest.raises(UserError, match=f"line {3 + before} is not utf-8 .*-errors replace"):
        read(content, encoding=encoding)
    table = read(content, encoding=encoding, encoding_errors="replace")
    texts = [row.cells[0] for row in table.rows[-3:]]
    assert texts == ["The café is open", "The caf\ufffd is shut", "A naïve plan"]
    assert f"first in line {3 + before}" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_document_is_decoded_as_a_table_is(tmp_path, encoding):
    (path := tmp_path / "a.md").write_bytes("# Café\r\n\r\nIt’s open.\r".encode(encoding))
    assert read_text(path) == "# Café\n\nIt’s open.\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [(DAMAGED, "line 3"), (b"%PDF-1.7", "not plain text"), (bytes(99), "binary")],
)
def test_a_document_that_is_not_text(tmp_path, content, message):
    (path := tmp_path / "a.md").write_bytes(content)
    with pytest.raises(UserError, match=rf"a\.md: .*{message}"):
        read_text(path)
