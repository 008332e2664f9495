# With 5,000 like pairs to learn from, the NLI model's hidden units say more than its three classes.
base: sick/fast
features:
  encoder: {name: bi_encoder}
  nli: {name: nli, units: 384, directional: true, bfloat16: true}
search: {encoder: encoder}
learner:
  first: {name: linear, ridge: 10.0, select: false, c: 0.1}
