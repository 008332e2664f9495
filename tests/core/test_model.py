import copy
import multiprocessing
import pickle
import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe.text.columns import tidy

TRAIN, TEST = stsframe.dataset("demo/train"), stsframe.dataset("demo/test")


@pytest.fixture(scope="module")
def model():
    return stsframe.load()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_model_can_be_copied(model, copied):
    model.info, model.threads = {"note": ["mine"]}, 1
    twin = copied(model)
    assert (twin.score(TEST.texts_a, TEST.texts_b) == model.score(TEST.texts_a, TEST.texts_b)).all()
    assert (twin.info, twin.threads) == ({"note": ["mine"]}, 1)
    assert twin.info["note"] is not model.info["note"]
    unfitted = copied(stsframe.Model.from_run("demo/demo"))
    assert unfitted.fit(TRAIN.texts_a, TRAIN.texts_b, TRAIN.scores).score("a cat", "a cat") > 3


def searches(model):
    return model.match(TEST.texts_a[:20], TRAIN.texts_b), model.dedupe(TRAIN.texts_b)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_search_after_its_parent(model):
    here = searches(model)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(searches, [model]).get(120) == here


def test_blank_texts_get_no_answer(model):
    assert np.isnan(model.score("", ""))
    found = model.predict(["not a cat", " ", None], ["a cat", "no", "not"])
    assert np.isnan(found.scores).tolist() == [False, True, True]
    assert found.conflicts == ["negation", "", ""]
    assert model.explain("", "a cat").score is None


def test_columns_as_python_users_hold_them(model):
    assert model.score(pd.Series([60614, None]), ["60614", "1"])[0] == 1
    assert model.score({"k": "a cat"}, ["a cat"]) == [1]


@given(st.text("ae\u0301\u0323\u0308 ́한\u1100\u1161🙂", max_size=29))
def test_tidy_is_nfc(text):
    assert tidy(text) == unicodedata.normalize("NFC", text).strip()


def test_tidy_keeps_every_mark_of_a_long_run():
    text = "x" + "\u0301\u0323" * 100_000
    assert sorted(tidy(text)) == sorted(text)


@dataclass
class ByHeart:
    """Knows each training pair's label, and nothing else."""

    def columns(self):
        return ["known"]

    def fit(self, pairs, scores, labels, groups):
        assert len(labels) == len(groups) == len(pairs)
        self.known_ = {
            a + b: float(label == "yes") for (a, b), label in zip(pairs, labels, strict=True)
        }

    def extract(self, pairs):
        return [[self.known_.get(a + b, 0.5)] for a, b in pairs]

    def get_state(self):
        return self.known_

    def set_state(self, state):
        self.known_ = dict(state)


@pytest.mark.parametrize("held_out", [True, False])
def test_features_that_learn_from_the_gold_are_held_out(plugin, held_out):
    cls = dataclass(type("Own", (ByHeart,), {} if held_out else {"learns_from_gold": False}))
    plugin(feature_extractors={"by_heart": cls})
    texts = [f"text {n}" for n in range(60)]
    labels = np.random.default_rng(0).choice(["yes", "no"], 60).tolist()
    model = stsframe.Model.from_run("demo/demo", ["features=by_heart", "learner=linear"])
    right = np.mean(
        np.array(model.fit(texts, texts, labels=labels).predict(texts, texts).labels) == labels
    )
    assert right < 0.7 if held_out else right == 1
    features = stsframe.PairFeatures("demo/demo", ["features=by_heart"])
    found = features.fit_transform(list(zip(texts, texts, strict=True)), labels)
    assert set(found.ravel()) == ({0.5} if held_out else {0, 1})


def test_a_misspelt_capability_is_reported(plugin, caplog):
    plugin(feature_extractors={"typo": dataclass(type("Typo", (ByHeart,), {"finding": print}))})
    assert "'typo' of the plugin 'inline' has 'finding'; did you mean 'findings'?" in caplog.text


def test_the_search_takes_the_encoder_and_label_that_the_config_names(tmp_path):
    both = ["+features.other.name=vector_cosine", "features.other.stop_words=false"]
    vectors = []
    for encoder in ("meaning", "other"):
        model = stsframe.Model.from_run("fast", [*both, f"search.encoder={encoder}"])
        vectors.append(model.embed(["the cat"]))
    assert not np.allclose(*vectors)
    labels = ["gleich" if score > 3.5 else "anders" for score in TRAIN.scores]
    model = stsframe.Model.from_run("demo/demo")
    model.fit(TRAIN.texts_a, TRAIN.texts_b, labels=labels).save(tmp_path)
    assert '"same_label": "gleich"' in (tmp_path / "model.json").read_text()
    named = stsframe.Model.from_run("fast", ["search.same_label=same"])
    with pytest.raises(stsframe.UserError, match="unknown label 'same'"):
        named.fit(TRAIN.texts_a, TRAIN.texts_b, labels=TRAIN.labels)
