# SM with bagged trees, trained on English.
base: sts2014_es/run2
learner: {name: bagging, bags: 30, regressor: reptree}
paper:
  wikipedia: {pearson: 0.6894}
  news: {pearson: 0.7965}
  mean: {pearson: 0.7533}
