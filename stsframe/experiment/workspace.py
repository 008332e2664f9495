"""Pairs and pipelines for experiments: their work is timed, and kept in the cache."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsframe.components import contracts
from stsframe.components.protocols import Tokenizer
from stsframe.components.specs import Spec
from stsframe.experiment import fingerprints
from stsframe.experiment.cache import Cache
from stsframe.runtime.state import pack
from stsframe.scoring.pipeline import Pipeline
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Strings, Tokens


class Bench:
    """One run's cache and stopwatch."""

    def __init__(self, cache: bool) -> None:
        self.cache = Cache() if cache else None
        self.seconds: dict[str, float] = {}
        self._nested = 0.0

    @contextlib.contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Count a block's time under `name`, less that of the stages inside it."""
        outer, self._nested = self._nested, 0.0
        start = time.perf_counter()
        try:
            yield
        finally:
            spent = time.perf_counter() - start
            self.seconds[name] = self.seconds.get(name, 0) + spent - self._nested
            self._nested = outer + spent

    def cached(self, component: Any, inputs: Sequence[Any], compute: Callable[[], Any]) -> Any:
        own = self.cache and fingerprints.of_component(component)
        if not (self.cache and own):
            return compute()
        return self.cache.get(fingerprints.digest(own, *inputs), compute)


class BenchPairs(Pairs):
    def __init__(
        self, a: Sequence[str], b: Sequence[str], bench: Bench, pretokenized: bool
    ) -> None:
        super().__init__(a, b, pretokenized=pretokenized)
        self._bench = bench

    def _tokenize(self, tokenizer: Tokenizer) -> Tokens:
        def analyse() -> dict[str, Any]:
            tokens = Pairs._tokenize(self, tokenizer)
            layers = {
                name: [layer.ids, list(layer.values)] if isinstance(layer, Strings) else layer
                for name, layer in tokens.layers.items()
            }
            return {"spans": [tokens.bounds, tokens.start, tokens.end], "layers": layers}

        with self._bench.stage("analysis"):
            found = self._bench.cached(
                tokenizer, ["tokens", self.texts, self.pretokenized], analyse
            )
        layers = {k: Strings(*v) if isinstance(v, list) else v for k, v in found["layers"].items()}
        bounds, start, end = found["spans"]
        return Tokens(bounds, start, end, layers)


class BenchPipeline(Pipeline):
    def __init__(self, system: Spec, bench: Bench) -> None:
        super().__init__(system)
        self._bench = bench

    def prepare(self) -> None:
        with self._bench.stage("loading"):
            super().prepare()

    def _fit(self, key: str, pairs: Pairs, scores: NDArray[Any] | None) -> None:
        extractor = self.extractors[key]

        def fit() -> Any:
            Pipeline._fit(self, key, pairs, scores)
            return contracts.state(extractor)

        gold = None if scores is None else scores.tobytes()
        with self._bench.stage(f"features: {key}"):
            inputs = ["fit", fingerprints.of_pairs(pairs), gold]
            extractor.set_state(self._bench.cached(extractor, inputs, fit))

    def _extract(self, key: str, pairs: Pairs) -> NDArray[np.float64]:
        extractor = self.extractors[key]
        with self._bench.stage(f"features: {key}"):
            fitted = self._bench.cache and hasattr(extractor, "fit")
            state = pack(contracts.state(extractor)) if fitted else ()
            inputs = ["extract", fingerprints.of_pairs(pairs), *state]
            matrix: NDArray[np.float64] = self._bench.cached(
                extractor, inputs, lambda: Pipeline._extract(self, key, pairs)
            )
        return matrix
