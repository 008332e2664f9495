"""Static word vectors as a word similarity and a sentence cosine."""
