# STS_sim alone. Its seven parameters are hill-climbed on each set's training data (Table 8).
features:
  sts_sim: {name: soft_similarity, coefficient: sts_sim, refit: true}
learner: {name: raw, factor: 5}
sets:
  deft-forum:
    train: [sts2012/MSRvid.train, sts2012/MSRvid.test, sts2012/OnWN, sts2013/OnWN]
  deft-news:
    train: [sts2012/MSRpar.train, sts2012/MSRpar.test]
  headlines:
    train: [sts2013/headlines]
  images:
    train: [sts2012/MSRvid.train, sts2012/MSRvid.test]
  OnWN:
    train: [sts2012/OnWN, sts2013/OnWN]
  tweet-news:
    train: [sts2012/SMTeuroparl.test, sts2012/SMTnews]
paper:
  deft-forum: {pearson: 0.5043}
  deft-news: {pearson: 0.7205}
  headlines: {pearson: 0.7616}
  images: {pearson: 0.8071}
  OnWN: {pearson: 0.7823}
  tweet-news: {pearson: 0.6145}
  mean: {pearson: 0.7113}
