import bz2
import itertools
import logging
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

import stsframe
from stsframe_twe import TopicalVectors, corpus, gibbs, lda, skipgram
from stsframe_twe.blocks import END
from stsframe_twe.training import Training

RIVER = ["river", "water", "fish", "boat", "shore", "reed", "mud", "stream", "bank"]
MONEY = ["money", "loan", "credit", "debt", "cash", "rate", "fund", "coin", "bank"]
SMALL = {"topics": 2, "dimensions": 16, "iterations": 30, "epochs": 20, "topic_epochs": 20}


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    chance = random.Random(0)
    lines = [
        " ".join(f"{chance.choice(['the', 'of'])} {word}" for word in chance.choices(topic, k=10))
        for topic in [RIVER, MONEY] * 500
    ]
    path = tmp_path_factory.mktemp("twe") / "corpus.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def trained(text):
    Training(**SMALL).run([text], text.with_name("twe.npz"))
    return text.with_name("twe.npz")


def extractor(path, **settings):
    return stsframe.build("features", {"name": "twe_cosine", "path": str(path), **settings})


def test_bank_gets_a_vector_for_each_context(trained):
    model = TopicalVectors.load(trained)
    wet, rich = (dict(model.vectors(f"the bank of {x}")) for x in ("river mud", "loan cash"))
    assert wet["bank"] @ wet["river"] > wet["bank"] @ rich["loan"]
    assert rich["bank"] @ rich["loan"] > rich["bank"] @ wet["river"]
    assert np.array_equal(wet["the"], dict(model.vectors("the", topical=False))["the"])


def test_the_command_repeats_training_exactly(cli, text, trained, tmp_path):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
    cli("train-twe", text, "-o", "again.npz", *options)
    assert (tmp_path / "again.npz").read_bytes() == trained.read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == ["again.npz"]


@pytest.mark.parametrize("weighted", [False, True])
def test_cosines_follow_meaning_and_unknown_words_are_counted(trained, weighted, caplog):
    pairs = stsframe.Pairs(["river boat"] * 3, ["water fish", "loan cash", "zebra"])
    with caplog.at_level(logging.INFO):
        near, far, unknown = extractor(trained, weighted=weighted).extract(pairs)[:, 0]
    assert near > far + 0.5 and unknown == 0
    assert "1 of 7 words" in caplog.text


def test_weighting_discounts_common_words(trained):
    pairs = stsframe.Pairs(["river"], ["the of the river"])
    assert extractor(trained, weighted=True).extract(pairs) > extractor(trained).extract(pairs)


def test_without_topics_the_cosine_is_of_the_plain_vectors(trained):
    a, b = "river bank", "bank loan"
    model = TopicalVectors.load(trained)
    u, v = (sum(vector for _, vector in model.vectors(text, topical=False)) for text in (a, b))
    found = extractor(trained, topical=False).extract(stsframe.Pairs([a], [b])).item()
    assert found == pytest.approx(u @ v / np.linalg.norm(u) / np.linalg.norm(v), abs=1e-5)


def plain_assign(words, phi, alpha):
    def mix(z):
        z = (z + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    state, topics, likelihood = 0, {}, np.zeros((len(words), len(alpha)))
    for word in words:
        state = mix(state + word)
    for sweep in range(gibbs.SWEEPS):
        for i, word in enumerate(words):
            if phi[word].any():
                topics.pop(i, None)
                weights = phi[word] * (alpha + np.bincount([*topics.values()], None, len(alpha)))
                likelihood[i] += (sweep >= gibbs.BURN_IN) * weights / weights.sum()
                state = mix(state)
                topics[i] = np.searchsorted(weights.cumsum(), state / 2**64 * weights.sum())
    return likelihood.argmax(axis=1)


@given(st.lists(st.integers(0, 5), max_size=6), st.integers(0, 100))
def test_the_sampler_equals_its_plain_twin(words, seed):
    phi = np.random.default_rng(seed).random((6, 3), np.float32)
    phi[0], alpha = 0, np.float32([0.1, 0.2, 0.3])
    found = gibbs.assign(np.array(words, np.int64), phi, alpha)
    assert np.array_equal(found, plain_assign(words, phi, alpha))


@given(st.integers(0, 1000))
def test_a_sweep_of_lda_equals_its_plain_twin(seed):
    chance = np.random.default_rng(seed)
    tokens, assigned = (chance.integers(n, size=12, dtype=np.int32) for n in (5, 3))
    draws, alpha = chance.random(12, np.float32), np.float32([0.1, 0.2, 0.3])
    bounds, paragraph = np.array([0, 4, 4, 12]), np.repeat([0, 2], [4, 8])
    expected = assigned.copy()
    for i in range(12):
        others = np.arange(12) != i
        same_word, near, everywhere = (
            np.bincount(expected[others & chosen], minlength=3)
            for chosen in (tokens == tokens[i], paragraph == paragraph[i], True)
        )
        weights = (same_word + lda.ETA) / (everywhere + 5 * lda.ETA) * (near + alpha)
        expected[i] = np.searchsorted(weights.cumsum(), draws[i] * weights.sum())
    counts = np.zeros((5, 3), np.float32)
    np.add.at(counts, (tokens, assigned), 1)
    lda.sweep(tokens, bounds, draws, alpha, 5 * lda.ETA, assigned, counts, counts.sum(axis=0))
    assert np.array_equal(assigned, expected)
    assert np.array_equal(counts.ravel(), np.bincount(tokens * 3 + assigned, minlength=15))


def test_lda_finds_planted_topics_and_how_common_each_is():
    chance = np.random.default_rng(0)
    paragraphs = [
        chance.integers(5, size=20, dtype=np.int32) + 5 * (k % 4 == 0) for k in range(200)
    ]
    phi, alpha = lda.fit(paragraphs, 11, 2, 50, chance)
    common = phi[0].argmax()
    assert phi[:5, common].sum() > 0.99 and phi[5:10, 1 - common].sum() > 0.99
    assert alpha[common] > 2 * alpha[1 - common] and not phi[10].any()


@given(st.lists(st.lists(st.integers(0, 3), max_size=5), max_size=3), st.integers(1, 1000))
def test_skip_gram_equals_its_plain_twin(paragraphs, seed):
    chance = np.random.default_rng(seed)
    tokens = np.array([word for paragraph in paragraphs for word in [*paragraph, END]], np.int32)
    reach = chance.integers(1, 4, len(tokens), np.int32)
    rates, noise = chance.random(len(tokens), np.float32) / 10, np.int32([0, 1, 1, 2, 3])
    found = chance.normal(size=(2, 4, 3)).astype(np.float32)
    vectors, neighbours = expected = found.astype(float)
    skipgram.learn(tokens, reach, rates, noise, seed, 1, *found)
    paragraph = np.cumsum(tokens == END)
    for i, j in itertools.permutations(np.flatnonzero(tokens != END), 2):
        if paragraph[i] == paragraph[j] and abs(i - j) <= reach[i]:
            examples, change = [(tokens[j], 1)], 0
            for _ in range(skipgram.NEGATIVES):
                seed = seed * skipgram.MULTIPLIER % skipgram.MODULUS
                examples += [(noise[seed % 5], 0)] * int(noise[seed % 5] != tokens[j])
            for word, label in examples:
                error = rates[i] * (label - expit(vectors[tokens[i]] @ neighbours[word]))
                change += error * neighbours[word]
                neighbours[word] += error * vectors[tokens[i]]
            vectors[tokens[i]] += change * (tokens[i] >= 1)
    assert found == pytest.approx(expected, abs=1e-4)


def test_several_threads_learn_what_one_does(text, tmp_path):
    Training(**SMALL, threads=3).run([text], tmp_path / "twe.npz")
    pairs = stsframe.Pairs(["river boat"] * 2, ["water fish", "loan cash"])
    near, far = extractor(tmp_path / "twe.npz").extract(pairs)[:, 0]
    assert near > far + 0.5


def test_a_wikipedia_dump_gives_its_articles_text(tmp_path):
    page = "<page><title>T</title><ns>{}</ns><id>1</id><revision><text>{}</text></revision></page>"
    pages = [
        (
            0,
            "A [[river|big river]] {{cite|a={{b}}\n|}}&lt;ref&gt;B&lt;/ref&gt; ''flows''."
            "[[File:x.png|thumb|A [[map]] here]]\n{|\n|cell||other\n|}\n[[Category:Rivers]]",
        ),
        (1, "Some talk."),
        (0, "#REDIRECT [[A b]]"),
    ]
    body = "".join(page.format(*one) for one in pages)
    xml = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{body}</mediawiki>'
    dump = tmp_path / "enwiki-pages-articles.xml.bz2"
    dump.write_bytes(bz2.compress(xml.encode()))
    assert list(corpus.paragraphs(dump)) == [["a", "big", "river", "flows"]]
    dump.write_bytes(dump.read_bytes()[:-20])
    with pytest.raises(stsframe.UserError, match="truncated"):
        list(corpus.paragraphs(dump))


@pytest.mark.parametrize(
    "content, message", [(b"", "empty"), (b"too few words", "too small"), (b"\xff\xfe", "UTF-8")]
)
def test_a_bad_corpus_leaves_the_earlier_vectors(trained, tmp_path, content, message):
    (tmp_path / "corpus").write_bytes(content)
    (tmp_path / "old.npz").write_bytes(trained.read_bytes())
    with pytest.raises(stsframe.UserError, match=message):
        Training().run([tmp_path / "corpus"], tmp_path / "old.npz")
    assert (tmp_path / "old.npz").read_bytes() == trained.read_bytes()
    assert len([*tmp_path.iterdir()]) == 2


def test_another_file_is_not_written_over(tmp_path):
    (tmp_path / "corpus").write_text("some words")
    np.savez(tmp_path / "mine.npz", table=[1])
    with pytest.raises(stsframe.UserError, match="holds no topical vectors"):
        Training().run([tmp_path / "corpus"], tmp_path / "mine.npz")


def test_damaged_vectors_are_refused(trained, tmp_path):
    (tmp_path / "cut.npz").write_bytes(trained.read_bytes()[:-200])
    model = TopicalVectors.load(trained)
    model.senses[0] = len(model.table)
    model.save(tmp_path / "wild.npz")
    for name in "cut.npz", "wild.npz":
        with pytest.raises(stsframe.UserError, match="truncated"):
            extractor(tmp_path / name).prepare()


def test_training_on_part_of_the_wikipedia_sample(data, tmp_path):
    quick = Training(topics=8, dimensions=24, epochs=3, topic_epochs=1, iterations=20)
    quick.run([data / "enwiki-sample" / "wiki_00"], tmp_path / "wiki.npz")
    model = TopicalVectors.load(tmp_path / "wiki.npz")
    assert "curid" not in model.words and len(model.table) > 1.5 * len(model.words)
    pairs = stsframe.Pairs(["president election"] * 2, ["congress vote", "water surface"])
    near, far = extractor(tmp_path / "wiki.npz").extract(pairs)[:, 0]
    assert near > far
