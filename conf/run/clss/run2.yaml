# Run1's word similarities and expansions, with all 17 features and a bagged learner.
base: clss/run1
learner: {name: bagging, bags: 40, regressor: reptree}
sets:
  paragraph2sentence:
    features:
      sm: {name: soft_cardinality, p: 1.55}
  sentence2phrase:
    features:
      sm: {name: soft_cardinality, p: 2.49}
    learner: {regressor: linear}
  phrase2word:
    features:
      esa: {of: {name: soft_cardinality, p: 1.5}}
  word2sense:
    features:
      esa: {of: {name: soft_cardinality, p: 3.91}}
    learner: {regressor: linear}
paper:
  paragraph2sentence: {pearson: 0.837}
  sentence2phrase: {pearson: 0.738}
  phrase2word: {pearson: 0.274}
  word2sense: {pearson: 0.256}
  mean: {pearson: 0.526}
