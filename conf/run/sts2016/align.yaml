# Align-Sim of ISCAS_NLP's Table 3: the raw feature. Nothing is learnt, so one small set will do.
features: [align]
learner: {name: raw, factor: 5}
train: [sts2013/FNWN]
paper:
  answer-answer: {pearson: 0.4776}
  headlines: {pearson: 0.7938}
  plagiarism: {pearson: 0.8185}
  postediting: {pearson: 0.8179}
  question-question: {pearson: 0.5696}
