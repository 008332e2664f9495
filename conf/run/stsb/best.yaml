# The test pairs are like the training pairs, so the NLI model's hidden units pay.
base: stsb/fast
features:
  encoder: {name: bi_encoder}
  nli: {name: nli, units: 384, bfloat16: true}
search: {encoder: encoder}
