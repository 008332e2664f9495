# SM with linear regression, trained on English.
base: sts2014_es/run1
features:
  sts_sim: null
  sm: {p: 1.0, idf: false, refit: true}
learner: linear
paper:
  wikipedia: {pearson: 0.7566}
  news: {pearson: 0.7829}
  mean: {pearson: 0.7723}
