import itertools

import msgspec
import numpy as np
import pytest

import stsframe
from stsframe.scoring.scorer import load_scorer


@pytest.fixture(scope="module")
def texts(policy):
    return {
        "terms": policy("2020/github-terms-of-service"),
        "revised": policy("2023/github-terms-of-service"),
        "privacy": policy("2020/github-privacy-statement"),
        "other": " ".join(stsframe.dataset("demo/train").texts_a),
    }


def test_revisions_then_a_genre_then_the_unrelated(model, texts):
    others = [texts[name] for name in ("revised", "privacy", "other")]
    revised, genre, unrelated = scores = model.score([texts["terms"]] * 3, others)
    assert revised > 0.9
    assert unrelated < genre < 0.55
    assert unrelated < 0.15
    assert model.score(others[1], texts["terms"]) == pytest.approx(scores[1])


def test_a_conflict_inside_a_document_is_found(model, texts):
    edited = texts["terms"].replace("You must be a human", "You must not be a human")
    found = model.predict(["a cat", texts["terms"]], ["a cat", edited])
    assert found.conflicts == ["", "negation"]
    assert 0.9 < found.scores[1] < 1


def test_dedupe_keeps_a_genre_apart(model, texts):
    members = model.dedupe(list(texts.values()), threshold=0.8, conflicts="none")
    terms, revised, privacy, other = (member.group for member in members)
    assert terms == revised
    assert len({terms, privacy, other}) == 3


def test_sentences_and_models_without_the_setting_score_as_one_piece(texts):
    scorer, demo = load_scorer(), stsframe.dataset("demo/train")
    long = [" and ".join(text.rstrip(".").lower() for text in demo.texts_a[k::9]) for k in (0, 1)]
    a, b = (
        [*demo.texts_a, long[0][:900], texts["terms"]],
        [*demo.texts_b, long[1][:900], texts["privacy"]],
    )
    scores = scorer.scores(a, b)
    scorer.output = msgspec.structs.replace(scorer.output, passages=False)
    assert np.flatnonzero(~np.isclose(scorer.scores(a, b), scores)).tolist() == [len(a) - 1]
    assert not stsframe.Model.from_run("custom/fast").config["output"]["passages"]


def test_explain_adds_up_at_every_length_and_points_to_diff(model, texts):
    for length, other in itertools.product((300, 5000), ("revised", "other")):
        a, b = texts["terms"][2000:][:length], texts[other][2000:][:length]
        found = model.explain(a, b)
        assert found.score == model.score(a, b)
        assert sum(part.value for part in found.contributions) == pytest.approx(found.score)
        assert ("stsframe diff" in str(found)) == (length == 5000)


def test_explain_on_two_files_points_to_diff(run):
    assert "stsframe diff" in run("explain", "pairs.csv", "orders.csv").err
