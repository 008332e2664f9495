"""Sentence encoders and an inference model on ONNX Runtime, with no PyTorch."""

import stsframe
from stsframe_onnx.encoder import OnnxEncoder
from stsframe_onnx.nli import OnnxNli


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"onnx_encoder": OnnxEncoder, "onnx_nli": OnnxNli}
