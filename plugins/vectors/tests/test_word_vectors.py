import gzip
import importlib.util
import logging
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

import stsframe
from stsframe_vectors import wordllama

WORDS = ["cat", "dog", "Oslo", "café"]
TABLE = np.random.default_rng(0).normal(size=(4, 6)).astype("f4")


def vectors(**settings):
    return stsframe.build("word_sim", {"name": "vectors", **settings})


@pytest.fixture(params=["text", "binary", "glove", "gzip"])
def file(request, tmp_path):
    """Written by gensim."""
    keyed, path = KeyedVectors(6), tmp_path / "vectors"
    keyed.add_vectors(WORDS, TABLE)
    binary, header = request.param == "binary", request.param != "glove"
    keyed.save_word2vec_format(path, binary=binary, write_header=header)
    if request.param == "gzip":
        path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes()))
        return path.with_suffix(".gz")
    return path


def test_files_are_read_and_missing_words_counted(file, caplog):
    caplog.set_level(logging.INFO)
    found = vectors(path=str(file)).word_vectors(["Cat", "dog", "oslo", "café", "otter"])
    assert found[:4] == pytest.approx(TABLE, abs=1e-6) and not found[4].any()
    assert "1 of 5 words have no vector" in caplog.text


def test_a_truncated_file_is_refused_before_training(file):
    file.write_bytes(file.read_bytes()[:-15])
    with pytest.raises(stsframe.UserError, match="truncated"):
        vectors(path=str(file)).prepare()


@pytest.fixture(scope="module")
def llama():
    folder = Path(importlib.util.find_spec("wordllama").origin).parent
    return Tokenizer.from_file(str(folder / wordllama.VOCABULARY))


@given(word=st.text("abcdeilmnorstu", min_size=1, max_size=20))
def test_compiled_pieces_are_those_of_the_tokenizers_library(llama, word):
    spellings = (llama.encode(w, add_special_tokens=False).ids for w in (word, word.title()))
    expected = wordllama.installed(False).table[min(spellings, key=len)].sum(axis=0)
    assert vectors().word_vectors([word])[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("definitions", [False, True])
def test_similarity_follows_meaning(definitions):
    alike = vectors(definitions=definitions)
    assert alike("doctor", "physician") > alike("doctor", "granite") + 0.3
    assert alike("15", "51") < 0.9 and alike("كتاب", "بيت") < 0.3


def test_the_cosine_is_of_the_summed_vectors():
    a, b = "red kettles boil water", "blue teapot"
    u, v = (vectors().word_vectors(text.split()).sum(axis=0) for text in (a, b))
    found = stsframe.build("features", "vector_cosine").extract(stsframe.Pairs([a], [b]))
    assert found.item() == pytest.approx(u @ v / np.linalg.norm(u) / np.linalg.norm(v), abs=1e-5)
