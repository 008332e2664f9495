# UNAL-NLP, section 3.1.5: hypernymy.
name: hypernyms
