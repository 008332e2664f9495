# The chance that a source bears out a sentence, from its words: see docs/guides/support.md.
tokenizer: words
word_sim: {name: vectors, definitions: true}
aligner: greedy
features:
  grounding: {name: grounding}
learner:
  name: corrected
  shift: 0.25 # these sets are harder than most claims; chosen on task.split=dev
  learner:
    name: blend
    first: {name: logistic}
    second: {name: lightgbm, leaves: 8, monotone: true}
train: # a set that is named again counts again
  - support/answers
  - support/answers
  - support/answers
  - support/withheld
  - support/withheld
  - support/foolmetwice
  - support/wikipedia
  - support/demetr_flores
  - support/begin
  - support/halueval
  - support/names
  - support/nli_protocols
  - support/negation_nli
  - support/breaking_nli
