# Run1's features, with linear regression and one tree.
base: sick/run1
learner: {name: separate, regressor: linear, classifier: j48graft}
paper:
  test: {pearson: 0.7747, spearman: 0.7286, mse: 0.4081, accuracy: 0.8015}
