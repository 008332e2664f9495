# UNAL-NLP, section 3.1.1: string matching.
name: soft_cardinality
p: 0.39
