import gzip
import itertools
import json
import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe_vectors import wordllama

WORDS = ["cat", "dog", "Oslo", "café"]
TABLE = np.random.default_rng(0).normal(size=(4, 6)).astype("f4")


def vectors(**settings):
    return stsframe.build("word_sim", {"name": "vectors", **settings})


@pytest.fixture(
    params=["text", "fasttext", "binary", "binary with line ends", "glove", "gzip", "notepad"]
)
def file(request, tmp_path):
    """Each format as its own tool writes it. fastText's .vec has a space at each line's end."""
    kind, path = request.param, tmp_path / "vectors"
    content = b"" if kind == "glove" else b"4 6\n"
    for word, row in zip(WORDS, TABLE, strict=True):
        numbers = (
            row.astype("<f4").tobytes() if "binary" in kind else " ".join(map(str, row)).encode()
        )
        content += (
            word.encode() + b" " + numbers + {"binary": b"", "fasttext": b" \n"}.get(kind, b"\n")
        )
    if kind == "notepad":
        content = content.decode().replace("\n", "\r\n").encode("utf-8-sig")
    if kind == "gzip":
        path, content = path.with_suffix(".gz"), gzip.compress(content)
    path.write_bytes(content)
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


def test_missing_default_vectors_say_how_to_get_them(tmp_path):
    assert "MIT License" in (wordllama.FOLDER / "LICENSE").read_text()
    with pytest.raises(stsframe.UserError, match="pip install"):
        wordllama._table(tmp_path)


@pytest.fixture(scope="module")
def encode():
    """Byte-pair encoding as it is defined: by the list of merges, which the kernel never reads."""
    model = json.loads((wordllama.FOLDER / wordllama.VOCABULARY).read_bytes())["model"]
    ranks = {tuple(merge.split(" ")): rank for rank, merge in enumerate(model["merges"])}

    def plain(word):
        parts = ["▁", *word]
        while joins := [
            (ranks[p], k) for k, p in enumerate(itertools.pairwise(parts)) if p in ranks
        ]:
            _, k = min(joins)
            parts[k : k + 2] = [parts[k] + parts[k + 1]]
        return [model["vocab"][part] for part in parts]

    return plain


@given(word=st.text("abcdeilmnorstu", min_size=1, max_size=20))
def test_compiled_subwords_equal_their_plain_twin(encode, word):
    fewest = min(encode(word), encode(word.title()), key=len)
    pieces = [piece for piece in fewest if [piece] != encode("")]  # a bare word start means nothing
    expected = wordllama.installed(False).table[pieces].sum(axis=0)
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
