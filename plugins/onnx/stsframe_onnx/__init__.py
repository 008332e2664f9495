"""Sentence encoders on ONNX Runtime, with no PyTorch."""

import stsframe
from stsframe_onnx.encoder import OnnxEncoder


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"onnx_encoder": OnnxEncoder}
