# SM with bagged trees, trained on English without the translation sets, which would teach the
# trees that long texts are alike.
base: sts2014_es/run2
learner: {name: bagging, bags: 30, regressor: reptree}
train:
  - sts2012/MSRpar.test
  - sts2012/MSRpar.train
  - sts2012/OnWN
  - sts2012/MSRvid.train
  - sts2012/MSRvid.test
  - sts2013/FNWN
  - sts2013/OnWN
  - sts2013/headlines
paper:
  wikipedia: {pearson: 0.6894}
  news: {pearson: 0.7965}
  mean: {pearson: 0.7533}
