# Run1 with 30 bags.
base: sick/run1
learner: {bags: 30}
paper:
  test: {pearson: 0.8070, spearman: 0.7489, mse: 0.3550, accuracy: 0.8324}
