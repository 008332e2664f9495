"""From pairs of texts to the feature matrix."""

import contextlib
import dataclasses
import functools
import json
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.capabilities import FindsConflicts, Fits, Pins, Prepares, offers
from stsframe.components.protocols import Finding, State
from stsframe.components.registry import registry
from stsframe.components.specs import SHARED_KINDS, Spec, check, construct, walk
from stsframe.text.pairs import Pairs

T = TypeVar("T")


class Workspace:
    """Where a pipeline does its work. This one keeps nothing; an experiment's caches and times."""

    def stage(self, name: str) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def fit(self, extractor: Any, pairs: Pairs, gold: list[Any], fit: Callable[[], None]) -> None:
        fit()

    def extract(self, extractor: Any, pairs: Pairs, extract: Callable[[], T]) -> T:
        return extract()


class Pipeline:
    """A model's components up to the learner, built and checked but not yet loaded."""

    def __init__(
        self, config: Spec, workspace: Workspace | None = None, beside: "Pipeline | None" = None
    ) -> None:
        """Components that learn nothing are shared with those of `beside` that equal them."""
        self.workspace = workspace or Workspace()
        self._pool: dict[str, Any] = dict(beside._pool) if beside else {}
        pool = self._pool
        self.tokenizer, self.word_sim, self.aligner = (
            config[kind] and construct(kind, config[kind], pool) for kind in SHARED_KINDS
        )
        self.extractors: dict[str, Any] = {}
        self._fixed: dict[str, str] = {}
        for key, spec in config["features"].items():
            name = json.dumps(spec, sort_keys=True)
            self.extractors[key] = pool.get(name) or construct("features", spec, pool)
            if not any(offers(part, Fits) for part in walk(self.extractors[key])):
                pool[name], self._fixed[key] = self.extractors[key], name
        # A top-level tokenizer or word_sim that fills no slot is never loaded.
        roots = {f"features.{key}": one for key, one in self.extractors.items()}
        roots |= {"aligner": self.aligner} if self.aligner else {}
        for where, root in roots.items():
            check(root, config["language"], where)
        self.parts = list(
            {id(part): part for root in roots.values() for part in walk(root)}.values()
        )
        self.columns = [
            dataclasses.replace(column, name=f"{key}.{column.name}")
            for key, extractor in self.extractors.items()
            for column in contracts.columns(extractor)
        ]
        self._prepared = False
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """Load what the components need from outside, so that a bad file fails before any work."""
        if self._prepared:
            return
        with self._lock, self.workspace.stage("loading"):
            for part in () if self._prepared else self.parts:
                if offers(part, Prepares):
                    part.prepare()
            self._prepared = True

    def offering(self, capability: type[T]) -> dict[str, T]:
        """The extractors that have a capability, by their keys."""
        return {key: one for key, one in self.extractors.items() if offers(one, capability)}

    def fit(self, key: str, extractor: Any, pairs: Pairs, gold: list[Any]) -> None:
        """Fit the extractor of `key`, or a copy of it, on scores, labels and groups."""

        def fit() -> None:
            self.prepare()
            contracts.fit(extractor, pairs, *gold)

        with self.workspace.stage(f"features: {key}"):
            self.workspace.fit(extractor, pairs, gold, fit)

    def extract(self, key: str, extractor: Any, pairs: Pairs) -> NDArray[np.float64]:
        def extract() -> "NDArray[np.float64]":  # unquoted, it is evaluated at every call
            self.prepare()
            return contracts.features(extractor, pairs)

        with self.workspace.stage(f"features: {key}"):
            return self.workspace.extract(extractor, pairs, extract)

    def matrix(self, pairs: Pairs) -> NDArray[np.float64]:
        """Features that learn nothing are extracted once a batch, whichever pipeline asks."""
        blocks = []
        for key, extractor in self.extractors.items():
            extract = functools.partial(self.extract, key, extractor, pairs)
            blocks.append(
                pairs.memo(self._fixed[key], extract) if key in self._fixed else extract()
            )
        return np.hstack(blocks)

    def findings(self, pairs: Pairs) -> list[Finding]:
        self.prepare()
        return [
            found for one in self.offering(FindsConflicts).values() for found in one.findings(pairs)
        ]

    def get_state(self) -> State:
        return {key: contracts.state(one) for key, one in self.offering(Fits).items()}

    def set_state(self, state: State) -> None:
        for key, extractor in self.offering(Fits).items():
            extractor.set_state(state[key])


def pins(parts: Sequence[Any]) -> dict[str, list[str]]:
    """The hashes and revisions of all that some components take from outside."""
    found: dict[str, set[str]] = {}
    for part in parts:
        if offers(part, Pins) and (origin := registry().origin(part)):
            for what, pin in part.pins().items():
                found.setdefault(f"{origin[0]} {origin[1]}: {what}", set()).add(pin)
    return {what: sorted(found[what]) for what in sorted(found)}
