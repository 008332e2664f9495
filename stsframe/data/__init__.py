"""Benchmark data: where the files come from, and how they are read."""
