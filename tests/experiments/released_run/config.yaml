task:
  name: demo
  scale: [1.0, 5.0]
  train_language: null
  reports: []
  sets:
    test:
      reader: sick
      files: [datasets/demo.test.tsv]
      name: demo/test
      scale: [1.0, 5.0]
run: demo
language: english
seed: 1
folds: null
ablation: false
cache: true
accept_terms: false
tokenizer: {name: nltk, language: english, stop_words: package}
word_sim: null
aligner: null
features:
  sm:
    name: soft_cardinality
    tokenizer: {name: nltk, language: english, stop_words: package}
    word_sim: {name: tversky, alpha: 0.5, beta: 1.0, bias: 0.0, n: 3, pad: 1, bag: true}
    p: 1.0
    idf: true
    refit: false
  neg: {name: negation}
learner: {name: linear, ridge: 1.0e-08, select: true, centre: false, monotone: false,
  c: 1.0, least_spread: 0.0}
output: {clip: true, identical: false, symmetric: false}
train:
- reader: sick
  files: [datasets/demo.train.tsv]
  name: demo/train
  scale: [1.0, 5.0]
drop_overlap: false
sets: {}
paper: {}
overrides: [task=demo]
