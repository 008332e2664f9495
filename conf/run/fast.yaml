# No parser and no transformer: see docs/fast.md.
tokenizer: words
word_sim: {name: vectors, definitions: true}
aligner: {name: greedy}
features:
  meaning: {name: vector_cosine}
  words: {name: word_matching}
  order: {name: word_order}
  characters: {name: char_ngrams}
  conflicts: {name: conflicts}
learner: {name: linear, ridge: 100.0, select: false, centre: true, monotone: true, least_spread: 0.05}
output: {clip: true, identical: true, symmetric: true}
drop_overlap: true
