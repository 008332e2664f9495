# UNAL-NLP, section 3.3.1: SM with WordNet path similarity.
name: soft_cardinality
word_sim: wordnet_path
