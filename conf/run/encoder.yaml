# A bare sentence encoder, as a baseline: the score is the cosine, and nothing is trained.
# Choose another with features.encoder.model=NAME.
features:
  encoder: {name: bi_encoder}
learner: {name: raw, column: encoder.cosine}
output: {clip: false} # clipping would tie the pairs whose cosine is below 0
untrained: true
