import json
import os
import shutil
import subprocess
import sys

import msgspec
import numpy as np
import pytest

import stsframe
from stsframe.scoring.scorer import load_scorer
from stsframe.testing import check_component
from stsframe_onnx import files, network

DEMO = stsframe.dataset("demo/test")


@pytest.fixture(scope="module")
def folder():
    try:
        return files.locate(files.MINILM, None, None)[0]
    except stsframe.UserError as error:
        pytest.skip(f"needs the hub: {error}")


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("model.onnx"))


@pytest.fixture
def encoded(monkeypatch):
    """The texts that go through a network."""
    texts, vector = [], network.Network.vector
    monkeypatch.setattr(network.Network, "vector", lambda n, t: texts.append(t) or vector(n, t))
    return texts


def encoder(**settings):
    return stsframe.build("features", {"name": "onnx_encoder", **settings})


def test_it_conforms_with_no_tolerance_for_the_batch(folder):
    check_component(encoder(), tolerance=1e-12)


def test_balanced_knows_a_paraphrase_in_other_words_and_still_flags_conflicts(folder):
    a = ["I was charged twice", "I was charged twice", "Take 5 mg daily"]
    b = ["There is a duplicate payment on my card", "Otters hold hands", "Take 5 ml daily"]
    found = stsframe.load("balanced").predict(a, b)
    assert found.scores[0] > stsframe.load().score(a[0], b[0]) + 0.08
    assert found.scores[1] < 0.15
    assert list(map(bool, found.conflicts)) == [False, False, True]


def test_sentences_can_be_ranked_by_the_cosine_but_for_a_twin_with_a_conflict(folder):
    scorer = load_scorer("balanced")
    model, left, right = stsframe.Model(scorer), DEMO.texts_a[:30], DEMO.texts_b[30:]

    def mean_cosine(meaning):
        scorer.search = msgspec.structs.replace(scorer.search, meaning=meaning, spelling=0)
        found = [one.right_text for one in model.match(left, right, threshold=0)]
        return (model.embed(left) * model.embed(found)).sum(axis=1).mean()

    assert mean_cosine(0) < mean_cosine(1)
    text = "The parcel was delivered on Monday"
    twin, same = "The parcel was not delivered on Monday", "The package arrived on Monday"
    assert (model.embed([twin, same]) @ model.embed(text)[0]).argmax() == 0
    assert model.match([text], [twin, same])[0].right_text == same


def test_a_text_is_encoded_once_and_an_index_keeps_its_vectors(folder, encoded, tmp_path):
    model, right = stsframe.load("balanced"), sorted(set(DEMO.texts_b))
    encoded.clear()
    model.index(right).save(tmp_path)
    model.dedupe(right)
    assert sorted(text for text in encoded if text != "a") == right
    index = stsframe.load_index(tmp_path)
    encoded.clear()
    hits = index.search("somebody cooks dinner", top=5)
    assert encoded == ["somebody cooks dinner"]
    fresh = stsframe.load("balanced").score([encoded[0]] * 5, [hit.text for hit in hits])
    assert [hit.score for hit in hits] == pytest.approx(fresh, abs=1e-6)


def test_the_end_of_a_long_text_counts(folder):
    start = "The committee met again. " * 60
    a, b = (f"{start}{end * 40}" for end in ("Otters swim. ", "Taxes rose. "))
    assert encoder().extract(stsframe.Pairs([a], [b]))[0, 0] < 0.97


def test_a_folder_brings_its_own_pooling_and_is_pinned_with_it(folder, copy):
    (copy / "1_Pooling").mkdir()
    modes = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    (copy / "1_Pooling/config.json").write_text(json.dumps(modes))
    own, usual = encoder(model=str(copy)), encoder()
    assert np.array_equal(own.embed(["a cat"]), encoder(pooling="cls").embed(["a cat"]))
    assert not np.allclose(own.embed(["a cat"]), usual.embed(["a cat"]), atol=0.01)
    assert own.pins()["weights"] == usual.pins()["weights"]
    assert own.pins()["configuration"] != usual.pins()["configuration"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("onnx/model_quantized.onnx", b"half", "cannot open the model"),
        ("onnx/model_quantized.onnx", None, "has no onnx/model_quantized.onnx or"),
        ("tokenizer.json", None, "has no tokenizer.json"),
    ],
)
def test_a_broken_folder_is_named(copy, name, content, message):
    (copy / name).unlink()
    if content:
        (copy / name).write_bytes(content)
    with pytest.raises(stsframe.UserError, match=message):
        encoder(model=str(copy)).prepare()


def test_a_failed_download_is_one_line(cli, tmp_path):
    offline = {"HF_HUB_CACHE": tmp_path / "empty", "HF_HUB_OFFLINE": 1}
    [line] = cli("score", "a", "b", "--model", "balanced", env=offline, code=2).stderr.splitlines()
    assert "could not be fetched" in line


def test_a_damaged_download_is_mended_and_torch_is_never_imported(folder, tmp_path):
    home = tmp_path / folder.parents[1].name / "snapshots" / folder.name
    shutil.copytree(folder, home, ignore=shutil.ignore_patterns("model.onnx"))
    (home / "tokenizer.json").write_text("{")
    code = "import stsframe, sys; stsframe.load('balanced').score('a', 'b')"
    code += "; sys.exit('torch' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"HF_HUB_CACHE": str(tmp_path)}
    )


@pytest.mark.parametrize("name", ["model.onnx.data", "weights/" + "w" * 130])
def test_external_weights_are_pinned(tmp_path, name):
    size = bytes([len(name)] if len(name) < 128 else [len(name) | 128, 1])
    (tmp_path / "model.onnx").write_bytes(b"\x0a\x08location\x12" + size + name.encode() + b"j")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    found = []
    for weights in (b"one", b"other"):
        (tmp_path / name).write_bytes(weights)
        found.append(files.pins.__wrapped__(tmp_path, "model.onnx"))
    assert found[0] != found[1]


def test_telemetry_is_off_and_stores_no_device_id(folder, tmp_path):
    code = "import stsframe, sys; stsframe.build('features', {'name': 'onnx_encoder', 'model': "
    code += "sys.argv[1]}).prepare(); import huggingface_hub.constants as hub; "
    code += "assert hub.HF_HUB_DISABLE_TELEMETRY"
    env = {k: v for k, v in os.environ.items() if "TELEMETRY" not in k and "XDG_" not in k}
    env |= {"HOME": str(tmp_path), "STSFRAME_CACHE": str(stsframe.cache_dir())}
    subprocess.run([sys.executable, "-c", code, folder], check=True, env=env)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
