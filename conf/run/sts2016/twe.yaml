# Vector-Sim2 of ISCAS_NLP's Table 3: the raw feature. Nothing is learnt, so one small set will do.
features: [twe]
learner: {name: raw, factor: 5}
train: [sts2013/FNWN]
paper:
  answer-answer: {pearson: 0.2339}
  headlines: {pearson: 0.5785}
  plagiarism: {pearson: 0.6774}
  postediting: {pearson: 0.7740}
  question-question: {pearson: 0.2287}
