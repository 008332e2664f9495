# ISCAS_NLP's S1: alignment, both sentence vectors and the constituents, combined by SVR.
features: [align, vectors, twe, constituents]
learner: svr
sets:
  headlines:
    train:
      - sts2012/SMTnews
      - sts2013/headlines
      - sts2014/deft-news
      - sts2014/headlines
      - sts2015/headlines
paper:
  answer-answer: {pearson: 0.4937}
  headlines: {pearson: 0.7976}
  plagiarism: {pearson: 0.8193}
  postediting: {pearson: 0.8118}
  question-question: {pearson: 0.5721}
  mean: {pearson: 0.6999}
