# SICK's test pairs are made like its training pairs, so details and precedents pay.
# Entailment has a direction, so the texts keep their order.
base: fast
features:
  words: {detailed: true, directional: true}
  precedents: {name: precedents}
learner:
  name: blend
  weight: 0.3
  second: {name: lightgbm, trees: 400, learning_rate: 0.03, column_fraction: 0.3}
output: {symmetric: false}
