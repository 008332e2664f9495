"""Each compiled kernel against a plain twin, and the alignment's reasons."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe import Pairs
from stsframe_matching.comparison import compare
from stsframe_matching.similar import CLOSE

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
            expected = {
                "mass": len(own),
                "shared": sum(x in other for x in own),
                "best": sum(max((sim(x, y) for y in other), default=0) for x in own),
                "link": sum(greedy_weights(a, b, sim)),
                "cardinality": sum(1 / sum(sim(x, y) ** 2 for y in own) for x in own),
                "union": sum(1 / sum(sim(x, y) ** 2 for y in own + other) for x in own),
            }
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
