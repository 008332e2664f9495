"""A tokenizer with stems and stop words, from NLTK and Snowball."""
