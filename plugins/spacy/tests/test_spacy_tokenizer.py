import pytest
import spacy

import stsframe

TEXT = "Mary didn't sell her two old horses in New York."


@pytest.fixture(scope="module")
def parser():
    return stsframe.build("tokenizer", "spacy")


def test_the_layers_are_spacys_own(parser):
    doc = spacy.load(stsframe.resource("en_core_web_sm"))(TEXT)
    found = parser.tokenize(["Another text comes first.", TEXT])[1]
    assert [(t.form, t.start, t.lemma, t.tag, t.pos, t.head, t.dep, t.stop) for t in found] == [
        (t.text, t.idx, t.lemma_.lower(), t.tag_, t.pos_, t.head.i, t.dep_, t.is_stop) for t in doc
    ]
    assert [token.entity for token in found[-4:]] == ["", "B-GPE", "I-GPE", ""]


def test_white_space_changes_only_the_offsets(parser):
    plain, spaced = (parser.tokenize([text])[0] for text in (TEXT, TEXT.replace(" ", " \n\t")))
    assert [(t.form, t.lemma, t.head) for t in spaced] == [(t.form, t.lemma, t.head) for t in plain]
    assert spaced[1].start == 7


def test_given_tokens_are_kept(parser):
    words = ["It", "isn't", "well-known", "U.S", "."]
    assert [token.form for token in parser.annotate([words, []])[0]] == words


def test_a_long_text_is_parsed_in_pieces_that_keep_sentences_whole(parser):
    text = " ".join([TEXT] * 100)
    found, size = parser.tokenize([text])[0], len(parser.tokenize([TEXT])[0])
    assert len(found) == 100 * size
    assert all(text[token.start : token.end] == token.form for token in found)
    assert all(token.head // size == place // size for place, token in enumerate(found))


def test_a_run_that_needs_entities_is_refused_without_them():
    with pytest.raises(stsframe.UserError, match="entity"):
        stsframe.Model.from_run("sts2016/align", ["tokenizer=spacy", "tokenizer.entities=false"])


def test_a_damaged_model_is_one_line(cli, tmp_path):
    folder = tmp_path / "cache/resources/en_core_web_sm"
    folder.mkdir(parents=True)
    (folder / "meta.json").write_text("{")
    # An installed copy of the model would be found first.
    (tmp_path / "en_core_web_sm.py").touch()
    done = cli("tokenizer=spacy", code=2, env={"STSFRAME_CACHE": tmp_path / "cache"})
    assert f"spaCy's model in {folder} is damaged" in done.stderr
