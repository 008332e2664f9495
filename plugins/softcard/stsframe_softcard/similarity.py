"""One coefficient of the soft cardinalities: Dice, overlap or STS_sim."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from stsframe import Column
from stsframe_softcard.cardinality import SoftCardinality
from stsframe_softcard.tversky import Floats, check_finite, tversky_index

_OF_INDEX = {"alpha": (-1.0, 3.0), "beta": (0.0, 6.0), "bias": (-4.0, 4.0)}
_ALPHA = {"dice": 0.5, "overlap": 1.0}


@dataclass
class SoftSimilarity(SoftCardinality):
    """One similarity from 0 to 1, from the soft cardinalities of two texts' content words.

    It is the symmetric Tversky index of the texts, as the word_sim `tversky` is of words.

    - `coefficient`: `dice` (which fixes `alpha` at 0.5), `overlap` (at 1), or `sts_sim`.
    - `alpha`: for `sts_sim`, the weight of the smaller difference, against the larger.
    - `beta`, `bias`: the weight of the differences, and a number added to the intersection.
      With the defaults, `dice` and `overlap` are the plain coefficients.
    - `refit`: tune these, `p` and the word_sim's parameters by a hill climb, on this
      similarity's correlation with the training scores.
    - `tokenizer`, `word_sim`, `p`, `idf`: as in `soft_cardinality`.
    """

    coefficient: Literal["dice", "overlap", "sts_sim"] = "dice"
    alpha: float = 0.5
    beta: float = 1.0
    bias: float = 0.0

    _outer = tuple(_OF_INDEX)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_finite(alpha=self.alpha, beta=self.beta, bias=self.bias)

    @property
    def tunable(self) -> dict[str, tuple[float, float]]:
        fixed = "alpha" if self.coefficient in _ALPHA else None
        return super().tunable | {name: r for name, r in _OF_INDEX.items() if name != fixed}

    def columns(self) -> list[Column]:
        return [Column(self.coefficient, "shared words", 1)]

    def _report(self, found: Floats, values: Mapping[str, float]) -> list[Floats]:
        return [self._similarity(found, values)]

    def _similarity(self, found: Floats, values: Mapping[str, float]) -> Floats:
        a, b, u = found[0]
        alpha = values["alpha"] if "alpha" in values else _ALPHA[self.coefficient]
        return tversky_index(a, b, a + b - u, alpha, values["beta"], values["bias"])
