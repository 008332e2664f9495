"""The plain twins of the compiled kernels are in the benchmark that times them."""

import functools
import runpy
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe import Pairs, Token, Tokens
from stsframe_softcard import DependencyCardinality, PosCardinality, Tversky, views
from stsframe_softcard.climb import climb
from stsframe_softcard.parts_of_speech import TABLE_3

PLAIN = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "soft_cardinality.py"))
SICK = PLAIN["TVERSKY"]
NLTK = {"name": "nltk", "stop_words": "package"}

word = st.text("abcé", min_size=1, max_size=6)
text = st.lists(word | st.sampled_from(["the", "!"]), max_size=6).map(" ".join)
batch = st.lists(st.tuples(text, text), min_size=1, max_size=5).map(
    lambda rows: Pairs(*zip(*rows, strict=True))
)
parameters = st.sampled_from([SICK, {"alpha": 0.5, "beta": 1, "bias": 0}, SICK | {"bias": 2}])


def extractor(name="soft_cardinality", **settings):
    return stsframe.build("features", {"name": name, "tokenizer": NLTK, **settings})


def row(component, a, b):
    names = [column.name for column in component.columns()]
    return dict(zip(names, component.extract(Pairs([a], [b]))[0], strict=True))


def sides(pairs, bags):
    return [(bags[a], bags[b]) for a, b in zip(pairs.a, pairs.b, strict=True)]


class Chain:
    """A parser for which each word hangs from the one before, by a label that its length picks."""

    layers = ("tag", "head", "dep")

    def tokenize(self, texts):
        return Tokens.from_lists([list(self.parse(text)) for text in texts], self.layers)

    def parse(self, text):
        for place, form in enumerate(text.split()):
            tag, dep = [("NNS", "nsubj"), ("VBZ", "nsubjpass"), ("CD", "det")][len(form) % 3]
            start = text.index(form)
            end, head = start + len(form), max(place - 1, 0)
            yield Token(form=form, start=start, end=end, tag=tag, head=head, dep=dep)


@given(word, word, parameters, st.integers(2, 4), st.integers(0, 1))
def test_tversky_equals_its_plain_twin(a, b, settings, n, pad):
    expected = PLAIN["tversky"](a, b, **settings, n=n, pad=pad)
    assert Tversky(**settings, n=n, pad=pad)(a, b) == pytest.approx(expected)


def test_tversky_by_hand():
    assert Tversky()("play", "played") == pytest.approx(2 * 3 / (4 + 6))
    assert Tversky(pad=0)("aaaa", "aaa") == pytest.approx(2 / 3)
    assert Tversky(pad=0, bag=False)("aaaa", "aaa") == 1


def test_two_negative_terms_do_not_make_unlike_words_alike():
    assert Tversky(**SICK)("a", "motorcycle") == 0


@given(batch, parameters, st.floats(0.1, 4), st.sampled_from([1, 1 << 20]))
def test_sm_equals_its_plain_twin_however_the_work_is_cut_up(pairs, settings, p, room):
    sm = extractor(p=p, word_sim={"name": "tversky", **settings})
    sm.fit(pairs, None)
    tokens = pairs.tokens(sm.tokenizer)
    bags = [PLAIN["stems"](tokens[text]) for text in range(len(tokens))]
    sim = functools.partial(PLAIN["tversky"], **settings)
    expected = PLAIN["features"](sides(pairs, bags), sim, PLAIN["idf"](bags), p)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(views, "_ROOM", room)
        assert sm.extract(pairs) == pytest.approx(np.array(expected), abs=1e-9)


@given(batch, st.sampled_from([1, 1 << 20]))
def test_dep_equals_its_plain_twin(pairs, room):
    def sim(d, e):
        label, head, dependent = (PLAIN["tversky"](x, y, **SICK) for x, y in zip(d, e, strict=True))
        return min(max(round((-3 * label + 10 * head + 3 * dependent) / 10, 13), 0), 1)

    parsed = [list(Chain().parse(text)) for text in pairs.texts]
    bags = [tuple((t.dep, s[t.head].form, t.form) for t in s if t.form != "!") for s in parsed]
    expected = PLAIN["features"](sides(pairs, bags), sim, defaultdict(lambda: 1), 0.39)
    dep = DependencyCardinality(tokenizer=Chain(), word_sim=Tversky(**SICK), p=0.39)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(views, "_ROOM", room)
        assert dep.extract(pairs) == pytest.approx(np.array(expected), abs=1e-9)


@given(batch, st.floats(0.1, 4))
def test_pos_equals_its_plain_twin_in_every_class(pairs, p):
    parsed = [list(Chain().parse(text)) for text in pairs.texts]
    sim, same_weight = functools.partial(PLAIN["tversky"], **SICK), defaultdict(lambda: 1)
    expected = []
    for _, tags in TABLE_3.values():
        bags = [tuple(t.form for t in text if t.tag in tags.split()) for text in parsed]
        expected.append(PLAIN["features"](sides(pairs, bags), sim, same_weight, p))
    pos = PosCardinality(tokenizer=Chain(), word_sim=Tversky(**SICK), p=p)
    assert pos.extract(pairs) == pytest.approx(np.hstack(expected), abs=1e-9)


@given(batch)
def test_a_dependency_weighs_the_mean_of_its_words_idf(pairs):
    def sim(d, e):
        parts = [PLAIN["tversky"](x, y, **SICK) for x, y in zip(d, e, strict=True)]
        return min(max(round(np.dot([-3, 10, 3], parts) / 10, 13), 0), 1)

    parsed = [list(Chain().parse(text)) for text in pairs.texts]
    bags = [tuple((t.dep, s[t.head].form, t.form) for t in s if t.form != "!") for s in parsed]
    idf = PLAIN["idf"]([[word for d in bag for word in d[1:]] for bag in bags])
    weights = {d: (idf[d[1]] + idf[d[2]]) / 2 for bag in bags for d in bag}
    dep = DependencyCardinality(tokenizer=Chain(), word_sim=Tversky(**SICK))
    dep.fit(pairs, None)
    expected = PLAIN["features"](sides(pairs, bags), sim, weights, 1)
    assert dep.extract(pairs) == pytest.approx(np.array(expected), abs=1e-9)


@given(word, word, st.integers(1, 4))
def test_sets_of_ngrams_equal_their_plain_twin(a, b, n):
    x, y = ({w[k : k + n] for k in range(max(len(w) - n + 1, 1))} for w in (a, b))
    assert Tversky(n=n, pad=0, bag=False)(a, b) == pytest.approx(2 * len(x & y) / (len(x) + len(y)))


def test_a_batch_may_have_no_words():
    assert len(Tversky().batch([], np.empty(0, int), np.empty(0, int))) == 0


def test_pos_compares_each_class_apart():
    found = row(PosCardinality(tokenizer=Chain(), word_sim=Tversky()), "Cat runs dog", "cat eats")
    assert len(found) == 153
    assert (found["noun_a"], found["noun_b"], found["noun_both"]) == (2, 1, 1)
    assert (found["verb_union"], found["verb_both"], found["adj_both_over_union"]) == (2, 0, 0)


def test_an_unseen_word_weighs_as_the_rarest_do():
    sm = extractor()
    sm.fit(Pairs(["cat dog", "cat"], ["cat", "cat fox"]), None)
    common, rare, unseen = (row(sm, word, "")["a"] for word in ("cat", "dog", "zebu"))
    assert common < rare == unseen


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"coefficient": "dice"}, 2 * 2 / (3 + 5)),
        ({"coefficient": "overlap"}, 2 / 3),
        ({"coefficient": "sts_sim", "alpha": 0.25, "beta": 2, "bias": 1}, 3 / (2 * 2.5 + 3)),
    ],
)
def test_coefficients_of_crisp_sets(settings, expected):
    found = row(extractor("soft_similarity", **settings), "cat dog elk", "cat dog fox gnu hen")
    assert list(found.values()) == pytest.approx([expected])


def test_the_climb_finds_the_top_within_bounds():
    top = climb(
        lambda at: -((at["x"] - 1) ** 2) - (at["y"] - 9) ** 2,
        {"x": 3.0, "y": 0.0},
        {"x": (0, 4), "y": (0, 4)},
    )
    assert top == pytest.approx({"x": 1, "y": 4}, abs=0.07)


def test_refitting_gains_on_the_training_data_and_is_saved(data):
    train = stsframe.dataset("sts2013/headlines").take(range(300))
    pairs, gold = Pairs(train.texts_a, train.texts_b), np.array(train.scores) / 5
    plain, tuned, loaded = (
        extractor("soft_similarity", coefficient="sts_sim", refit=refit)
        for refit in (False, True, True)
    )
    plain.fit(pairs, gold)
    tuned.fit(pairs, gold)
    loaded.set_state(tuned.get_state())
    before, after = (np.corrcoef(one.extract(pairs)[:, 0], gold)[0, 1] for one in (plain, tuned))
    assert after > before + 0.005 and len(tuned.get_state()["tuned"]) == 7
    assert np.array_equal(loaded.extract(pairs), tuned.extract(pairs))
