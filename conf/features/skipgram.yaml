# The cosine of summed skip-gram vectors: those from which the topical vectors start.
name: twe_cosine
topical: false
