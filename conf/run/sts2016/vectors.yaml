# Vector-Sim1 of ISCAS_NLP's Table 3: the raw feature. Nothing is learnt, so one small set will do.
features: [vectors]
learner: {name: raw, factor: 5}
train: [sts2013/FNWN]
paper:
  answer-answer: {pearson: 0.1247}
  headlines: {pearson: 0.6931}
  plagiarism: {pearson: 0.7919}
  postediting: {pearson: 0.8183}
  question-question: {pearson: 0.6816}
