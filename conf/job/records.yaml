# The steps of match and dedupe with --fields. `--set` changes them.
retriever: keys
clusterer: average
kinds: {} # a field's kind with its settings, by the field's name; by default it is recognised
features: {} # extractors whose columns count beside the fields, each by its direction
