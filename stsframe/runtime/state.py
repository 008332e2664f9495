"""Fitted state as data: a JSON tree, and the numeric arrays that were taken out of it."""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def split(state: Any) -> tuple[dict[str, Any], list[NDArray[Any]]]:
    """The state's JSON tree, which lists where each array stood, and the arrays."""
    arrays: list[NDArray[Any]] = []
    places: list[list[str | int]] = []

    def plain(node: Any, place: list[str | int]) -> Any:
        if node is None or isinstance(node, str | int | float):
            return node
        if isinstance(node, np.generic):
            return node.item()
        if isinstance(node, np.ndarray) and not node.dtype.hasobject:
            arrays.append(node)
            places.append(place)
            return None
        if isinstance(node, Mapping) and all(isinstance(key, str) for key in node):
            return {key: plain(value, [*place, key]) for key, value in node.items()}
        if isinstance(node, list | tuple):
            if set(map(type, node)) <= {str, int, float}:
                return node
            return [plain(value, [*place, i]) for i, value in enumerate(node)]
        where = ".".join(map(str, place[1:]))
        raise TypeError(f"'{where}' ({type(node).__name__}) is neither a numeric array nor JSON")

    return {"state": plain(state, ["state"]), "arrays": places}, arrays


def pack(state: Any, compress: bool = False) -> tuple[bytes, bytes]:
    """The state as JSON and as an `.npz`. Equal states give equal bytes."""
    tree, arrays = split(state)
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, *arrays)
    return json.dumps(tree, separators=(",", ":")).encode(), buffer.getvalue()


def unpack(text: bytes, npz: bytes) -> Any:
    return joined(json.loads(text), io.BytesIO(npz))


def joined(tree: dict[str, Any], npz: Any) -> Any:
    """The state that was `split`, from its tree and a file of its arrays."""
    with np.load(npz, allow_pickle=False) as arrays:
        for number, place in enumerate(tree["arrays"]):
            parent = tree
            for step in place[:-1]:
                parent = parent[step]
            parent[place[-1]] = arrays[f"arr_{number}"]
    return tree["state"]
