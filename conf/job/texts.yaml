# The steps of match, dedupe and an index on plain texts. `--set` changes them.
retriever: nearest
clusterer: representatives
kinds: {} # with a kind or a feature, the texts are weighed as records of one field
features: {}
