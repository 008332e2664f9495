"""A whole copy of a model from the Hugging Face hub, at a fixed commit."""

from collections.abc import Collection
from pathlib import Path

import stsframe

REVISIONS = {
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "cross-encoder/nli-deberta-v3-xsmall": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
"""The commits of the models that the shipped runs name, for when no `revision` is given."""

_SUFFIXES = (".json", ".txt", ".model", ".safetensors")


def snapshot(model: str, revision: str | None) -> Path:
    def wanted(present: Collection[str]) -> list[str]:
        return [
            name
            for name in present
            if name.endswith(_SUFFIXES) and not name.startswith(("onnx/", "openvino/"))
        ]

    return stsframe.from_hub(model, revision, wanted, usual=REVISIONS.get(model))
