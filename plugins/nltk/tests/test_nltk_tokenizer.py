import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st
from nltk.tokenize import TreebankWordTokenizer

import stsframe

# `porter` and `dutch_porter` are second algorithms for a language.
LANGUAGES = [name for name in Stemmer.algorithms() if "porter" not in name]


def tokens(text, **settings):
    spec = {"name": "nltk", "stop_words": "package", **settings}
    return stsframe.build("tokenizer", spec).tokenize([text])[0]


def content(text, **settings):
    return [token.stem for token in tokens(text, **settings) if not token.stop]


@pytest.mark.parametrize(
    "text", ["She isn't here, and we can't wait.", "John's dog won't eat 1,500.25 grams!"]
)
def test_english_is_cut_where_nltk_cuts_it(text):
    assert [token.form for token in tokens(text)] == TreebankWordTokenizer().tokenize(text)


def test_english_has_porters_stems_and_nltks_stop_words(data):
    found = content("The ponies aren’t generously running", stop_words="nltk")
    assert found == ["poni", "gener", "run"]


def test_spanish_has_snowballs_stems_and_nltks_stop_words(data):
    found = content("Los niños corrían por las montañas", language="spanish", stop_words="nltk")
    assert found == ["niñ", "corr", "montañ"]


def test_stop_words_can_be_turned_off():
    assert content("the cats") == ["cat"]
    assert content("the cats", stop_words="none") == ["the", "cat"]


def test_combining_marks_stay_in_their_word():
    assert [token.form for token in tokens("लड़कियाँ खेलती", language="hindi")] == ["लड़कियाँ", "खेलती"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_model_can_be_made_in_every_language_that_snowball_stems(language):
    model = stsframe.Model.from_run("demo/demo", [f"language={language}", "features=[sm]"])
    texts = ["tabo kimu", "tabo rase", "lopu nevi"]
    model.fit([texts[0]] * 3, texts, scores=[1, 0.5, 0])
    assert model.config["features"]["sm"]["tokenizer"]["language"] == language
    assert model.score("kimu", "kimu") > model.score("kimu", "nevi")


@given(st.text())
def test_tokens_are_the_text_without_its_spaces(text):
    found = tokens(text)
    assert all(text[token.start : token.end] == token.form for token in found)
    assert "".join("".join(token.form for token in found).split()) == "".join(text.split())
