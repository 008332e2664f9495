# SM with linear regression, trained on English. Centring keeps it from learning that long texts,
# which in training are mostly translations of each other, are alike.
base: sts2014_es/run1
features:
  sts_sim: null
  sm: {p: 1.0, idf: false, refit: true}
learner: {name: linear, centre: true}
paper:
  wikipedia: {pearson: 0.7566}
  news: {pearson: 0.7829}
  mean: {pearson: 0.7723}
