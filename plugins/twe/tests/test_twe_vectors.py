import bz2
import logging
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_twe import TopicalVectors, corpus, gibbs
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


def test_a_wikipedia_dump_gives_its_articles_text(tmp_path):
    page = "<page><title>T</title><ns>{}</ns><id>1</id><revision><text>{}</text></revision></page>"
    pages = [
        (0, "A [[river|big river]] {{cite}} flows."),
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
def test_a_bad_corpus_leaves_the_earlier_vectors(tmp_path, content, message):
    (tmp_path / "corpus").write_bytes(content)
    (tmp_path / "old.npz").write_text("earlier")
    with pytest.raises(stsframe.UserError, match=message):
        Training().run([tmp_path / "corpus"], tmp_path / "old.npz")
    assert (tmp_path / "old.npz").read_text() == "earlier" and len([*tmp_path.iterdir()]) == 2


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
