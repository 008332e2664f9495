import numpy as np
import pytest

import stsframe

FRAMES = [
    f"the {{}} is {verb} near the {place}"
    for verb in ("singing", "waiting", "eating", "running")
    for place in ("river", "station", "kitchen")
]


def changes(frames):
    a = [frame.format(word) for word in ("man", "dog") for frame in frames]
    b = [frame.format(word) for word in ("woman", "cat") for frame in frames]
    return stsframe.Pairs(a, b)


def fitted(pairs, scores):
    extractor = stsframe.build("features", "precedents")
    extractor.fit(pairs, np.asarray(scores, float))
    return extractor


@pytest.mark.parametrize("ratings", [(0.9, 0.1), (0.1, 0.9)])
def test_a_change_of_words_carries_its_rating_to_new_sentences(ratings):
    extractor = fitted(changes(FRAMES), np.repeat(ratings, len(FRAMES)))
    found = extractor.extract(changes(["the {} is sleeping near the bridge"]))[:, 0]
    assert found == pytest.approx(ratings, abs=0.3)


def test_training_pairs_do_not_see_their_own_scores():
    data = stsframe.dataset("demo/train")
    twice = stsframe.Pairs([*data.texts_a, *data.texts_b], [*data.texts_b, *data.texts_a])
    noise = np.tile(np.random.default_rng(0).random(len(data)), 2)
    shift = fitted(twice, noise).extract(twice)[:, 1]
    assert np.corrcoef(shift, noise)[0, 1] < 0.2
