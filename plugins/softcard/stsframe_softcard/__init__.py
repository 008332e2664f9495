"""Soft cardinality features and the Tversky word similarity."""
