# A bi-encoder on the texts as they are, and on the texts with WordNet's definitions added, which
# also turns a sense key into words. An NLI model has nothing to read in a word or a phrase.
base: fast
features:
  encoder: {name: bi_encoder}
  defined: {name: gloss_expansion, context: pair, of: bi_encoder}
search: {encoder: encoder}
sets:
  paragraph2sentence: {features: {defined: null}}
  sentence2phrase: {features: {defined: null}}
