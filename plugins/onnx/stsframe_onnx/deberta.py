"""A DeBERTa-v3 classifier from its safetensors, in 8 bits and without PyTorch.

The package holds the graph of one layer, without weights: see benchmarks/build_deberta_layer.py.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_HEAD, _BUCKETS, _FARTHEST = 64, 256, 511
_STEPS = 63  # to each side of zero; with more, a CPU that has only AVX2 overflows
_DESIGN = {
    "model_type": "deberta-v2",
    "position_buckets": _BUCKETS,
    "share_att_key": True,
    "position_biased_input": False,
    "hidden_act": "gelu",
}
_DENSE = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "mix": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}
_NORMS = {"mixed": "attention.output.LayerNorm", "done": "output.LayerNorm"}


class Deberta:
    """Reads one text at a time, on the calling thread, so a result never depends on a batch."""

    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open

        config = json.loads((folder / "config.json").read_bytes())
        graph = Path(__file__).with_name(f"deberta-{config.get('hidden_size')}.onnx")
        if not (_DESIGN.items() <= config.items() and graph.is_file()):
            raise ValueError("it is no DeBERTa-v3 of the size xsmall, small or base")
        self.labels = [config["id2label"][str(k)].upper() for k in range(len(config["id2label"]))]
        self._heads = config["hidden_size"] // _HEAD
        self._file: Any = safe_open(folder / "model.safetensors", "numpy")
        self._words = self._file.get_slice("deberta.embeddings.word_embeddings.weight")
        distances = self._get("deberta.encoder.rel_embeddings.weight")
        positions = self._normed(distances, "deberta.encoder.LayerNorm")
        self._layers = [
            _session(graph.read_bytes(), self._weights(f"deberta.encoder.layer.{k}", positions))
            for k in range(config["num_hidden_layers"])
        ]

    def _get(self, name: str) -> Array:
        return np.asarray(self._file.get_tensor(name), np.float32)

    def _dense(self, x: Array, name: str) -> Array:
        return np.asarray(x @ self._get(f"{name}.weight").T + self._get(f"{name}.bias"))

    def _normed(self, x: Array, name: str) -> Array:
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-7)
        return np.asarray(x * self._get(f"{name}.weight") + self._get(f"{name}.bias"))

    def _weights(self, layer: str, positions: Array) -> dict[str, Array]:
        found, scale = {}, np.float32((3 * _HEAD) ** -0.5)
        for name, place in _DENSE.items():
            own = scale if name == "query" else np.float32(1)
            matrix = self._get(f"{layer}.{place}.weight").T * own
            steps = np.abs(matrix).max(0).clip(1e-12) / _STEPS
            found[f"{name}.codes"] = np.rint(matrix / steps).astype(np.int8)
            found[f"{name}.steps"] = steps
            found[f"{name}.bias"] = self._get(f"{layer}.{place}.bias") * own
        for name, place in _NORMS.items():
            for part in ("weight", "bias"):
                found[f"{name}.{part}"] = self._get(f"{layer}.{place}.{part}")
        query, key = (
            self._dense(positions, f"{layer}.{_DENSE[name]}").reshape(-1, self._heads, _HEAD)
            for name in ("query", "key")
        )
        found["query.positions"] = query.transpose(1, 0, 2) * scale
        found["key.positions"] = key.transpose(1, 2, 0)
        return found

    def chances(self, ids: list[int]) -> Array:
        """Of each of `labels`."""
        from scipy.special import erf, softmax

        x = np.concatenate([self._words[k : k + 1] for k in ids], dtype=np.float32)
        x = self._normed(x, "deberta.embeddings.LayerNorm")
        buckets = _buckets(len(ids))
        given = {
            "used": np.arange(buckets.min(), buckets.max() + 1, dtype=np.int64),
            "distances": np.stack([buckets - buckets.min()] * self._heads),
        }
        for session, _ in self._layers:
            [x] = session.run(None, {"x": x, **given})
        pooled = self._dense(x[0], "pooler.dense")
        return np.asarray(
            softmax(self._dense(pooled * (1 + erf(pooled / 2**0.5)) / 2, "classifier"))
        )


def _buckets(count: int) -> NDArray[np.int64]:
    """For each two tokens, the row of their distance. Far ones share rows, by the logarithm."""
    steps, near = np.arange(1 - count, count), _BUCKETS // 2
    far = np.ceil(np.log(abs(steps).clip(near) / near) / np.log(_FARTHEST / near) * (near - 1))
    rows = np.where(abs(steps) <= near, steps, (far + near) * np.sign(steps)) + _BUCKETS
    places = np.subtract.outer(np.arange(count), np.arange(count)) + count - 1
    return np.asarray(rows.clip(0, 2 * _BUCKETS - 1).astype(np.int64)[places])


def _session(graph: bytes, weights: dict[str, Array]) -> tuple[Any, list[Any]]:
    """A session, and the weights, which must live as long as it does."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    values = [
        onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(own))
        for own in weights.values()
    ]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    options.enable_cpu_mem_arena = False  # or each layer would keep its own
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"]), values
