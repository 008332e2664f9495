"""From pairs of texts to the feature matrix."""

import dataclasses
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.protocols import Finding, State
from stsframe.components.registry import registry
from stsframe.components.specs import SHARED_KINDS, Spec, check, construct, walk
from stsframe.text.pairs import Pairs


class Pipeline:
    """A system's components up to the learner, built and checked but not yet loaded."""

    def __init__(self, system: Spec) -> None:
        self.system = system
        pool: dict[str, Any] = {}
        self.tokenizer, self.word_sim, self.aligner = (
            system[kind] and construct(kind, system[kind], pool) for kind in SHARED_KINDS
        )
        self.extractors: dict[str, Any] = {
            key: construct("features", spec, pool) for key, spec in system["features"].items()
        }
        # A top-level tokenizer or word_sim that fills no slot is never loaded.
        roots = [*self.extractors.values(), *([self.aligner] if self.aligner else [])]
        for root in roots:
            check(root, system["language"])
        self.parts = list({id(part): part for root in roots for part in walk(root)}.values())
        self.columns = [
            dataclasses.replace(column, name=f"{key}.{column.name}")
            for key, extractor in self.extractors.items()
            for column in contracts.columns(extractor)
        ]
        self.threadsafe = all(getattr(part, "threadsafe", False) for part in self.parts)
        self._prepared = False
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """Load what the components need from outside, so that a bad file fails before any work."""
        with self._lock:
            if not self._prepared:
                for part in self.parts:
                    if hasattr(part, "prepare"):
                        part.prepare()
                self._prepared = True

    def pins(self) -> dict[str, list[str]]:
        return pins(self.parts)

    def fit(self, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        for key, extractor in self.extractors.items():
            if hasattr(extractor, "fit"):
                self._fit(key, pairs, scores)

    def matrix(self, pairs: Pairs) -> NDArray[np.float64]:
        return np.hstack([self._extract(key, pairs) for key in self.extractors])

    def _fit(self, key: str, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        self.prepare()
        self.extractors[key].fit(pairs, scores)

    def _extract(self, key: str, pairs: Pairs) -> NDArray[np.float64]:
        self.prepare()
        return contracts.features(self.extractors[key], pairs)

    def able(self, method: str) -> list[Any]:
        """The extractors that have an optional method."""
        return [extractor for extractor in self.extractors.values() if hasattr(extractor, method)]

    def findings(self, pairs: Pairs) -> list[Finding]:
        return [found for extractor in self.able("findings") for found in extractor.findings(pairs)]

    def get_state(self) -> State:
        return {key: contracts.state(e) for key, e in self.extractors.items() if hasattr(e, "fit")}

    def set_state(self, state: State) -> None:
        for key, extractor in self.extractors.items():
            if hasattr(extractor, "fit"):
                extractor.set_state(state[key])


def pins(parts: Sequence[Any]) -> dict[str, list[str]]:
    """The hashes and revisions of all that some components take from outside."""
    found: dict[str, set[str]] = {}
    for part in parts:
        if hasattr(part, "pins") and (origin := registry().origin(part)):
            for what, pin in part.pins().items():
                found.setdefault(f"{origin[0]} {origin[1]}: {what}", set()).add(pin)
    return {what: sorted(found[what]) for what in sorted(found)}
