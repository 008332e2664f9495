"""A tokenizer with lemmas, tags, dependencies and entities, from spaCy."""
