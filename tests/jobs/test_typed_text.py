"""The default model on text as people type it, and the floor under `fast`."""

import csv
import itertools
from pathlib import Path

import numpy as np
import pytest

import stsframe

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def triples():
    with (ROOT / "benchmarks/typed/development.tsv").open(encoding="utf-8", newline="") as file:
        return list(zip(*list(csv.reader(file, delimiter="\t", quoting=3))[1:], strict=True))[1:]


def test_the_same_thing_comes_first_and_another_stays_apart(model, triples):
    texts, sames, others = triples
    same, other = model.predict(texts, sames), model.predict(texts, others)
    assert np.mean(same.scores > other.scores) > 0.97
    assert np.mean(np.array(same.conflicts) != "") < 0.01
    assert np.mean((other.scores >= 0.8) & (np.array(other.conflicts) == "")) < 0.03


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("Give 5 mg at night", "Give 5 ml at night", "unit"),
        ("Due on 2023-04-09", "Due on 4 September 2023", "number"),
        ("Alert if load > 5", "Alert if load < 5", "sign"),
        ("C++ developer", "C# developer", "sign"),
        ("When is the clinic shut?", "Why is the clinic shut?", "question"),
        ("The firm shall pay", "The firm may pay", "obligation"),
        ("Bring a pen and a ruler", "Bring a pen or a ruler", "logic"),
        ("The landlord pays the bill", "The tenant pays the bill", "party"),
        ("Torvik drill", "Torvik drill charger", "variant"),
        ("Acme Ltd", "Apex Ltd", "name"),
        ("Das Paket wurde geliefert", "Das Paket wurde nicht geliefert", "negation"),
        ("Заказ был отправлен", "Заказ не был отправлен", "negation"),
        ("荷物が届いた", "荷物が届かない", "negation"),
        ("Harwick Electronics", "Harwick Electroncis", ""),
        ("Jon Smyth", "John Smith", ""),
        ("Original sin in art", "Original art", ""),
        ("photoedit 2 ( mac ) dvd", "summitsoft corp photoedit 2 for windows xp", ""),
    ],
)
def test_conflicts_are_named_also_by_a_released_model(model, released, a, b, kind):
    assert model.predict([a, b], [b, a]).conflicts == [kind] * 2
    assert released.predict([a], [b]).conflicts == [kind]


@pytest.fixture(scope="module")
def released():
    return stsframe.load(ROOT / "tests/core/saved/format1-fast")


def test_case_and_punctuation_make_no_other_name(model):
    spellings = [
        case(f"Brenmoor{first}Tarvik{second}Ltd{end}")
        for case in (str, str.lower, str.upper)
        for first, second, end in itertools.product(
            [" ", "-", ", ", ". "], [" ", ", ", "-"], ["", "."]
        )
    ]
    found = model.predict(*zip(*itertools.combinations(spellings, 2), strict=True))
    assert found.scores.min() >= 0.8 and not any(found.conflicts)


def test_texts_without_numbers_get_no_credit_for_them(model):
    parts = model.explain("The cat sat down", "A kitten lay down").contributions
    assert sum(part.value for part in parts if "number" in part.what) < 0.01


def test_several_threads_give_what_one_does(triples):
    model, (a, b) = stsframe.load(), (triples[0] * 8, (triples[1] + triples[2]) * 4)
    results = []
    for model.threads in (1, 4):
        found = model.predict(a, b)
        results.append((found.scores.tolist(), found.conflicts))
    assert results[0] == results[1]


def test_a_floor_under_fast(data):
    train, test = stsframe.dataset("sts2014/headlines"), stsframe.dataset("sts2016/headlines")
    model = stsframe.Model.from_run("fast").fit(train.texts_a, train.texts_b, train.scores)
    assert np.corrcoef(model.score(test.texts_a, test.texts_b), test.scores)[0, 1] > 0.81
