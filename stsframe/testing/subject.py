"""The component under test, the texts that it is tried on, and what the kinds' checks share."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from unittest import mock

import numpy as np

from stsframe.components import contracts
from stsframe.components.capabilities import (
    Prepares,
    offers,
)
from stsframe.components.specs import clone
from stsframe.runtime.state import pack, unpack
from stsframe.text.pairs import Pairs

# Model-written pairs with model-given scores from 0 to 1.
TRAINING = [
    ("A man is slicing two onions.", "Two onions are being cut by a man.", 0.9),
    ("The parcel was delivered.", "The parcel was not delivered.", 0.5),
    ("Prices rose in March.", "Prices fell in March.", 0.55),
    ("Maria flew from Oslo to Rome.", "Maria travelled to Rome from Oslo.", 0.85),
    ("A dog runs on the beach.", "The committee rejected the budget.", 0.0),
    ("She plays the violin well.", "She is a good violinist.", 0.8),
    ("The bank of the river is muddy.", "The bank raised its interest rate.", 0.1),
    ("Children are playing outside.", "Children are playing outside.", 1.0),
]
PLAIN = [
    ("A woman is peeling three potatoes.", "A lady peels some potatoes."),
    ("The red kettle isn't boiling.", "The red teapot is boiling."),
    ("Tom owes Mara 15 dollars.", "Mara owes Tom 50 dollars."),
    ("A red dog chased the red ball.", "Otters hold hands while they sleep."),
    ("The red kettle isn't boiling.", "A lady peels some potatoes."),
    ("Big ships leave the harbour.", "Big ships leave the harbour."),
]
ODD_TEXTS = [
    "", " \t\n", "of the", "???", "x", "007", "3.5 1,500 -2 1e999", "你好，世界", "مرحبا بالعالم",
    "🙂🙂 👩‍👩‍👧", "Cafe\u0301 İstanbul ß #4, isn’t it?", "<b>${x}</b> =1+1\x00", "a" * 300,
    "very " * 200,
]  # fmt: skip
ODD = [(text, other) for text in ODD_TEXTS for other in (text, PLAIN[0][0])]
ODD += [(PLAIN[0][0], text) for text in ODD_TEXTS]

Rows = Callable[[Sequence[Any]], Sequence[Any]]


@dataclass(frozen=True)
class Subject:
    component: Any
    tolerance: float
    n_features: int

    def fresh(self) -> Any:
        copy = clone(self.component)
        if offers(copy, Prepares):
            copy.prepare()
        return copy

    def same(self, one: Any, other: Any) -> bool:
        """Whether numbers, strings, or nested sequences of them are equal within the tolerance."""
        if isinstance(one, list | tuple | np.ndarray):
            return len(one) == len(other) and all(map(self.same, one, other))
        if isinstance(one, float | np.floating):
            return bool(np.isclose(one, other, self.tolerance, self.tolerance, equal_nan=True))
        return bool(one == other)

    def expect_alone(self, rows: Rows, items: Sequence[Any]) -> None:
        for item, row in zip(items, rows(items), strict=True):
            expect(self.same(rows([item])[0], row), f"{item!r} gives another result on its own")

    def expect_any_order(self, rows: Rows, items: Sequence[Any]) -> None:
        expect(self.same(rows(items[::-1])[::-1], rows(items)), "results change with the order")

    def expect_repeatable(self, make: Callable[[], Rows], items: Sequence[Any]) -> None:
        rows = make()
        first = rows(items)
        expect(self.same(first, rows(items)), "a second call gives another result")
        expect(self.same(first, make()(items)), "a second copy gives another result")
        with mock.patch("builtins.hash", _hash_of_another_process):
            same = self.same(first, make()(items))
        expect(same, "results depend on hash(), which differs between processes; use zlib.crc32")


def _hash_of_another_process(value: object, own: Callable[[object], int] = hash) -> int:
    """Python salts the hashes of strings anew in each process. Live dicts must keep theirs."""

    def salted(one: object) -> bool:
        whole = isinstance(one, tuple | frozenset) and any(map(salted, one))
        return whole or isinstance(one, str | bytes)

    caller = getattr(inspect.currentframe(), "f_back", None)
    in_a_dict = caller is not None and caller.f_code.co_name == "__hash__"
    return own((value, "salt") if salted(value) and not in_a_dict else value)


def expect(condition: Any, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def pairs(texts: Sequence[tuple[str, ...]] | Sequence[tuple[str, str, float]]) -> Pairs:
    return Pairs([pair[0] for pair in texts], [pair[1] for pair in texts])


def saved_state(component: Any) -> Any:
    """A component's state as it comes back from a model's folder."""
    return unpack(*pack(contracts.state(component)))
