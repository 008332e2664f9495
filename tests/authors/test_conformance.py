"""Every bundled component conforms, and every check catches a broken one."""

import dataclasses
import itertools
import re
from dataclasses import dataclass

import numpy as np
import pytest

import stsframe
from stsframe import Finding, Link, Token, Tokens
from stsframe.components.registry import COMPONENTS, registry
from stsframe.testing import ConformanceError, check_component, checks_for

# Those that need a large model are checked in their own plugins' tests.
ELSEWHERE = {"onnx", "twe", "transformers"}
BUNDLED = [
    (kind, name)
    for kind in COMPONENTS
    for name, _, plugin in registry().offers(kind)
    if plugin.name not in ELSEWHERE
]


@pytest.mark.parametrize(("kind", "name"), BUNDLED)
def test_bundled_components_conform(data, kind, name):
    check_component(stsframe.build(kind, name), n_features=1 if name == "raw" else 5)


calls = itertools.count(1)


@dataclass
class Faulty:
    """Each subclass works, but for the one fault that is named after the check for it."""

    fault: str = ""

    def drift(self, place, size):
        """What a result wrongly depends on."""
        sources = {
            "batch_independence": size,
            "order_independence": place,
            "determinism": next(calls),
        }
        return sources.get(self.fault, 0)


class Tokenizer(Faulty):
    layers = ("stem",)

    def tokenize(self, texts):
        lists = [self.split(text, self.drift(i, len(texts))) for i, text in enumerate(texts)]
        return Tokens.from_lists(lists, self.layers)

    def annotate(self, words):
        glue = "" if self.fault == "given_tokens" else " "
        return self.tokenize([glue.join(text) for text in words])

    def split(self, text, drift):
        if self.fault == "odd_text":
            text.encode("ascii")
        shift = self.fault == "valid_tokens"
        return [
            Token(form=m[0], start=m.start() + shift, end=m.end(), stem=f"{m[0]}{drift}")
            for m in re.finditer(r"\S+", text)
        ]


class WordSim(Faulty):
    def __call__(self, a, b):
        if a == b:
            return 0.9 if self.fault == "identity" else 1.0
        return {"value_range": -0.1, "odd_text": 0 if a else np.nan}.get(self.fault, 0.0)

    def batch(self, words, left, right):
        values = [self(words[i], words[j]) for i, j in zip(left, right, strict=True)]
        return [value / (1 + self.drift(k, len(values))) for k, value in enumerate(values)]


class Aligner(Faulty):
    tokenizer = Tokenizer()

    def align(self, pairs):
        lengths = np.diff(pairs.tokens(self.tokenizer).bounds)
        shortest = np.minimum(lengths[pairs.a], lengths[pairs.b])
        return [self.links(n, self.drift(k, len(pairs))) for k, n in enumerate(shortest)]

    def links(self, length, drift):
        count = {"identity": 0, "odd_text": 1}.get(self.fault, min(length, 1))
        return (
            [Link(0, 0, 1 / (1 + drift), "first")]
            * count
            * (1 + (self.fault == "valid_alignments"))
        )


class Extractor(Faulty):
    mean = 1.0

    def columns(self):
        return [f"x{self.mean}" if self.fault == "stable_columns" else "x"]

    def fit(self, pairs, scores):
        self.mean = float(scores.mean())
        if self.fault == "declared_gold":
            self.known = dict(zip(pairs, scores.tolist(), strict=True))

    def get_state(self):
        return {} if self.fault == "save_and_load" else {"mean": self.mean}

    def set_state(self, state):
        vars(self).update(state)

    def findings(self, pairs):
        return [Finding(len(pairs), "kind", "words")] if self.fault == "valid_findings" else []

    def extract(self, pairs):
        if known := getattr(self, "known", None):
            return [[known.get(pair, 0.5)] for pair in pairs]
        lengths = [
            len(pairs[k][0]) or (np.nan if self.fault == "odd_text" else 0)
            for k in range(len(pairs))
        ]
        return [[n * self.mean + self.drift(k, len(pairs))] for k, n in enumerate(lengths)]


class Learner(Extractor):
    targets = ("score",)
    columns = extract = property()

    def fit(self, features, target, groups):
        self.mean = np.nan if self.fault == "odd_features" and not features.std() else target.mean()

    def predict(self, features):
        scores = [self.mean + self.drift(k, len(features)) for k in range(len(features))]
        return np.array(scores)[:, None] if self.fault == "valid_predictions" else np.array(scores)

    def contributions(self, features):
        share = 1 if self.fault == "contributions_add_up" else 0
        return np.column_stack([share * features, self.predict(features)])


SOUND = [Tokenizer(), WordSim(), Aligner(), Extractor(), Learner()]


@pytest.mark.parametrize("sound", SOUND, ids=lambda one: type(one).__name__)
def test_each_check_passes_a_sound_component_and_catches_its_fault(sound):
    check_component(sound)
    for name in checks_for(sound):
        with pytest.raises(ConformanceError) as caught:
            check_component(dataclasses.replace(sound, fault=name))
        assert name in caught.value.failures


def test_something_that_is_no_component_is_refused():
    with pytest.raises(ConformanceError, match="lacks"):
        check_component(Faulty())
    with pytest.raises(TypeError, match="instance"):
        check_component(WordSim)


def test_a_feature_may_not_rest_on_hash():
    class Hashed(Extractor):
        def extract(self, pairs):
            return [[hash(a) % 1000] for a, _ in pairs]

    with pytest.raises(ConformanceError, match=r"depend on hash\(\)"):
        check_component(Hashed())
