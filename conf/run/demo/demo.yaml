# String matching and negation with a linear model: quick, and with nothing to download.
tokenizer: {name: nltk, stop_words: package}
features:
  sm: {p: 1.0}
  neg: {}
learner: linear
output: {clip: true}
