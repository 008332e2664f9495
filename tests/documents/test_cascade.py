"""What a costly model is asked, and that every shipped model does both jobs."""

from dataclasses import dataclass

import numpy as np
import pytest

import stsframe

SAME = "The rent is due on the first day.\n\n" * 20


@pytest.fixture
def costly(plugin):
    """A model whose inference finds that only what is about shops follows, and what it has read."""
    read = []

    @dataclass
    class Reader:
        """Stands for an inference model."""

        def columns(self):
            return [stsframe.Column("length")]

        def extract(self, pairs):
            return np.array([[abs(len(a) - len(b))] for a, b in pairs], float).reshape(-1, 1)

        def entailment(self, pairs):
            read.extend(pairs)
            return np.array([float("shop" in a + b) for a, b in pairs])

    plugin(feature_extractors={"reader": Reader})
    demo = stsframe.dataset("demo/train")
    model = stsframe.Model.from_run("custom/fast", ["features=reader"])
    return model.fit(demo.texts_a, demo.texts_b, demo.scores), read


def test_diff_has_only_rewordings_read(costly):
    model, read = costly
    old = ["The shop is open.", "The doctor is in.", "The fee is 5 euros."]
    new = ["The store is open.", "The physician is in.", "The fee is 7 euros."]
    found = model.diff(SAME + "\n\n".join(old), SAME + "\n\n".join(new))["passages"]
    assert [one["status"] for one in found[20:]] == ["reworded", "changed", "changed"]
    assert {text for pair in read for text in pair} == {*old[:2], *new[:2]}


def test_support_has_only_what_is_in_doubt_read(costly, model):
    reader, read = costly
    source = SAME + "The shop is open today. The doctor is here today."
    claims = ["The shop is open today.", "The shop is not open today.", "The physician is around."]
    quoted, invented, doubted = reader.support(source, claims)
    assert read == [("The doctor is here today.", claims[2])]
    assert quoted.support == 1 and invented == model.support(source, claims[1])[0]
    assert doubted.support < model.support(source, claims[2])[0].support
    reader.support(source, claims, overrides=["doubt=[0,1]"])
    assert claims[1] in [claim for _, claim in read]


@pytest.mark.parametrize(
    ("name", "extra"), [("balanced", "onnxruntime"), ("best", "sentence_transformers")]
)
def test_the_other_shipped_models(name, extra):
    pytest.importorskip(extra)
    model = stsframe.load(name)
    old, new = "The shop is open. You must pay.", "The store is open. You must not pay."
    assert [one["status"] for one in model.diff(old, new)["passages"]] == ["reworded", "changed"]
    true, false = model.support(old, ["The store is open.", "You must not pay."])
    assert true.support > 0.5 > false.support and false.conflict == "negation"
