# ISCAS_NLP, section 2.1: the share of content words that are aligned.
name: alignment_similarity
