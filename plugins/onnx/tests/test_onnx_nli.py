import numpy as np
import pytest

import stsframe
from stsframe.testing import check_component

PAIRS = [
    ("A man is playing a guitar on a stage.", "A person plays an instrument."),
    ("A man is playing a guitar on a stage.", "Nobody is making music."),
    ("The parcel was sent on Monday. " * 30, "The parcel was insured."),
]


@pytest.fixture(scope="module")
def reader():
    return stsframe.build("features", "onnx_nli")


def test_it_tells_what_follows_from_what_is_denied_or_open(reader):
    assert reader.extract(stsframe.Pairs(*zip(*PAIRS, strict=True))).argmax(1).tolist() == [0, 2, 1]


def test_it_gives_what_the_network_gives_in_pytorch(reader):
    pytest.importorskip("sentence_transformers")
    pairs, exact = stsframe.Pairs(*zip(*PAIRS, strict=True)), stsframe.build("features", "nli")
    assert np.allclose(reader.entailment(pairs), exact.entailment(pairs), atol=0.05)
    assert np.allclose(reader.contradiction(pairs), exact.contradiction(pairs), atol=0.05)


def test_the_end_of_a_long_source_is_read(reader):
    source = "The weather was mild that year. " * 75 + "Maria owns a red bicycle."
    assert reader.entailment(stsframe.Pairs([source], ["Maria has a bike."]))[0] > 0.5


def test_it_conforms_and_refuses_another_network(reader, tmp_path):
    check_component(reader)
    for name in ("model.safetensors", "config.json", "tokenizer.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(stsframe.UserError, match="no DeBERTa-v3"):
        stsframe.build("features", {"name": "onnx_nli", "model": str(tmp_path)}).prepare()
