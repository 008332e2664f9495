import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_words import StringTable, table, table_pin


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
    found = StringTable.of(listed).rows(wanted)
    assert found.tolist() == [listed.index(word) if word in listed else -1 for word in wanted]


def test_strings_of_one_hash_are_told_apart():
    # Thue-Morse strings collide under any polynomial hash of 64 bits.
    word = "".join("ab"[k.bit_count() % 2] for k in range(2048))
    twin = word.translate(str.maketrans("ab", "ba"))
    assert (StringTable.of([word]).slots == StringTable.of([twin]).slots).all()
    assert StringTable.of([word]).rows([word, twin]).tolist() == [0, -1]


@given(words)
def test_compiled_interning_equals_the_cores(values):
    chars, bounds = stsframe.code_points(values)
    ids, _, _ = table.intern(chars, bounds[:-1], bounds[1:])
    assert ids.tolist() == stsframe.Strings.intern(values).ids.tolist()


def test_a_changed_table_has_another_pin(tmp_path):
    from stsframe_words.lexicon import TABLE

    (changed := tmp_path / "changed.npz").write_bytes(TABLE.read_bytes() + b"\0")
    assert stsframe.build("tokenizer", "words").pins() == {"lemmas": table_pin(TABLE)}
    assert table_pin(changed) != table_pin(TABLE)
