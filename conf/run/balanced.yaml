# Fast's features with a small sentence encoder's, and no PyTorch: see docs/balanced.md.
base: fast
features:
  encoder: {name: onnx_encoder}
search: {support: support/balanced, encoder: encoder, spelling: 0.35}
