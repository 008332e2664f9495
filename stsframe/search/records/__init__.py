"""Matching and deduplicating records, with weights that are learnt from the tables themselves."""
