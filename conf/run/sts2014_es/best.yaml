# A multilingual encoder, and no NLI model, since that knows only English.
base: fast
features:
  encoder: {name: bi_encoder, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
search: {encoder: encoder}
