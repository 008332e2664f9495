# STS_sim alone, hill-climbed on English. English idf says nothing of Spanish words, so it is off.
# The Spanish runs train on many English sets, not on SMTeuroparl alone: see docs/unal.md.
features:
  sts_sim: {name: soft_similarity, coefficient: sts_sim, idf: false, refit: true}
learner: {name: raw, factor: 4}
paper:
  wikipedia: {pearson: 0.7804}
  news: {pearson: 0.8154}
  mean: {pearson: 0.8013}
