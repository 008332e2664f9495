# UNAL-NLP, section 3.1.2: SM on texts extended with WordNet definitions.
name: gloss_expansion
of: {name: soft_cardinality, p: 0.39}
