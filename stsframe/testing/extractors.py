"""Checks for feature extractors."""

from typing import Any

import numpy as np

from stsframe.components import contracts
from stsframe.components.capabilities import (
    FindsConflicts,
    Fits,
    learns_from_gold,
    offers,
)
from stsframe.testing.subject import ODD, PLAIN, TRAINING, Rows, Subject, expect, pairs, saved_state
from stsframe.training.bundled_metrics import pearson


def _fitted(subject: Subject) -> Any:
    extractor = subject.fresh()
    if offers(extractor, Fits):
        scores = np.array([pair[2] for pair in TRAINING])
        labels, groups = np.where(scores > 0.6, "yes", "no"), np.arange(len(scores)) % 2
        contracts.fit(extractor, pairs(TRAINING), scores, labels, groups)
    return extractor


def _rows(extractor: Any) -> Rows:
    return lambda texts: contracts.features(extractor, pairs(texts)).tolist()


def stable_columns(subject: Subject) -> None:
    before = contracts.columns(subject.fresh())
    extractor = _fitted(subject)
    _rows(extractor)(PLAIN)
    expect(contracts.columns(extractor) == before, "the columns change with fitting or use")


def odd_text(subject: Subject) -> None:
    rows = _rows(_fitted(subject))
    rows(ODD)
    rows([("", "")])


def valid_findings(subject: Subject) -> None:
    if offers(extractor := _fitted(subject), FindsConflicts):
        texts = PLAIN + ODD
        for pair, kind, message in extractor.findings(pairs(texts)):
            expect(0 <= pair < len(texts), f"a finding is about pair {pair} of {len(texts)}")
            expect(kind.split() == [kind] and message, "a finding needs a one-word kind and words")
            expect(texts[pair][0] != texts[pair][1], f"{texts[pair][0]!r} conflicts with itself")


def batch_independence(subject: Subject) -> None:
    subject.expect_alone(_rows(_fitted(subject)), PLAIN)


def order_independence(subject: Subject) -> None:
    subject.expect_any_order(_rows(_fitted(subject)), PLAIN)


def determinism(subject: Subject) -> None:
    subject.expect_repeatable(lambda: _rows(_fitted(subject)), PLAIN)


def declared_gold(subject: Subject) -> None:
    """No honest feature can follow gold that is drawn at random."""
    if not offers(extractor := subject.fresh(), Fits) or learns_from_gold(extractor):
        return
    texts = pairs([(f"{a[0]} {b[0]}", f"{b[1]} {a[1]}") for a in TRAINING for b in TRAINING])
    scores = np.random.default_rng(0).permutation(len(texts)) % 2.0
    contracts.fit(
        extractor, texts, scores, np.where(scores, "yes", "no"), np.arange(len(texts)) % 2
    )
    found = np.abs(pearson(scores, contracts.features(extractor, texts).T))
    fault = "a feature of the training pairs gives their gold away; set learns_from_gold = True"
    expect(not (found > 0.7).any(), fault)


def save_and_load(subject: Subject) -> None:
    if offers(extractor := _fitted(subject), Fits):
        loaded = subject.fresh()
        loaded.set_state(saved_state(extractor))
        same = subject.same(_rows(extractor)(PLAIN), _rows(loaded)(PLAIN))
        expect(same, "a copy with the saved state gives other features")


CHECKS = [
    stable_columns,
    odd_text,
    valid_findings,
    batch_independence,
    order_independence,
    determinism,
    declared_gold,
    save_and_load,
]
