"""An experiment's workspace: what its pipelines do is timed, and kept in the cache."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from stsframe.components import contracts
from stsframe.components.capabilities import Fits, asks_for, offers
from stsframe.components.protocols import Tokenizer
from stsframe.experiment import fingerprints
from stsframe.experiment.cache import Cache
from stsframe.runtime.state import pack
from stsframe.scoring.pipeline import Workspace
from stsframe.text.pairs import Pairs
from stsframe.text.tokens import Strings, Tokens

T = TypeVar("T")


class CachedWorkspace(Workspace):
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

    def fit(self, extractor: Any, pairs: Pairs, gold: list[Any], fit: Callable[[], None]) -> None:
        def state() -> Any:
            fit()
            return contracts.state(extractor)

        given = gold if asks_for(extractor) else gold[:1]
        inputs = [
            "fit",
            fingerprints.of_pairs(pairs),
            *(g if g is None else g.tolist() for g in given),
        ]
        extractor.set_state(self.cached(extractor, inputs, state))

    def extract(self, extractor: Any, pairs: Pairs, extract: Callable[[], T]) -> T:
        state = pack(contracts.state(extractor)) if self.cache and offers(extractor, Fits) else ()
        found: T = self.cached(
            extractor, ["extract", fingerprints.of_pairs(pairs), *state], extract
        )
        return found


class CachedPairs(Pairs):
    def __init__(
        self,
        a: Sequence[str],
        b: Sequence[str],
        workspace: CachedWorkspace,
        pretokenized: bool = False,
    ) -> None:
        super().__init__(a, b, pretokenized=pretokenized)
        self._workspace = workspace

    def _tokenize(self, tokenizer: Tokenizer) -> Tokens:
        def analyse() -> dict[str, Any]:
            tokens = Pairs._tokenize(self, tokenizer)
            layers = {
                name: [layer.ids, list(layer.values)] if isinstance(layer, Strings) else layer
                for name, layer in tokens.layers.items()
            }
            return {"spans": [tokens.bounds, tokens.start, tokens.end], "layers": layers}

        with self._workspace.stage("analysis"):
            found = self._workspace.cached(
                tokenizer, ["tokens", self.texts, self.pretokenized], analyse
            )
        layers = {k: Strings(*v) if isinstance(v, list) else v for k, v in found["layers"].items()}
        bounds, start, end = found["spans"]
        return Tokens(bounds, start, end, layers)
