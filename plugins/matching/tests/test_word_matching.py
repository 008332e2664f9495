"""Each compiled kernel against a plain twin, and the alignment's reasons."""

import itertools
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

import stsframe
from stsframe import Pairs
from stsframe_matching.comparison import compare
from stsframe_matching.respelling import edit_distance
from stsframe_matching.similar import CLOSE
from stsframe_matching.sums import NOUN, OTHER

# Too short to be misspellings and unknown to WordNet, so that only the word_sim relates them.
WORDS = ["zq", "xj", "qv", "qj", "vq", "jq"]
text = st.lists(st.sampled_from(WORDS), max_size=7)


@dataclass
class Table:
    """A different similarity for each two words."""

    def __call__(self, a, b):
        return 1.0 if a == b else (2 ** WORDS.index(a) + 2 ** WORDS.index(b)) / 51


def greedy_weights(a, b, sim):
    a, b, weights = list(a), list(b), []
    while a and b:
        best, x, y = max((sim(x, y), x, y) for x in a for y in b)
        if best <= CLOSE:
            break
        weights.append(best)
        a.remove(x)
        b.remove(y)
    return weights


@given(st.lists(st.tuples(text, text), min_size=1, max_size=4))
def test_the_sums_equal_their_plain_twins(batch):
    sim, pairs = Table(), Pairs(*([" ".join(pair[side]) for pair in batch] for side in (0, 1)))
    sums = compare(pairs, stsframe.build("tokenizer", "words"), sim, "english").sums
    for found, (a, b) in zip(sums, batch, strict=True):
        for total, own, other in zip(found, (a, b), (b, a), strict=True):
            rest = [x for x in own if x not in other]
            best = [max((sim(x, y) for y in other), default=0) for x in own]
            expected = {
                "mass": len(own),
                "shared": sum(x in other for x in own),
                "best": sum(best),
                "link": sum(greedy_weights(a, b, sim)),
                "cardinality": sum(1 / sum(sim(x, y) ** 2 for y in own) for x in own),
                "union": sum(1 / sum(sim(x, y) ** 2 for y in own + other) for x in own),
                "rest_within": sum(sim(x, y) for x in rest for y in rest),
                "rest_across": sum(sim(x, y) for x in rest for y in other if y not in own),
                "heaviest_miss": max((1 - value for value in best), default=0),
            }
            # Each of these words has a mass of 1, and no part of speech.
            expected |= {"key": len(own), "key_best": expected["best"]}
            for name in ("mass", "best", "link"):
                by_kind = total[f"kind_{name}"]
                assert [by_kind[OTHER], by_kind.sum()] == pytest.approx([total[name]] * 2)
            assert {name: total[name] for name in expected} == pytest.approx(expected, abs=1e-4)


@given(st.lists(st.text("abé ", max_size=25), min_size=4, max_size=4), st.integers(1, 8))
def test_character_ngrams_equal_their_plain_twin(texts, n):
    def grams(text):
        joined = " " + "".join(word + " " for word in text.split())
        return {joined[k : k + n] for k in range(len(joined) - n + 1)}

    pairs = Pairs(texts[:2], texts[2:])
    found = stsframe.build("features", {"name": "char_ngrams", "sizes": [n]}).extract(pairs)
    for row, (a, b) in zip(found, pairs, strict=True):
        both, sizes = len(grams(a) & grams(b)), sorted([len(grams(a)), len(grams(b))])
        assert row == pytest.approx([both / max(size, 1) for size in reversed(sizes)])


@pytest.mark.parametrize(
    ("a", "b", "reasons"),
    [
        ("Kettle", "kettle", ["same word"]),
        ("mice", "mouse", ["same stem"]),
        ("doctor", "physician", ["synonym"]),
        ("dishwasher", "dishwahser", ["similar spelling"]),
        ("hot", "cold", []),
        ("120", "125", []),
    ],
)
def test_links_have_reasons(a, b, reasons):
    [links] = Pairs([a], [b]).links(stsframe.build("aligner", "greedy"))
    assert [link.reason for link in links] == reasons


def test_the_end_of_an_article_is_compared():
    shared = " ".join(f"file {number} was checked" for number in range(300))
    pairs = Pairs(
        [f"{shared} by a doctor"] * 2, [f"{shared} by a {w}" for w in ("physician", "fox")]
    )
    extractor = stsframe.build("features", "word_matching")
    column = [column.name for column in extractor.columns()].index("linked_low")
    synonym, unrelated = extractor.extract(pairs)[:, column]
    assert np.isfinite(unrelated) and synonym > unrelated


def sums_of(a, b):
    unrelated = lambda x, y: float(x == y)  # noqa: E731
    return compare(
        Pairs([a], [b]), stsframe.build("tokenizer", "words"), unrelated, "english"
    ).sums[0]


@given(st.permutations(WORDS), st.permutations(WORDS))
def test_the_sum_for_order_equals_its_plain_twin(a, b):
    neighbours = [set(itertools.pairwise(["^", *words, "$"])) for words in (a, b)]
    kept = sum(1 if {"^", "$"} & set(two) else 2 for two in neighbours[0] & neighbours[1])
    assert sums_of(" ".join(a), " ".join(b))["ordered"].tolist() == [kept / 2] * 2


@pytest.mark.parametrize(
    ("a", "b", "name"),
    [
        ("winter", "summer", "sibling"),
        ("husband", "wife", "antonym"),
        ("physician", "doctor", "synonym"),
        ("poodle", "dog", "narrower"),
    ],
)
def test_each_relation_has_its_own_sum(a, b, name):
    found = sums_of(a, b)[0]
    shares = {
        key: found[key] / found["mass"] for key in ("sibling", "antonym", "synonym", "narrower")
    }
    assert shares.pop(name) == pytest.approx(
        found["best"] / found["mass"] if name == "synonym" else 1
    )
    assert not any(shares.values()) and found["kind_mass"][NOUN] == found["mass"]


@given(st.text("abc", max_size=7), st.text("abc", max_size=7))
def test_the_edit_distance_is_rapidfuzzs(a, b):
    chars, (start, middle, end) = stsframe.code_points([a, b])
    assert edit_distance(chars, start, middle, middle, end) == min(OSA.distance(a, b), 3)


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [
        ("500 ml", "0.5 L", "same value"),
        ("XJ-200", "XJ200", "same but for spacing"),
        ("Electronics", "Electroncis", "similar spelling"),
        ("Désirée", "Desiree", "similar spelling"),
        ("Smyth", "Smith", "same sound"),
        ("Manufacturing", "Mfg", "short form"),
        ("Holdings", "Hldgs", "short form"),
        ("Robert", "Bob", "short form"),
        ("chief financial officer", "CFO", "acronym"),
        ("must", "has to", "same meaning"),
    ],
)
def test_typed_links_cover_both_spans_and_are_off_by_default(a, b, reason):
    pairs, typed = Pairs([a], [b]), stsframe.build("aligner", {"name": "greedy", "typed": True})
    [links], tokens = pairs.links(typed), pairs.tokens(typed.tokenizer)
    assert {link.reason for link in links} == {reason}
    assert (len({k.i for k in links}), len({k.j for k in links})) == (
        len(tokens[0]),
        len(tokens[1]),
    )
    if reason != "similar spelling":
        assert reason not in {k.reason for k in pairs.links(stsframe.build("aligner", "greedy"))[0]}


def test_words_that_change_places_differ_from_a_phrase_that_moves():
    text = "In spring the ferry carries timber from Riga to Kiel"
    others = [
        "The ferry carries timber from Riga to Kiel in spring",
        "In spring the timber carries ferry from Riga to Kiel",
    ]
    found = stsframe.build("features", "word_order").extract(Pairs([text] * 2, others))
    assert found[:, 0].tolist() == [0, 1]
