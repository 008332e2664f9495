# String matching and negation only, with linear regression and one tree.
base: sick/run3
features: [sm, neg]
paper:
  test: {pearson: 0.7482, spearman: 0.7033, mse: 0.4487, accuracy: 0.7981}
