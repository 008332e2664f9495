# ISCAS_NLP's S2: S1 without the constituents.
base: sts2016/s1
features: [align, vectors, twe]
paper:
  answer-answer: {pearson: 0.4965}
  headlines: {pearson: 0.7904}
  plagiarism: {pearson: 0.8121}
  postediting: {pearson: 0.8118}
  question-question: {pearson: 0.5718}
  mean: {pearson: 0.6975}
