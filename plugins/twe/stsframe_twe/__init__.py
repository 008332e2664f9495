"""Topical word embeddings: LDA, then skip-gram over word-topic pairs."""
