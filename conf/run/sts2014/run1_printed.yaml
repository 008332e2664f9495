# Run1 with Table 9's printed values in place of the hill climb. The table's columns are read as
# alpha, bias, beta, p, bias', beta', alpha'. See docs/unal.md.
base: sts2014/run1
features:
  sts_sim: {refit: false}
sets:
  deft-forum:
    word_sim: {name: tversky, alpha: 1.01, beta: 0.24, bias: -1.01}
    features:
      sts_sim: {p: 0.93, alpha: 1.63, beta: 0.42, bias: -2.71}
  deft-news:
    word_sim: {name: tversky, alpha: 3.36, beta: 1.37, bias: -0.64}
    features:
      sts_sim: {p: 0.44, alpha: 0.02, beta: 0.72, bias: 2.36}
  headlines:
    word_sim: {name: tversky, alpha: 0.36, beta: 4.17, bias: -0.29}
    features:
      sts_sim: {p: 0.85, alpha: 0.19, beta: 0.43, bias: -4.50}
  images:
    word_sim: {name: tversky, alpha: 1.12, beta: 0.93, bias: -1.11}
    features:
      sts_sim: {p: 0.64, alpha: 0.11, beta: 0.50, bias: -0.98}
  OnWN:
    word_sim: {name: tversky, alpha: 0.53, beta: 1.01, bias: -0.53}
    features:
      sts_sim: {p: 1.00, alpha: 0.46, beta: 0.52, bias: -4.89}
  tweet-news:
    word_sim: {name: tversky, alpha: 0.13, beta: 2.80, bias: 0.14}
    features:
      sts_sim: {p: 0.01, alpha: 0.45, beta: 1.74, bias: 2.66}
