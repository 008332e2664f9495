"""Checks for word_sims."""

import functools
import itertools
from collections.abc import Sequence
from typing import Any

from stsframe.components import contracts
from stsframe.components.capabilities import Tunable, offers
from stsframe.components.specs import clone
from stsframe.testing.subject import Subject, expect
from stsframe.text.tokens import Strings

_WORDS = ["dog", "dogs", "Dog", "cat", "puppy", "running", "run", "the", "hot", "cold", "qzxv", "a"]
_ODD = ["", "?", "...", "n't", "007", "3.5", "你好", "مرحبا", "🙂", "cafe\u0301", "a" * 300, "dog"]
_PAIRS = list(itertools.product(_WORDS, repeat=2))


def _values(word_sim: Any, pairs: Sequence[tuple[str, ...]]) -> list[float]:
    ids, words = Strings.intern(word for pair in pairs for word in pair)
    left, right = ids[::2].copy(), ids[1::2].copy()
    return list(contracts.similarities(word_sim, words, left, right).tolist())


def value_range(subject: Subject) -> None:
    word_sim = subject.fresh()
    _values(word_sim, _PAIRS)
    for setting, bounds in word_sim.tunable.items() if offers(word_sim, Tunable) else ():
        for bound in bounds:
            _values(clone(word_sim, **{setting: bound}), _PAIRS)


def identity(subject: Subject) -> None:
    word_sim = subject.fresh()
    for word in [*_WORDS, *filter(None, _ODD)]:
        value = word_sim(word, word)
        expect(subject.same(1.0, value), f"{word!r} against itself gives {value}, not 1")


def odd_text(subject: Subject) -> None:
    _values(subject.fresh(), list(itertools.product(_ODD, repeat=2)))


def batch_independence(subject: Subject) -> None:
    word_sim = subject.fresh()
    for pair, value in zip(_PAIRS, _values(word_sim, _PAIRS), strict=True):
        expect(subject.same(value, word_sim(*pair)), f"batch and a call differ on {pair}")


def order_independence(subject: Subject) -> None:
    word_sim = subject.fresh()
    subject.expect_any_order(lambda pairs: _values(word_sim, pairs), _PAIRS)


def determinism(subject: Subject) -> None:
    subject.expect_repeatable(lambda: functools.partial(_values, subject.fresh()), _PAIRS)


CHECKS = [value_range, identity, odd_text, batch_independence, order_independence, determinism]
