# Run1 with the paper's printed values in place of the hill climb, each as it is labelled.
base: sts2014_es/run1
word_sim: {name: tversky, alpha: 1.16, beta: 1.08, bias: 0.02}
features:
  sts_sim: {refit: false, p: 1.02, alpha: 1.54, beta: 0.08, bias: 1.37}
