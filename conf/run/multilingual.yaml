# A multilingual encoder, and words matched by it, in any languages: see docs/languages.md.
tokenizer: {name: words, language: any}
word_sim: encoded_words
aligner: {name: greedy, language: any}
features:
  encoder: {name: bi_encoder, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
  words: {name: word_matching, language: any}
  conflicts: {name: conflicts, language: any}
learner: {name: linear, ridge: 100.0, select: false, centre: true, monotone: true, least_spread: 0.05}
output: {clip: true, identical: true, symmetric: true}
search: {encoder: encoder, spelling: 0.1}
drop_overlap: true
