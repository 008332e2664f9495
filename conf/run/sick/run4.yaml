# Run2's features, with bagged trees.
base: sick/run1
features: [sm, neg]
paper:
  test: {pearson: 0.7662, spearman: 0.7142, mse: 0.4210, accuracy: 0.8021}
