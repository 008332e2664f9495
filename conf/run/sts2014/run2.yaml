# SM with bagged trees, on run1's training sets.
base: sts2014/run1
features:
  sts_sim: null
  sm: {p: 1.0, refit: true}
learner: {name: bagging, bags: 50, regressor: reptree}
paper:
  deft-forum: {pearson: 0.3826}
  deft-news: {pearson: 0.7305}
  headlines: {pearson: 0.7645}
  images: {pearson: 0.7706}
  OnWN: {pearson: 0.8268}
  tweet-news: {pearson: 0.4028}
  mean: {pearson: 0.6573}
