"""With real models, which come from the Hugging Face hub on first use."""

import json
import logging
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsframe
from stsframe.testing import check_component
from stsframe_transformers import checkpoints, hub, windows

sentence_transformers = pytest.importorskip(
    "sentence_transformers", reason="needs the extra: pip install '.[transformers]'"
)
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SHARED = " ".join(f"item {number} of the file was checked" for number in range(45))


def features(spec, a, b):
    extractor = stsframe.build("features", spec)
    rows = extractor.extract(stsframe.Pairs(a, b))
    return dict(zip((column.name for column in extractor.columns()), rows.T, strict=True))


def edit(path, **settings):
    path.write_text(json.dumps(json.loads(path.read_text()) | settings))


@pytest.mark.parametrize(
    "spec", ["bi_encoder", {"name": "nli", "units": 8, "directional": True}], ids=str
)
def test_conformance(spec):
    check_component(stsframe.build("features", spec), tolerance=1e-4)


def test_encoded_words_link_translations():
    word_sim = stsframe.build("word_sim", "encoded_words")
    check_component(word_sim, tolerance=1e-4)
    assert word_sim("dog", "Hund") > word_sim("dog", "Steuer") + 0.3


def test_the_multilingual_model_reads_across_languages():
    a = [
        "Das Paket wurde geliefert",
        "Das Paket wurde nicht geliefert",
        "Le chat dort",
        "Ich zahle 5 Euro",
    ]
    b = ["The parcel was delivered"] * 3 + ["I pay 8 euros"]
    found = stsframe.load("multilingual").predict(a, b)
    assert found.conflicts == ["", "negation", "", "number"]
    assert found.scores[0] > max(found.scores[1:3]) + 0.2


def test_the_cosine_is_the_librarys_own():
    a, b = ["A man plays a guitar.", "Taxes rose."], ["Someone makes music.", "Otters swim."]
    network = sentence_transformers.SentenceTransformer(str(checkpoints._folder(MINILM, None)))
    expected = network.similarity_pairwise(network.encode(a), network.encode(b))
    assert features("bi_encoder", a, b)["cosine"] == pytest.approx(expected.numpy(), abs=1e-5)


def test_nli_labels_have_a_direction_and_its_plain_columns_have_none():
    a = ["A black dog is running.", "A dog is running.", "The parcel was delivered."]
    b = ["A dog is running.", "A black dog is running.", "The parcel was not delivered."]
    labels = stsframe.build("features", "nli").labels(stsframe.Pairs(a, b))
    assert labels == ["ENTAILMENT", "NEUTRAL", "CONTRADICTION"]
    chances = stsframe.build("features", "nli").entailment(stsframe.Pairs(a, b))
    assert (chances > 0.5).tolist() == [True, False, False]
    for column in features({"name": "nli", "units": 400}, a, b).values():
        assert column[0] == pytest.approx(column[1], abs=1e-5)


@pytest.mark.parametrize(
    ("name", "column"), [("bi_encoder", "worst_low"), ("nli", "entailment_low_log")]
)
def test_the_end_of_a_long_text_counts(name, column, caplog):
    caplog.set_level(logging.INFO)
    a, b = f"{SHARED} and the claim was approved", f"{SHARED} and the claim was refused"
    same, different = features(name, [a, a], [a, b])[column]
    assert different < same - 0.01
    assert "windows" in caplog.text


@given(st.text(min_size=1, max_size=200), st.integers(4, 60))
def test_windows_hold_the_whole_text_and_fit(text, limit):
    starts = list(range(len(text)))
    pieces = windows.cut(text, starts, windows.count(len(starts), limit))
    assert "".join(pieces) == text and max(map(len, pieces)) <= limit


def test_a_local_folder_works_and_its_files_are_pinned(tmp_path):
    folder = shutil.copytree(checkpoints._folder(MINILM, None), tmp_path / "encoder")
    data = stsframe.dataset("demo/test")
    overrides = ["features=bi_encoder", f"features.bi_encoder.model='{folder}'"]
    model = stsframe.Model.from_run("demo/demo", overrides).fit(
        data.texts_a, data.texts_b, data.scores
    )
    model.save(tmp_path / "model")
    scores = stsframe.load(tmp_path / "model").score(data.texts_a, data.texts_b)
    assert np.corrcoef(scores, data.scores)[0, 1] > 0.8
    edit(
        folder / "1_Pooling/config.json",
        pooling_mode_cls_token=True,
        pooling_mode_mean_tokens=False,
    )
    checkpoints._digests.cache_clear()
    with pytest.raises(stsframe.UserError, match="features bi_encoder: configuration"):
        stsframe.load(tmp_path / "model")
    with (folder / "model.safetensors").open("r+b") as file:
        file.seek(-4, os.SEEK_END)
        file.write(b"else")
    shutil.copy(checkpoints._folder(MINILM, None) / "1_Pooling/config.json", folder / "1_Pooling")
    checkpoints._digests.cache_clear()
    with pytest.raises(stsframe.UserError, match="was trained with features bi_encoder: weights"):
        stsframe.load(tmp_path / "model")


@pytest.mark.parametrize("pooled", [True, False])
def test_a_prompt_is_not_counted_as_matching_words(tmp_path, pooled):
    folder = shutil.copytree(checkpoints._folder(MINILM, None), tmp_path / "encoder")
    prompts = {"query": "Represent this sentence for searching relevant passages: "}
    edit(folder / "config_sentence_transformers.json", prompts=prompts, default_prompt_name="query")
    edit(folder / "1_Pooling/config.json", include_prompt=pooled)
    encoder = stsframe.build("features", {"name": "bi_encoder", "model": str(folder)})
    short, long = encoder._encode(["taxes rose", "word " * 600])
    assert (len(short.tokens), len(long.tokens)) == (2, 600)


@pytest.fixture
def own_hub_cache(tmp_path, monkeypatch):
    """A copy of MiniLM's folder in a cache of the test's own."""
    whole = checkpoints._folder(MINILM, None)
    copy = tmp_path / "hub" / whole.relative_to(whole.parents[2])
    shutil.copytree(whole.parents[1], copy.parents[1], symlinks=True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("STSFRAME_CACHE", str(tmp_path / "cache"))
    assert all(path.resolve().is_relative_to(tmp_path) for path in copy.rglob("*"))
    return whole, copy


@pytest.mark.parametrize("checked_before", [False, True])
def test_a_download_that_was_cut_short_is_repaired(own_hub_cache, checked_before):
    whole, copy = own_hub_cache
    if checked_before:
        hub.snapshot(MINILM, None)
    (copy / "modules.json").unlink()  # without it the model opens, with other pooling
    (copy / "tokenizer.json").write_bytes((whole / "tokenizer.json").read_bytes()[:999])
    assert hub.snapshot(MINILM, None) == copy and copy.name == hub.REVISIONS[MINILM]
    assert checkpoints._digests(copy) == checkpoints._digests(whole)


def test_offline_a_whole_copy_serves_and_a_cut_one_is_refused(own_hub_cache, monkeypatch):
    _, copy = own_hub_cache
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert hub.snapshot(MINILM, None) == copy
    os.truncate(copy / "model.safetensors", 10**6)
    with pytest.raises(stsframe.UserError, match="cut short or damaged"):
        checkpoints._folder.__wrapped__(MINILM, None)


@pytest.mark.parametrize(
    ("name", "keys"), [("best", ["encoder", "nli"]), ("multilingual", ["encoder"])]
)
def test_the_shipped_models_pin_their_revisions_and_configurations(name, keys):
    saved = json.loads((Path(stsframe.__file__).parent / f"models/{name}/model.json").read_bytes())
    assert '"revision": null' not in json.dumps(saved)
    for key in keys:
        spec = saved["config"]["features"][key]
        assert spec["revision"] == hub.REVISIONS[spec["model"]]
        for what, digest in stsframe.build("features", spec).pins().items():
            assert saved["pins"][f"features {spec['name']}: {what}"] == [digest]


def test_unsuitable_models_are_refused(tmp_path):
    with pytest.raises(stsframe.UserError, match="safetensors"):
        stsframe.build("features", {"name": "bi_encoder", "model": str(tmp_path)}).prepare()
    with pytest.raises(stsframe.UserError, match="not an NLI model"):
        stsframe.build("features", {"name": "nli", "model": MINILM}).prepare()
