# The test pairs come from the same sources as the training pairs, so details and precedents pay.
base: fast
features:
  words: {detailed: true}
  precedents: {name: precedents}
learner: {name: blend, second: {name: lightgbm, column_fraction: 0.3}}
