"""Picks the checks for a component's kind, and runs them."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from stsframe.components.registry import COMPONENTS
from stsframe.runtime.errors import describe
from stsframe.testing import (
    aligners,
    documents,
    extractors,
    learners,
    linking,
    tokenizers,
    word_sims,
)
from stsframe.testing.subject import Subject

_CHECKS = {
    "tokenizer": tokenizers.CHECKS,
    "aligner": aligners.CHECKS,
    "features": extractors.CHECKS,
    "learner": learners.CHECKS,
    "word_sim": word_sims.CHECKS,
    "field_kind": linking.OF_FIELD_KINDS,
    "retriever": linking.OF_RETRIEVERS,
    "clusterer": linking.OF_CLUSTERERS,
    "document_reader": documents.OF_READERS,
    "pairer": documents.OF_PAIRERS,
    "judge": documents.OF_JUDGES,
}


class ConformanceError(AssertionError):
    """A component failed checks. `failures` maps each one's name to what went wrong."""

    def __init__(self, component: object, failures: dict[str, str]) -> None:
        lines = "".join(f"\n  {name}: {fault}" for name, fault in failures.items())
        super().__init__(f"{describe(component)} does not conform:{lines}")
        self.failures = failures


def checks_for(
    component: Any, *, tolerance: float = 1e-9, n_features: int = 5
) -> dict[str, Callable[[], None]]:
    """The checks that apply to a component, by name. Each raises if it fails.

    `tolerance` is how far results that should be equal may differ. `n_features` is the width of
    the matrices that a learner is given. Every check works on its own unfitted copies.
    """
    if isinstance(component, type) or not dataclasses.is_dataclass(component):
        raise TypeError("pass an instance of a dataclass, such as stsframe.build(KIND, NAME)")
    lacking = {
        kind: [name for name in COMPONENTS[kind].requires if not hasattr(component, name)]
        for kind in _CHECKS
    }
    kind = min(lacking, key=lambda kind: len(lacking[kind]) / len(COMPONENTS[kind].requires))
    if lacking[kind]:
        fault = f"as a {COMPONENTS[kind].noun} it lacks {', '.join(lacking[kind])}"
        raise ConformanceError(component, {"protocol": fault})
    subject = Subject(component, tolerance, n_features)
    return {check.__name__: functools.partial(check, subject) for check in _CHECKS[kind]}


def check_component(component: Any, *, tolerance: float = 1e-9, n_features: int = 5) -> None:
    """Run every check of `checks_for`, and raise one `ConformanceError` for all that fail."""
    errors: dict[str, Exception] = {}
    for name, check in checks_for(component, tolerance=tolerance, n_features=n_features).items():
        try:
            check()
        except Exception as error:  # a crash in the component is a failure too
            errors[name] = error
    if errors:
        failures = {name: f"{type(error).__name__}: {error}" for name, error in errors.items()}
        raise ConformanceError(component, failures) from next(iter(errors.values()))
