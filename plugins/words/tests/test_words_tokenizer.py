import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_words import Packed, StringTable, table_pin
from stsframe_words.scanner import _pattern
from stsframe_words.sounds import _SOUNDS, sounds


def tokens(text, **settings):
    return stsframe.build("tokenizer", {"name": "words", **settings}).tokenize([text])[0]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("It isn't, we cannot.", "It is n't , we can not ."),
        ("Ann’s can't", "Ann ’s can 't"),
        ("-1,500.25 at 10:30, 3rd", "-1,500.25 at 10:30 , 3rd"),
        ("5-7kg in the U.S.", "5 - 7 kg in the U.S ."),
        ("猫が 👩‍🔬🇳🇴", "猫 が 👩‍🔬 🇳🇴"),
    ],
)
def test_splitting(text, forms):
    assert [token.form for token in tokens(text)] == forms.split()


def test_english_layers():
    the, mice, were, running, place = tokens("The mice were running Zorblax")
    assert the.stop and were.stop and not mice.stop
    assert (mice.lemma, mice.pos, running.stem, place.pos) == ("mouse", "NOUN", "run", "PROPN")


@pytest.mark.parametrize("text", ["1,500 1500", "Café cafe", "ＡＢＣ abc", "U.S US"])
def test_spellings_of_one_word_share_a_lemma(text):
    first, second = tokens(text)
    assert first.lemma == second.lemma


def test_other_languages():
    the, cats, cat = tokens("los gatos gato", language="spanish")
    assert the.stop and cats.stem == cat.stem == cat.lemma
    assert [token.form for token in tokens("l'homme", language="french")] == ["l'", "homme"]


@given(st.lists(st.text(max_size=30) | st.text("ab1 .,'n-t", max_size=30), max_size=4))
def test_tokens_lie_in_order_and_lose_no_letter_or_digit(texts):
    found = stsframe.build("tokenizer", "words").tokenize(texts)
    for number, text in enumerate(texts):
        own, end = found[number], 0
        for token in own:
            assert end <= token.start < token.end and token.form == text[token.start : token.end]
            end = token.end
        kept = "".join(token.form for token in own)
        assert [*filter(str.isalnum, kept)] == [*filter(str.isalnum, text)]


words = st.lists(st.text("ab\0\né\ud800", max_size=3), max_size=12)


@given(words, words)
def test_the_table_equals_a_list(listed, wanted):
    listed = list(dict.fromkeys(listed))
    found = StringTable(listed).rows(wanted)
    assert found.tolist() == [listed.index(word) if word in listed else -1 for word in wanted]


def test_strings_of_one_hash_are_told_apart():
    # Thue-Morse strings collide under any polynomial hash of 64 bits.
    word = "".join("ab"[k.bit_count() % 2] for k in range(2048))
    twin = word.translate(str.maketrans("ab", "ba"))
    assert (StringTable([word])._slots == StringTable([twin])._slots).all()
    assert StringTable([word]).rows([word, twin]).tolist() == [0, -1]


@given(words)
def test_packed_strings_act_as_a_list(values):
    packed, plain = Packed.of(values), stsframe.Strings.intern(values)
    ids, distinct = packed.interned()
    assert (ids.tolist(), list(distinct)) == (plain.ids.tolist(), plain.values)
    assert list(Packed.of([word.upper() for word in values]).lower) == values
    assert packed.letter(-2).tolist() == [ord(w[-2]) if len(w) > 1 else 0 for w in values]


@given(st.lists(st.sampled_from([*"aU1 .,'n-t($", "can", "not"]), max_size=20), st.booleans())
def test_the_scanners_short_cut_equals_its_pattern(parts, elision):
    text, language = "".join(parts), "french" if elision else "english"
    assert [t.form for t in tokens(text, language=language)] == _pattern(elision).findall(text)


@given(st.lists(st.text("acehkmtyz", min_size=1, max_size=6), max_size=30))
def test_sounds_equal_their_plain_twin(words):
    rules = dict(rule.split(":") for rule in _SOUNDS.split())

    def sound(word):
        silent = len(word) > 4 or (len(word) > 2 and word[-2] == word[-3])
        said = re.sub("|".join([*rules, *["e$"] * silent]), lambda m: rules.get(m[0], ""), word)
        return re.sub(r"(.)\1+", r"\1", said)

    found = sounds(Packed.of(words), np.ones(len(words), bool))
    assert found.tolist() == stsframe.Strings.intern(map(sound, words)).ids.tolist()


def test_a_changed_table_has_another_pin(tmp_path):
    from stsframe_words.lexicon import TABLE

    (changed := tmp_path / "changed.npz").write_bytes(TABLE.read_bytes() + b"\0")
    assert stsframe.build("tokenizer", "words").pins() == {"lemmas": table_pin(TABLE)}
    assert table_pin(changed) != table_pin(TABLE)
