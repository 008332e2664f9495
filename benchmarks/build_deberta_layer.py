"""Writes the graphs of one DeBERTa-v3 layer, without weights, that `onnx_nli` fills.

pip install onnx && python benchmarks/build_deberta_layer.py
"""

import itertools
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FOLDER = Path(__file__).parents[1] / "plugins/onnx/stsframe_onnx"
HEAD, POSITIONS = 64, 512


def layer(width: int) -> onnx.ModelProto:
    """Section 3.1 of He et al. (2021). The queries and their positions come already scaled."""
    heads, nodes, tensors, numbers = width // HEAD, [], [], itertools.count()

    def op(kind: str, *inputs: str, **settings: object) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"t{next(numbers)}"], **settings))
        return nodes[-1].output[0]

    def weight(name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="given")
        tensors.append(tensor)
        return name

    def constant(value: object) -> str:
        tensors.append(numpy_helper.from_array(np.asarray(value), f"t{next(numbers)}"))
        return tensors[-1].name

    def shaped(x: str, *shape: int) -> str:
        return op("Reshape", x, constant(np.array(shape, np.int64)))

    def dense(x: str, name: str, rows: int, columns: int) -> str:
        codes = weight(f"{name}.codes", rows, columns, kind=TensorProto.INT8)
        steps, bias = weight(f"{name}.steps", columns), weight(f"{name}.bias", columns)
        # A few tokens have far larger values than the rest, so each is scaled on its own.
        size = op("Add", op("ReduceMax", op("Abs", x), axes=[1]), constant(np.float32(1e-9)))
        y = op("DynamicQuantizeMatMul", op("Div", x, size), codes, steps, domain="com.microsoft")
        return op("Add", op("Mul", y, size), bias)

    def normed(x: str, before: str, name: str) -> str:
        scale, bias = weight(f"{name}.weight", width), weight(f"{name}.bias", width)
        return op("LayerNormalization", op("Add", x, before), scale, bias, epsilon=1e-7)

    query, key, value = (
        op("Transpose", shaped(dense("x", name, width, width), -1, heads, HEAD), perm=order)
        for name, order in [("query", (1, 0, 2)), ("key", (1, 2, 0)), ("value", (1, 0, 2))]
    )
    asking = op("Gather", weight("query.positions", heads, POSITIONS, HEAD), "used", axis=1)
    asked = op("Gather", weight("key.positions", heads, HEAD, POSITIONS), "used", axis=2)
    scores = op(
        "Sum",
        op("MatMul", query, key),
        op("GatherElements", op("MatMul", query, asked), "distances", axis=2),
        op("GatherElements", op("MatMul", asking, key), "distances", axis=1),
    )
    mixed = op("Transpose", op("MatMul", op("Softmax", scores), value), perm=(1, 0, 2))
    x = normed(dense(shaped(mixed, -1, width), "mix", width, width), "x", "mixed")
    hidden = op("Gelu", dense(x, "up", width, 4 * width), domain="com.microsoft")
    y = normed(dense(hidden, "down", 4 * width, width), x, "done")
    about = helper.make_tensor_value_info
    inputs = [
        about("x", TensorProto.FLOAT, ["n", width]),
        about("used", TensorProto.INT64, ["r"]),
        about("distances", TensorProto.INT64, [heads, "n", "n"]),
    ]
    graph = helper.make_graph(nodes, "layer", inputs, [about(y, TensorProto.FLOAT, None)], tensors)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8)


if __name__ == "__main__":
    for width in (384, 768):
        (FOLDER / f"deberta-{width}.onnx").write_bytes(layer(width).SerializeToString())
