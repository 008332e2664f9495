import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import stsframe
from stsframe.cli.commands import score as command
from stsframe.text.columns import MAX_CHARACTERS

READERS = {
    "csv": lambda path: pd.read_csv(path),
    "tsv": lambda path: pd.read_csv(path, sep="\t"),
    "xlsx": pd.read_excel,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "parquet": pd.read_parquet,
}


def test_every_row_and_column_is_kept_in_order(run, model, monkeypatch):
    monkeypatch.setattr(command, "_BATCH", 7)
    given = pd.read_csv("answers.csv", dtype=str)
    found = pd.DataFrame(run("score", "answers.csv").rows)
    assert list(found) == [*given, "score", "conflict", "same"]
    assert found[list(given)].to_dict() == given.to_dict()
    expected = model.predict(given.model_answer, given.student_answer)
    assert list(found.score.astype(float)) == pytest.approx(expected.scores, abs=1e-4)
    assert list(found.same.astype(float)) == pytest.approx(expected.same, abs=1e-4)
    assert list(found.conflict) == expected.conflicts
    assert "negation" in expected.conflicts


@pytest.mark.parametrize("source", READERS)
@pytest.mark.parametrize("result", READERS)
def test_any_format_to_any_other(run, model, source, result):
    given = pd.read_csv("pairs.csv")
    given.to_csv("in.csv", index=False)
    given.to_csv("in.tsv", index=False, sep="\t")
    given.to_excel("in.xlsx", index=False)
    given.to_json("in.jsonl", orient="records", lines=True)
    given.to_parquet("in.parquet")
    run("score", f"in.{source}", "-o", f"out.{result}")
    found = READERS[result](f"out.{result}")
    assert list(found.text_a) == list(given.text_a)
    assert list(found.id.astype(int)) == list(given.id)
    np.testing.assert_allclose(found.score, model.score(given.text_a, given.text_b), atol=1e-4)


def test_a_continental_file_comes_back_in_its_style(run):
    text = "Noten\r\n\r\n Text A ;TEXT B;Note\r\nthe café;a café;4,5\r\n;;\r\n"
    Path("in.csv").write_bytes(text.encode("cp1252"))
    run("score", "in.csv", "-o", "out.csv")
    score = run("score", "the café", "a café").rows[0]["score"].replace(".", ",")
    same = run("score", "the café", "a café").rows[0]["same"].replace(".", ",")
    expected = (
        f" Text A ;TEXT B;Note;score;conflict;same\r\nthe café;a café;4,5;{score};;{same}\r\n"
    )
    assert Path("out.csv").read_bytes() == expected.encode("utf-8-sig")


def test_a_score_column_is_never_overwritten(run, sheet):
    done = run("score", sheet([["a", "b", "Score"], ["a cat", "a cat", "3"]]))
    assert (done.rows[0]["Score"], done.rows[0]["score_2"]) == ("3", "1.0")
    assert "the new one is 'score_2'" in done.err


def test_unclear_columns_are_listed(run, sheet):
    name = sheet([["one", "two", "three"], ["a red cat", "a red cat", "the blue sea"]])
    assert "one, two, three; name the two" in run("score", name, code=2).err
    assert run("score", name, "--columns", "One, 2").rows[0]["score"] == "1.0"


def test_standard_input_streams():
    """Rows come out while the input is still open."""
    process = subprocess.Popen(
        [sys.executable, "-m", "stsframe", "score"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    watchdog = threading.Timer(300, process.kill)
    watchdog.daemon = True
    watchdog.start()
    with process:
        process.stdin.write(b"a cat\ta cat\n" * 6000)
        process.stdin.flush()
        head = [process.stdout.readline() for _ in range(2)]
        process.stdin.close()
        rest = process.stdout.readlines()
    watchdog.cancel()
    assert head == [b"text_a\ttext_b\tscore\tconflict\tsame\n", b"a cat\ta cat\t1.0\t\t1.0\n"]
    assert (len(rest), process.returncode) == (5999, 0)


def test_a_paper_run_gives_its_scale_and_label(run, paper):
    rows = run("score", "pairs.csv", "--model", paper).rows
    assert all(1 <= float(row["score"]) <= 5 for row in rows[:4])
    assert float(rows[0]["score"]) > float(rows[3]["score"])
    assert {row["label"] for row in rows[:4]} <= set(stsframe.load(paper).classes)
    assert (rows[4]["score"], rows[4]["label"]) == ("", "")


def test_python_takes_lists_arrays_and_columns(model):
    a, b = ["a red cat", "tax is due", None], ["a cat", "an otter", "x"]
    expected = model.score(a, b)
    assert expected[0] > expected[1]
    assert np.isnan(expected[2])
    for make in (tuple, np.array, pa.array, lambda v: pd.Series(v, [9, 3, 5], "string")):
        np.testing.assert_array_equal(model.score(make(a), make(b)), expected)
    with pytest.raises(stsframe.UserError, match="3 texts cannot be paired with 1"):
        model.score(a, b[:1])
    with pytest.raises(stsframe.UserError, match="one column"):
        model.score(pd.DataFrame({"a": a}), b)


def test_an_article_is_scored_and_a_longer_text_is_refused(run, sheet, demo):
    sides = demo.texts_a, demo.texts_b, demo.texts_a[:100], demo.texts_a[100:]
    a, b, *unrelated = (" ".join(texts * 80)[:MAX_CHARACTERS] for texts in sides)
    alike, apart = run("score", sheet([["a", "b"], [a, b], unrelated])).rows
    assert 0 < float(alike["score"]) < 1
    assert 0 < float(apart["score"]) < 0.8
    done = run("score", sheet([["a", "b"], ["x", "y"], [a + "!", b]]), code=2)
    assert "row 3 has a text of 250,001 characters, and the limit is 250,000" in done.err
    assert not done.out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
        (b"text_a,text_b,grade\nx,y,1\nx,y,2,3\n", "row 3 has 4 cells"),
    ],
)
@pytest.mark.parametrize(
    "arguments",
    [["score"], ["dedupe"], ["match", "lines.txt"], ["train", "--target", "grade"]],
    ids=lambda arguments: arguments[0],
)
def test_a_bad_file_is_one_line_and_writes_nothing(run, arguments, content, message):
    Path("lines.txt").write_text("a cat\n")
    if content is not None:
        Path("bad.csv").write_bytes(content)
    [line] = run(*arguments, "bad.csv", "-o", "out", code=2).err.splitlines()
    assert line.startswith("stsframe: bad.csv: ")
    assert message in line
    assert not Path("out").exists()


def test_a_model_of_a_newer_format(run, model):
    model.save("newer")
    header = Path("newer/model.json")
    header.write_text(json.dumps(json.loads(header.read_text()) | {"format": 99}))
    assert "upgrade stsframe" in run("score", "a", "b", "--model", "newer", code=2).err
