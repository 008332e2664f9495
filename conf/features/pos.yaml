# UNAL-NLP, section 3.1.3: SM for each of nine parts of speech.
name: pos_cardinality
p: 0.39
