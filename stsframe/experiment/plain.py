"""A function of two lists of texts, or an encoder, doing each job in the plainest way."""

from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.experiment.jobs import words
from stsframe.runtime.errors import UserError
from stsframe.training.job_metrics import LIKELY

Texts = Sequence[str]
_PAIRS_AT_ONCE = 200_000


class Plain:
    """Scores are taken for chances, so texts are the same from 0.5. Records become their words."""

    def __init__(self, system: Any) -> None:
        self._system, self._encodes = system, hasattr(system, "encode")

    def _vectors(self, texts: Texts) -> NDArray[Any]:
        from sklearn.preprocessing import normalize

        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        found = _checked(
            self._system.encode(list(places)), len(places), 2, "a vector for each text"
        )
        return np.asarray(normalize(found)[[places[text] for text in texts]])

    def score(self, a: Texts, b: Texts) -> NDArray[Any]:
        if self._encodes:
            vectors = self._vectors([*a, *b])
            return np.asarray((vectors[: len(a)] * vectors[len(a) :]).sum(1))
        return _checked(self._system(list(a), list(b)), len(a), 1, "a number for each pair")

    def _rows(self, left: Texts, right: Texts) -> Iterator[NDArray[Any]]:
        """Each left text's scores against all the right ones."""
        step = max(1, _PAIRS_AT_ONCE // len(right))
        vectors = self._vectors([*right, *left]) if self._encodes else None
        for start in range(0, len(left), step):
            own = left[start : start + step]
            if vectors is None:
                scores = self.score([a for a in own for _ in right], [*right] * len(own))
                yield from scores.reshape(len(own), -1)
            else:
                yield from vectors[len(right) + start :][:step] @ vectors[: len(right)].T

    def index(self, texts: Texts) -> Any:
        def search(queries: Texts, top: int) -> list[list[Any]]:
            return [
                [SimpleNamespace(id=k, confidence=row[k]) for k in (-row).argsort()[:top]]
                for row in self._rows(queries, texts)
            ]

        return SimpleNamespace(search=search)

    def match(self, left: Any, right: Any, fields: Texts) -> list[Any]:
        return [
            SimpleNamespace(left_index=place, right_index=row.argmax())
            for place, row in enumerate(self._rows(words(left), words(right)))
            if row.max() >= LIKELY
        ]

    def dedupe(self, table: Any, fields: Texts) -> list[Any]:
        """A row joins the likeliest earlier row that began a group."""
        groups = np.arange(len(table))
        for place, row in enumerate(self._rows(words(table), words(table))):
            firsts = np.flatnonzero(groups[:place] == np.arange(place))
            if place and row[firsts].max() >= LIKELY:
                groups[place] = firsts[row[firsts].argmax()]
        return [SimpleNamespace(group=group) for group in groups]

    def diff(self, old: str, new: str) -> dict[str, Any]:
        [score] = self.score([old], [new])
        return {"passages": [{"status": "same" if score >= LIKELY else "changed", "score": score}]}

    def support(self, sources: Texts, claims: Texts) -> list[Any]:
        return [SimpleNamespace(support=score) for score in self.score(sources, claims)]


def _checked(given: Any, count: int, dimensions: int, wanted: str) -> NDArray[np.float64]:
    try:
        found = np.asarray(given, float)
    except (TypeError, ValueError) as error:
        raise UserError(f"the system must give {wanted}: {error}") from None
    if found.ndim != dimensions or len(found) != count:
        raise UserError(
            f"the system must give {wanted}; for {count} it gave the shape {found.shape}"
        )
    if not np.isfinite(found).all():
        raise UserError(f"the system must give {wanted}, and it gave NaN or infinity")
    return found
