# UNAL-NLP, section 3.1.4: soft cardinalities of dependencies.
name: dependency_cardinality
p: 0.39
