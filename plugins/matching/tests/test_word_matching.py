"""Each compiled kernel against a plain twin, and the alignment's reasons."""

import itertools
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe import Pairs
from stsframe_matching.comparison import NOUN, OTHER, compare
from stsframe_matching.links import unlinked
from stsframe_matching.similar import (
    CLOSE,
    OPPOSED,
    REST_ACROSS,
    REST_WITHIN,
    SAME,
    SIBLING,
    SPECIFIC,
)
from stsframe_matching.sums import Sums

# Too short to be misspellings and unknown to WordNet, so that only the word_sim relates them.
WORDS = ["zq", "xq", "wq", "kq", "vq", "jq"]
TOKENIZER = stsframe.build("tokenizer", "words")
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
    sums = Sums(compare(pairs, TOKENIZER, sim, "english"))
    found = {
        "mass": sums.total(sums.mass),
        "shared": sums.total(sums.shared),
        "best": sums.of_kind(OTHER, sums.best),
        "link": sums.of_kind(OTHER, sums.link),
        "cardinality": sums.cardinalities()[0],
        "union": sums.cardinalities()[1],
        "rest_within": sums.of_rest(REST_WITHIN),
        "rest_across": sums.of_rest(REST_ACROSS),
        "heaviest_miss": sums.heaviest_miss(),
    }
    for k, (a, b) in enumerate(batch):
        for side, (own, other) in enumerate([(a, b), (b, a)]):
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
            assert {n: found[n][k, side] for n in found} == pytest.approx(expected, abs=1e-4)


@given(st.lists(st.tuples(text, text), max_size=4), st.data())
def test_facing_places_equal_their_plain_twin(batch, data):
    pairs = Pairs(*([" ".join(pair[side]) for pair in batch] for side in (0, 1)))
    links = unlinked(pairs, pairs.tokens(TOKENIZER))
    key = st.lists(st.integers(-1, 3), min_size=len(links.text), max_size=len(links.text))
    keys, places = np.array([data.draw(key), data.draw(key)]), np.arange(len(links.text))
    assert list(zip(*links.facing(places, *keys), strict=True)) == [
        (i, j)
        for i, j in itertools.combinations(places, 2)
        if links.text[i] ^ 1 == links.text[j] and any(own[i] == own[j] >= 0 for own in keys)
    ]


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
        ("sofa", "couch", ["synonym"]),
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
    return Sums(compare(Pairs([a], [b]), TOKENIZER, unrelated, "english"))


@given(st.permutations(WORDS), st.permutations(WORDS))
def test_the_sum_for_order_equals_its_plain_twin(a, b):
    neighbours = [set(itertools.pairwise(["^", *words, "$"])) for words in (a, b)]
    kept = sum(1 if {"^", "$"} & set(two) else 2 for two in neighbours[0] & neighbours[1])
    assert sums_of(" ".join(a), " ".join(b)).ordered().tolist() == [[kept / 2] * 2]


@pytest.mark.parametrize(
    ("a", "b", "name"),
    [
        ("winter", "summer", SIBLING),
        ("husband", "wife", OPPOSED),
        ("sofa", "couch", SAME),
        ("poodle", "dog", SPECIFIC),
    ],
)
def test_each_relation_has_its_own_sum(a, b, name):
    sums = sums_of(a, b)
    mass = sums.of_kind(NOUN)[0, 0]
    shares = {row: sums.of_rest(row)[0, 0] / mass for row in (SIBLING, OPPOSED, SAME, SPECIFIC)}
    assert shares.pop(name) == pytest.approx(sums.best[0] if name == SAME else 1)
    assert not any(shares.values())


def test_measures_choose_the_columns():
    spec, pairs = {"name": "word_matching"}, Pairs(["2 red cats"], ["3 cats"])
    few = stsframe.build("features", spec | {"measures": ["respelt", "amount"]})
    assert [column.name for column in few.columns()] == ["respelt", "amount"]
    assert (few.extract(pairs) == stsframe.build("features", spec).extract(pairs)[:, :-3:-1]).all()
    with pytest.raises(stsframe.UserError, match="key_words"):
        stsframe.build("features", spec | {"measures": ["keywords"]})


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
def test_typed_links_cover_both_spans(a, b, reason):
    pairs, typed = Pairs([a], [b]), stsframe.build("aligner", "greedy")
    [links], tokens = pairs.links(typed), pairs.tokens(typed.tokenizer)
    assert {link.reason for link in links} == {reason}
    assert (len({k.i for k in links}), len({k.j for k in links})) == (
        len(tokens[0]),
        len(tokens[1]),
    )


def test_words_that_change_places_differ_from_a_phrase_that_moves():
    text = "In spring the ferry carries timber from Riga to Kiel"
    others = [
        "The ferry carries timber from Riga to Kiel in spring",
        "In spring the timber carries ferry from Riga to Kiel",
    ]
    found = stsframe.build("features", "word_order").extract(Pairs([text] * 2, others))
    assert found[:, 0].tolist() == [0, 1]
