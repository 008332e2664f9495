"""Bi-encoder and NLI cross-encoder features through sentence-transformers."""
