"""Kinds of input on which similarity tools commonly fail."""

import dataclasses
import math
from pathlib import Path

import openpyxl
import pytest

import stsframe
from stsframe.components.registry import registry

HEADER = ["text_a", "text_b"]


@pytest.mark.parametrize(("a", "b"), [("???", "!!!"), ("...", "--"), ("(*)", "#")])
def test_texts_that_clean_up_would_empty_are_no_match(model, a, b):
    assert model.score(a, b) < 0.5


def test_stop_words_alone(model):
    assert 0 <= model.score("ok", "of the") < 0.4
    assert model.score("of the", "of the") == model.score("to be or not", "to be or not") == 1


def test_a_blank_cell_keeps_its_row(run, sheet):
    done = run("score", sheet([HEADER, ["a cat", ""], ["a cat", "a cat"], [" ", "a dog"]]))
    assert [row["score"] for row in done.rows] == ["", "1.0", ""]
    assert "2 rows have a blank text (the first is row 2)" in done.err


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_cells_that_look_missing_or_numeric_are_text(run, sheet, suffix):
    cells = ["NA", "null", "None", "007", "nan", "1e5", "TRUE"]
    run("score", sheet([HEADER, *zip(cells, cells, strict=True)]), "-o", f"out.{suffix}")
    again = run("score", f"out.{suffix}", "-o", "again.csv")
    assert "blank" not in again.err
    lines = Path("again.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [line.split(",")[:2] + line.split(",")[-3:] for line in lines] == [
        [cell, cell, "1.0", "", "1.0"] for cell in cells
    ]


def test_unrelated_texts_are_near_zero(model):
    a = ["Quarterly tax is due", "The server rebooted twice", "Add a pinch of salt"]
    b = ["Otters hold hands", "She loves old poetry", "Parliament votes tomorrow"]
    assert all(0 <= score < 0.2 for score in model.score(a, b))


def test_the_endings_of_long_texts_count(model, demo):
    shared = " ".join(" ".join(demo.texts_a).split()[:600])
    assert len(shared.split()) == 600
    approved = f"{shared} claim approved"
    found = model.predict([approved] * 2, [f"{shared} claim refused", f"{approved}."])
    assert found.scores[0] < found.scores[1]
    assert "refused" in str(model.explain(approved, f"{shared} claim refused"))


def test_a_score_depends_on_its_pair_alone(model):
    others = [f"red thing number {n}" for n in range(500)]
    alone = model.score("red kettle", "red teapot")
    among = model.score([*others, "red kettle"], [*reversed(others), "red teapot"])[-1]
    assert among == pytest.approx(alone, abs=1e-9)
    assert model.score("red teapot", "red kettle") == alone


def test_odd_characters_in_arguments_and_file_names(run, sheet):
    text = "Café #4, isn't it?"
    assert run("score", text, text).rows == [
        {"text_a": text, "text_b": text, "score": "1.0", "conflict": "", "same": "1.0"}
    ]
    name = sheet([HEADER, [text, text]], "données (v2).csv")
    assert run("score", name).rows[0]["score"] == "1.0"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("今天天气很好，我们去公园散步", "这家公司的股票价格下跌了"),
        ("الطقس جميل اليوم في المدينة", "انخفض سعر السهم أمس"),
        ("😀🎉🎂", "🚗🔧🛞"),
    ],
)
def test_other_scripts(model, a, b):
    assert model.score(a, a) == 1
    assert math.isfinite(model.score(a, b))
    assert model.score(a, b) < 0.4


@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_a_one_line_file_matches_its_copy(run, suffix):
    for name in ("one", "copy"):
        Path(f"{name}.{suffix}").write_text("red kettle\n")
    [row] = run("match", f"one.{suffix}", f"copy.{suffix}").rows
    assert (row["left_row"], row["right_row"], row["score"]) == ("1", "1", "1.0")


def test_a_text_matches_itself_before_one_with_another_number(model):
    right = ["Take 8 pills daily", "Take 2 pills daily"]
    first, second = model.match(["Take 2 pills daily"], right, top=2, threshold=0)
    assert (first.right_index, first.score, first.conflict) == (1, 1, "")
    assert (second.right_index, second.conflict) == (0, "number")


def test_a_model_whose_plugin_is_gone(run, plugin, demo):
    @dataclasses.dataclass
    class Equal:
        def __call__(self, a, b):
            return float(a == b)

    plugin("acme", word_sims={"equal": Equal})
    trained = stsframe.Model.from_run("demo/demo", ["word_sim=equal"])
    trained.fit(demo.texts_a, demo.texts_b, demo.scores).save("mine")
    run("score", "a", "b", "--model", "mine")
    module = registry().plugins[-1].module
    registry().unregister(module)
    try:
        assert "the plugin 'acme'" in run("score", "a", "b", "--model", "mine", code=2).err
    finally:
        registry().register(module, "acme")


def test_nothing_is_made_in_the_working_folder(run):
    before = sorted(Path().rglob("*"))
    run("score", "./pairs.csv")
    run("explain", "a cat", "a dog")
    run("match", "orders.csv", "catalogue.csv")
    run("dedupe", "tickets.csv")
    assert sorted(Path().rglob("*")) == before


def test_a_formula_stays_text(run, sheet):
    name = sheet([HEADER, ["=1+1", "-5"], ["@SUM(A1)", "+cmd"]])
    done = run("score", name)
    assert [[row[key] for key in HEADER] for row in done.rows] == [
        ["'=1+1", "-5"],
        ["'@SUM(A1)", "'+cmd"],
    ]
    assert "3 cells" in done.err
    assert run("score", name, "--keep-formulas").rows[0]["text_a"] == "=1+1"
    run("score", name, "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_markup_stays_text(model, browser):
    text = "<script>document.title = 'ran'</script> <img src=x> </title></svg><b>bold</b>"
    page = browser.new_page()
    page.set_content(model.explain(text, f"not {text}").to_html())
    assert page.locator("script, img").count() == 0
    assert page.locator("bdi").first.text_content() == text
