# UNAL-NLP's primary run: all 214 features, with bagged trees.
word_sim: {name: tversky, alpha: 1.9, beta: 2.36, bias: -0.97}
features: [sm, esa, pos, dep, ant, hyp, neg]
learner: {name: bagging, bags: 20, regressor: reptree, classifier: j48graft}
paper:
  test: {pearson: 0.8043, spearman: 0.7458, mse: 0.3593, accuracy: 0.8305}
