"""Saves and outputs replace what stsframe wrote, and nothing else."""

import json
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

import stsframe
from stsframe import UserError
from stsframe.runtime.atomic import new_file
from stsframe.runtime.folders import Layout

TESTS = Path(__file__).parents[1]
MODEL = stsframe.load()
NOTES = Layout("a notebook", "notes.json", frozenset({"files"}), lambda _, found: found["files"])


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def hidden(folder):
    return list(Path(folder).rglob(".*"))


@pytest.fixture(params=["index", "model", "run"])
def save(request, experiment):
    """Saves one kind of folder. `manifest` and `released` belong to that kind."""
    save, manifest, released = {
        "index": (MODEL.index(["red kettle"]).save, "index.json", "link/saved/format1"),
        "model": (MODEL.save, "model.json", "core/saved/format1-fast"),
        "run": (lambda f: experiment(into=f), "record.json", "experiments/released_run"),
    }[request.param]

    def call(folder):
        save(folder)

    call.manifest, call.released = manifest, TESTS / released
    return call


@pytest.mark.parametrize("content", ['{"pages": 3, "files": ["state.json"]}', "[]", "<p>", None])
def test_a_strangers_folder_is_refused(save, tmp_path, content):
    (tmp_path / "site/model").mkdir(parents=True)
    for name in ("state.json", "model/weights.bin"):
        (tmp_path / "site" / name).write_text("mine")
    if content:
        (tmp_path / "site" / save.manifest).write_text(content)
    before = snapshot(tmp_path)
    with pytest.raises(UserError, match="choose a new or empty folder"):
        save(tmp_path / "site")
    assert snapshot(tmp_path) == before


def test_a_released_folder_is_saved_over_in_place(save, tmp_path, monkeypatch):
    folder = shutil.copytree(save.released, tmp_path / "old")
    (folder / "model").mkdir(exist_ok=True)
    (folder / "model/notes.txt").write_text("mine")
    private = [path for path in snapshot(folder) if path.name != "metrics.json"]
    for path in private:
        path.chmod(0o600)
    monkeypatch.chdir(folder)
    for _ in range(2):
        save(Path.cwd())
    assert Path(save.manifest).read_bytes() != (save.released / save.manifest).read_bytes()
    assert Path("model/notes.txt").read_text() == "mine"
    assert {stat.S_IMODE(path.stat().st_mode) for path in private} == {0o600}
    assert not hidden(tmp_path)


def test_a_run_removes_its_stale_files_and_spares_an_unlisted_one(experiment):
    folder = experiment("save_features=true", into="run")
    experiment(into="run")
    assert not (folder / "features.tsv").exists()
    (folder / "features.tsv").write_text("mine")
    before = snapshot(folder)
    with pytest.raises(UserError, match=r"would replace .*features\.tsv"):
        experiment("save_features=true", into="run")
    assert snapshot(folder) == before


def test_the_second_of_two_handles_is_refused(tmp_path):
    built = MODEL.index(["red kettle"])
    built.save(tmp_path / "shop")
    first, second = (stsframe.load_index(tmp_path / "shop") for _ in range(2))
    for text in ("blue teapot", "green mug"):
        first.add([text])
        first.save(tmp_path / "shop")
    second.add(["otters"])
    for late in (second, built):
        with pytest.raises(UserError, match="load it again"):
            late.save(tmp_path / "shop")
    second.save(tmp_path / "other")
    assert len(stsframe.load_index(tmp_path / "shop")) == 3
    MODEL.index(["built anew"]).save(tmp_path / "shop")


def write_notes(folder, text, names=("a", "deep/b")):
    with NOTES.saving(folder) as draft:
        (draft / "deep").mkdir()
        for name in names:
            (draft / name).write_text(text)
        (draft / "notes.json").write_text(json.dumps({"files": names, "text": text}))


def read_notes(folder):
    return NOTES.reading(folder, lambda: {(folder / name).read_text() for name in ("a", "deep/b")})


def test_readers_and_writers_at_once_see_whole_saves(tmp_path):
    write_notes(tmp_path, "start")

    def work(number):
        if number % 4 == 0:
            write_notes(tmp_path, str(number))
        return len(read_notes(tmp_path))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(80))) == {1}
    assert not hidden(tmp_path)


KILLED = """
import json, os, pathlib, sys
from stsframe.runtime.atomic import new_file
from stsframe.runtime.folders import Layout
steps = iter(range(int(sys.argv[2])))
sys.addaudithook(lambda event, _: event == "os.rename" and next(steps, -1) < 0 and os._exit(9))
folder = pathlib.Path(sys.argv[1])
with Layout("", "notes.json", frozenset(), lambda _, m: m["files"]).saving(folder) as draft:
    (draft / "deep").mkdir()
    for name in ("a", "deep/b"):
        (draft / name).write_text("new")
    (draft / "notes.json").write_text(json.dumps({"files": ["a", "deep/b"]}))
with new_file(folder / "out.txt") as draft:
    draft.write_text("new")
"""


@pytest.mark.parametrize("renames", range(5))
def test_a_killed_save_is_old_or_new_and_the_next_clears_up(tmp_path, renames):
    write_notes(tmp_path, "old")
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path, str(renames)]).returncode == 9
    assert hidden(tmp_path)
    assert read_notes(tmp_path) == {"new" if renames else "old"}
    write_notes(tmp_path, "again")
    with new_file(tmp_path / "out.txt") as draft:
        draft.write_text("again")
    assert not hidden(tmp_path)


def test_nothing_outside_the_folder_is_touched(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "b").write_text("mine")
    write_notes(folder := tmp_path / "notes", "old")
    listed = ["a", "deep/b", "../outside/b", str(outside / "b"), ""]
    (folder / "notes.json").write_text(json.dumps({"files": listed}))
    shutil.rmtree(folder / "deep")
    (folder / "deep").symlink_to(outside)
    with pytest.raises(UserError, match="would replace"):
        write_notes(folder, "new")
    write_notes(folder, "new", ["a"])
    assert (outside / "b").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("dedupe tickets.csv -o g.csv --list-conflicts {here}/g.csv", "two outputs"),
        ("dedupe tickets.csv -o link.csv", "also the input"),
        ("dedupe tickets.csv -o book.xlsx", "not just an earlier result"),
        ("dedupe tickets.csv -o orders.csv", "not just an earlier result"),
        ("dedupe tickets.csv -o lease-2024.txt", "not just an earlier result"),
        ("dedupe tickets.csv -o a.doc", "xlsx"),
        ("score pairs.csv -o .", "is a folder"),
        ("score a b -o answers.csv", "not just an earlier result"),
        ("match orders.csv catalogue.csv -o stock.csv", "not just an earlier result"),
        ("support claims.csv -o stock.csv", "not just an earlier result"),
        ("train answers.csv --target x -o m --held-out m/held.csv", "must be outside m"),
        ("explain a b --html orders.csv", "kind of file for a page"),
        ("explain a b --html index.html", "not just an earlier result"),
        ("diff lease-2024.txt lease-2025.txt --html index.html", "not just an earlier result"),
        ("compare . -o orders.csv", "not just an earlier result"),
        ("compare . --format text -o a.html --html ./a.html", "two outputs"),
        ("task=demo --html orders.csv", "kind of file for a page"),
    ],
)
def test_an_output_replaces_no_other_file(run, tmp_path, arguments, message):
    book = openpyxl.Workbook()
    book.active.append(["text", "conflict"])
    book.create_sheet("mine")
    book.save("book.xlsx")
    os.link("tickets.csv", "link.csv")
    Path("index.html").write_text("<!doctype html><p>My site")
    before = snapshot(tmp_path)
    assert message in run(*arguments.format(here=tmp_path).split(" "), code=2).err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("suffix", ["", ".csv", ".tsv", ".txt", ".jsonl", ".xlsx", ".parquet"])
def test_an_earlier_result_is_replaced_and_keeps_its_mode(run, suffix):
    out = Path(f"out{suffix}")
    out.touch(0o600)
    for command in ("score pairs.csv", "dedupe tickets.csv", "support claims.csv", "score a b"):
        before = out.read_bytes()
        run(*command.split(), "-o", out)
        assert out.read_bytes() != before
    assert stat.S_IMODE(out.stat().st_mode) == 0o600


@pytest.mark.parametrize("suffix", ["txt", "md", "tex", "csv"])
def test_an_earlier_comparison_or_page_is_replaced(run, suffix):
    released = TESTS / "experiments/released_run"
    run("explain", "a cat", "a dog", "--html", "page.html")
    for more in ([], ["--per-set"], []):
        run("compare", released, *more, "-o", f"table.{suffix}", "--html", "page.html")
    assert "task=demo" in Path("page.html").read_text()
