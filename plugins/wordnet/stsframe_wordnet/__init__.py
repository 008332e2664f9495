"""WordNet path similarity, gloss expansion, and antonym and hypernym features."""
