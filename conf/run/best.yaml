# Fast's features with a bi-encoder's and an NLI cross-encoder's: see docs/best.md.
base: fast
features:
  encoder: {name: bi_encoder}
  nli: {name: nli, bfloat16: true}
search: {encoder: encoder}
