# One coefficient of the soft cardinalities, with the paper's parameters for each level.
# The two word levels extend their texts with WordNet definitions first.
# `beta` bends each coefficient without changing the order of the pairs. It, `senses` and the word
# levels' coefficients were chosen on the training sets.
learner: {name: raw, factor: 4}
sets:
  paragraph2sentence:
    word_sim: {name: tversky, alpha: 0.1, beta: 1.75, bias: -1.35}
    features:
      sm: {name: soft_similarity, coefficient: dice, p: 1.55, beta: 0.4}
  sentence2phrase:
    word_sim: {name: tversky, alpha: 0.68, beta: 0.92, bias: -0.92}
    features:
      sm: {name: soft_similarity, coefficient: overlap, p: 2.49, beta: 0.2}
  phrase2word:
    word_sim: {name: tversky, alpha: 0.8, beta: 1.9, bias: -0.8}
    features:
      esa: {context: pair, of: {name: soft_similarity, coefficient: overlap, p: 1.5, beta: 0.25}}
  word2sense:
    word_sim: {name: tversky, alpha: 0.59, beta: 0.9, bias: -0.89}
    features:
      esa:
        context: pair
        senses: 2
        of: {name: soft_similarity, coefficient: dice, p: 3.91, beta: 0.25}
paper:
  paragraph2sentence: {pearson: 0.817}
  sentence2phrase: {pearson: 0.739}
  phrase2word: {pearson: 0.252}
  word2sense: {pearson: 0.249}
  mean: {pearson: 0.514}
