import pytest

import stsframe

# Equal words alone, so that no list of paraphrases is needed.
EXACT = {"name": "sultan", "word_sim": "tversky", "threshold": 1}


def matcher(**settings):
    return stsframe.build("features", {"name": "constituents", **settings}, aligner=EXACT)


def row(a, b, extractor=None):
    extractor = extractor or matcher()
    values = extractor.extract(stsframe.Pairs([a], [b]))[0]
    return dict(zip([column.name for column in extractor.columns()], values, strict=True))


@pytest.mark.parametrize(
    "a, b, matched",
    [
        ("The dog chased a cat.", "A dog chased the ball.", "subject predicate"),
        ("The dog chased a cat.", "The cat chased a dog.", "predicate"),
        ("The dog chased a cat.", "A cat was chased by the dog.", "subject predicate object"),
        ("The soup is cold.", "The day was cold.", "predicate complement"),
        ("We met in Paris on Monday.", "They left Paris on Friday.", "location"),
        ("We met in Paris on Monday.", "They left Rome on Monday.", "time"),
        ("John Smith sang.", "We saw John Smith.", "person"),
        ("", "", ""),
    ],
)
def test_the_papers_yes_or_no_columns(a, b, matched):
    values = row(a, b)
    del values["keywords"]
    assert values == {name: name in matched.split() for name in values}


def test_keywords_are_the_aligned_share():
    assert row("Two dogs chased a cat.", "A big dog slept.")["keywords"] == pytest.approx(2 / 6)


def test_graded_matches_count_whole_phrases():
    a, b = "The big black dog barked.", "The small black dog barked."
    assert row(a, b)["subject"] == 1
    assert row(a, b, matcher(graded=True))["subject"] == pytest.approx(2 / 3)


def test_weights_make_common_words_count_less():
    weighted = matcher(weighted=True)
    weighted.fit(stsframe.Pairs(["A man ran.", "A man ate."], ["A man sat.", "A man won."]), None)
    loaded = stsframe.clone(weighted)
    loaded.set_state(weighted.get_state())
    a, b = "A man sang.", "A man danced."
    assert row(a, b, loaded)["keywords"] == row(a, b, weighted)["keywords"] < 0.3
    assert row(a, b)["keywords"] == 0.5


def test_any_aligner_will_do_if_its_tokenizer_parses():
    extractor = stsframe.build("features", "constituents", aligner="greedy", tokenizer="spacy")
    assert row("The dog chased a cat.", "A dog saw a bird.", extractor)["subject"] == 1
    with pytest.raises(stsframe.UserError, match="spacy"):
        stsframe.build("features", "constituents", aligner="greedy", tokenizer="words")
