import zipfile

import pytest

TEXT = "Café rules\n\nThe fee is €5 a day, and it’s due on Monday. Dogs are welcome.\n"


def word_file(path, body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)


def runs(*texts):
    return "".join(f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>' for text in texts)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(run, tmp_path, encoding):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    (tmp_path / "b.txt").write_text(TEXT, encoding, newline="\r\n")
    assert run("diff", "a.txt", "b.txt").out.startswith("0 changed, 0 added, 0 removed, 0 reworded")


def test_word_with_tracked_changes_and_a_table(run, tmp_path):
    (tmp_path / "a.md").write_text("The fee is 5 euros.\n\n| Plan | Price |\n|-|-|\n| Pro | 9 |\n")
    tracked = f"<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>{runs('7')}</w:ins>"
    rows = "".join(
        "<w:tr>" + "".join(f"<w:tc><w:p>{runs(cell)}</w:p></w:tc>" for cell in row) + "</w:tr>"
        for row in [("Plan", "Price"), ("Pro", "9")]
    )
    body = f"<w:p>{runs('The f', 'ee is ')}{tracked}{runs(' euros.')}</w:p><w:tbl>{rows}</w:tbl>"
    word_file(tmp_path / "b.docx", body)
    shown = run("diff", "a.md", "b.docx").out
    assert shown.startswith("1 changed (1 with a conflict), 0 added, 0 removed, 0 reworded, 4 same")
    assert "The fee is {+7+} euros." in shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"---\n***\n", "no words"),
        (bytes(range(256)) * 9, "binary"),
        (b"%PDF-1.7\n", "damaged PDF"),
        (b"{\\rtf1 Hello}", "Rich Text"),
        (b"PK\x03\x04cut short", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_document_gets_one_line(run, tmp_path, content, cause):
    (tmp_path / "bad").write_bytes(content)
    [line] = run("diff", "lease-2024.txt", "bad", "--html", "out.html", code=2).err.splitlines()
    assert "bad" in line and cause in line
    assert not (tmp_path / "out.html").exists()
