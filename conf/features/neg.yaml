# UNAL-NLP, section 3.1.5: negation.
name: negation
