import itertools
import logging
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe import Pairs
from stsframe_wordnet import resource
from stsframe_wordnet.database import wordnet
from stsframe_wordnet.lesk import Word, disambiguate

NLTK = {"name": "nltk", "stop_words": "package"}
WORDS = ["dog", "Dogs", "cat", "run", "ate", "car", "automobile", "red", "quickly", "Paris", "qzx"]


def features(name, a, b, **settings):
    extractor = stsframe.build("features", {"name": name, "tokenizer": NLTK, **settings})
    return extractor.extract(Pairs([a], [b]))[0].tolist()


def expanded(a, b, **settings):
    spec = {"name": "gloss_expansion", "tokenizer": NLTK, **settings}
    return stsframe.build("features", spec).expand(Pairs([a], [b]))[0]


def plain_path(a, b):
    database, lengths = wordnet(), [0] if a.lower() == b.lower() else []
    for x, y in itertools.product(database.senses(a), database.senses(b)):
        ours, theirs = database.ancestors(x), database.ancestors(y)
        lengths += [ours[shared] + theirs[shared] for shared in ours.keys() & theirs.keys()]
        if database.pos(x) == database.pos(y) == "v":
            lengths.append(max(ours.values()) + max(theirs.values()) + 2)
    return 1 / (1 + min(lengths)) if lengths else 0


@given(st.lists(st.tuples(*[st.integers(0, len(WORDS) - 1)] * 2), min_size=1, max_size=8))
def test_path_similarity_equals_its_plain_twin(pairs):
    found = stsframe.build("word_sim", "wordnet_path").batch(WORDS, *np.array(pairs).T)
    assert found.tolist() == [plain_path(WORDS[i], WORDS[j]) for i, j in pairs]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [("dog", "cat", 0.2), ("cars", "automobile", 1), ("puppy", "dog", 0.5), ("qzx", "dog", 0)],
)
def test_known_paths(a, b, expected):
    assert stsframe.build("word_sim", "wordnet_path")(a, b) == expected


def test_inflections_find_their_lemmas():
    forms = [("geese", "n"), ("churches", "n"), ("ran", "v"), ("nicest", "a"), ("ran", "n")]
    assert [wordnet().lemmas(*form) for form in forms] == [
        ["goose"], ["church"], ["run"], ["nice"], [],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("context", "definition"), [("deposit money", "financial"), ("river slope", "sloping land")]
)
def test_lesk_follows_the_context(context, definition):
    bank = Word("bank", "n")
    sense = disambiguate([bank], map(Word, context.split()))[bank][0]
    assert definition in wordnet().definition(sense.synset)


def test_a_text_keeps_its_words_and_gains_lemmas_and_definitions():
    assert expanded("The geese", "")[0].startswith("The geese goose web-footed long-necked")


def test_the_other_text_is_context_on_request():
    assert "financial" not in expanded("bank", "deposit money")[0]
    assert "financial" in expanded("bank", "deposit money", context="pair")[0]


def test_a_sense_key_is_its_definition_and_context_for_a_tagged_word():
    word, sense = expanded("deposit#v", "bank%1:14:00::", context="pair")
    assert sense.startswith("bank a financial institution that accepts deposits")
    assert word == "deposit put into a bank account"


def test_unknown_keys_and_words_fall_back_and_are_counted(caplog):
    with caplog.at_level(logging.INFO):
        word, sense = expanded("qzx#n", "bank%1:99:99::")
    assert (word, sense) == ("qzx", expanded("bank#n", "")[0])
    assert "1 sense keys are not in WordNet" in caplog.text
    assert "1 of 2 words are not in WordNet" in caplog.text


@pytest.mark.parametrize(
    ("a", "b", "counts"),
    [
        ("A man is emptying a box", "A man is filling a box", [1, 0, 0]),
        ("running down hill", "running up hill", [1, 0, 0]),
        ("a huge dog", "a small dog", [1, 0, 0]),
        ("hot and cold", "a dog", [0, 1, 0]),
    ],
)
def test_antonyms_across_and_within(a, b, counts):
    assert features("antonyms", a, b) == counts


def test_hypernymy_has_a_direction_and_a_depth():
    assert features("hypernyms", "poodle guitar", "dog") == [0.5, 0, 0]
    assert features("hypernyms", "dog", "poodle guitar") == [0, 0, 0]
    assert features("hypernyms", "poodle", "canine dog")[0] == 1
    assert features("hypernyms", "poodle", "carnivore", depth=2)[0] == 0
    assert features("hypernyms", "poodle", "carnivore", depth=3)[0] == 1


@pytest.mark.parametrize("zipped", [False, True])
def test_the_users_nltk_data_is_used(tmp_path, monkeypatch, zipped):
    own = tmp_path / "nltk_data/corpora/wordnet"
    own.mkdir(parents=True)
    for name in "lexnames", "index.sense", "data.adv":
        (own / name).write_text(f"  WordNet {resource.VERSION} of my own")
    if zipped:
        shutil.make_archive(own, "zip", own.parent, own.name)
        shutil.rmtree(own)
    monkeypatch.setattr(resource, "_nltk_corpora", lambda: [own.parent])
    monkeypatch.setenv("STSFRAME_CACHE", str(tmp_path / "cache"))
    assert "of my own" in (stsframe.resource("wordnet") / "data.adv").read_text()
    with pytest.raises(stsframe.UserError, match="damaged"):
        wordnet.__wrapped__()
