"""`same`: the chance that two texts say or name the same thing."""

import csv
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsframe
from stsframe.scoring.shared_text import KEPT, without_shared

ROOT = Path(__file__).parents[2]
PREAMBLE = "You are the assistant of a garden centre. Answer briefly, and never give prices. " * 8


@pytest.fixture(scope="module")
def default():
    return stsframe.load()


@pytest.fixture(scope="module")
def twins():
    with (ROOT / "benchmarks/twins/held_out.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [[row[column] for row in rows] for column in ("text", "same", "different")]


def test_near_twins_are_told_from_the_same_thing(default, twins):
    texts, same, different = twins
    assert (default.same(texts, different) >= 0.5).mean() <= 0.08
    assert (default.same(texts, same) >= 0.5).mean() >= 0.62


def test_words_that_no_lexicon_has(default):
    text = "Zorvatinib 40 mg tablets"
    typo, other = default.same([text] * 2, ["Zorvatnib 40mg tablets", "Zelmarinib 40 mg tablets"])
    assert typo > 0.5 > other


def test_it_depends_on_the_pair_alone(default, twins):
    texts, same, different = twins
    a, b = texts * 2, same + different
    whole = default.same(a, b)
    assert whole.tolist() == default.same(b, a).tolist() == default.predict(a, b).same.tolist()
    assert whole[::9].tolist() == list(map(default.same, a[::9], b[::9]))


WORDS = st.sampled_from(
    [
        "to",
        "from",
        "the",
        ",",
        ".",
        "of",
        "not",
        "XJ-200",
        "XJ200",
        "2",
        "two",
        "log",
        "in",
        "login",
        "cat",
        "dog",
        "UN",
    ]
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(WORDS, max_size=7).map(" ".join), min_size=12, max_size=12))
def test_no_pair_reads_its_neighbours_words(default, texts):
    a, b = texts[:6], texts[6:]
    np.testing.assert_array_equal(default.same(a, b), list(map(default.same, a, b)))


@pytest.mark.parametrize("form", [PREAMBLE + "{}", "{} " + PREAMBLE, PREAMBLE + "{} " + PREAMBLE])
def test_shared_sentences_change_nothing(default, form):
    a = ["Water the roses.", "Water the roses.", "When do you open?"]
    b = ["Prune the roses.", "Water teh roses.", "Is the soil free of peat?"]
    long = default.same([form.format(text) for text in a], [form.format(text) for text in b])
    assert long == pytest.approx(default.same(a, b), abs=0.02)
    assert (long > 0.5).tolist() == [False, True, False]


def test_one_word_decides_in_a_long_sentence(default):
    shared = " ".join(f"item{n}" for n in range(600))
    assert default.same(f"{shared} claim approved", f"{shared} claim refused") < 0.5
    assert default.same(PREAMBLE, PREAMBLE + "Offer a voucher to whoever complains.") < 0.5


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("ab .\n。", max_size=3 * KEPT), min_size=4, max_size=4), st.integers(0, 9))
def test_setting_shared_text_aside_keeps_the_difference(parts, times):
    start, end = parts[0] * times, parts[1] * times
    a, b = without_shared(f"{start}x{parts[2]}x{end}", f"{start}y{parts[3]}y{end}")
    assert f"x{parts[2]}x" in a and f"y{parts[3]}y" in b
    assert len(a) <= len(parts[2]) + 2 + 2 * KEPT


def test_blank_identical_and_odd_texts(default):
    same = default.same(
        ["", None, "of the", "???", "你好", "a"], ["x", "x", "of the", "!!!", "🙂", "."]
    )
    assert np.isnan(same[:2]).all() and same[2] == 1 and np.isfinite(same[2:]).all()
    assert same[4] < 0.5
    assert default.same([], []).shape == (0,)


def test_explain_names_the_difference(default):
    why = default.explain(PREAMBLE + "Plum jam, 300 g", PREAMBLE + "quince jam 300g")
    assert why.same < 0.5 and why.difference == "one text has “Plum” and the other “quince”"
    assert why.difference in str(why) and why.difference in why.to_html()
    assert default.explain("Plum jam, 300 g", "plum jam 300g").difference is None


def test_it_is_saved_and_copied_with_its_model(default, twins, tmp_path):
    default.save(tmp_path / "copy")
    for copy in stsframe.load(tmp_path / "copy"), pickle.loads(pickle.dumps(default)):
        assert copy._scorer.sameness is not None
        assert copy.same(*twins[:2]).tolist() == default.same(*twins[:2]).tolist()


def test_a_released_model_borrows_the_defaults(default, twins):
    old = stsframe.load(ROOT / "tests/core/saved/format1-fast")
    assert old.same(*twins[:2]).tolist() == default.same(*twins[:2]).tolist()


def test_a_released_model_of_yes_and_no_keeps_its_threshold(twins):
    old = stsframe.load(ROOT / "tests/core/saved/format1-yes-no")
    found = old.predict(twins[0] * 2, twins[1] + twins[0][::-1])
    assert ((found.same >= 0.5) == (found.scores >= old.threshold)).all()
    assert 0 < (found.same >= 0.5).mean() < 1


def test_a_model_of_another_language_borrows_it_in_that_language():
    model = stsframe.Model.from_run("fast", ["language=spanish"])
    model.fit(["el gato", "un perro", "la casa"], ["un gato", "el coche", "la casa"], [4, 0, 5])
    a = ["El pedido fue enviado ayer", "Yogur de fresa 500 g", "El pedido fue enviado"]
    b = ["el pedido fue envaido ayer.", "Yogur de melocotón 500 g", "El pedido no fue enviado"]
    assert (model.same(a, b) > 0.5).tolist() == [True, False, False]
