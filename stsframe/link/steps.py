"""The components that a job of linking is composed of."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from stsframe.components.protocols import Clusterer, Retriever
from stsframe.components.specs import SHARED_KINDS, build
from stsframe.config.compose import compose_job
from stsframe.scoring.scorer import Scorer


class Steps(NamedTuple):
    """`kinds` has the specs of the fields whose kind was set, and `features` further extractors."""

    retriever: Retriever
    clusterer: Clusterer
    kinds: dict[str, Any]
    features: dict[str, Any]

    @classmethod
    def of(cls, scorer: Scorer, of_records: bool, overrides: Sequence[str] = ()) -> "Steps":
        job = compose_job("records" if of_records else "texts", overrides, scorer.search.steps)
        shared = {key: scorer.config[key] for key in (*SHARED_KINDS, "language", "seed")}
        return cls(
            build("retriever", job["retriever"], **shared),
            build("clusterer", job["clusterer"], **shared),
            dict(job["kinds"]),
            {key: build("features", spec, **shared) for key, spec in job["features"].items()},
        )
