# UNAL-NLP, section 3.1.5: antonymy.
name: antonyms
