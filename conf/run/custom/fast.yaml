# For a user's own pairs, which are like those to be scored. `stsframe train` uses it too.
base: fast
features:
  words: {detailed: true}
learner:
  name: blend
  first: {name: linear, ridge: 10.0, select: false, monotone: true, least_spread: 0.2}
  second: {name: lightgbm, trees: 200, leaves: 8, column_fraction: 0.3, monotone: true}
