"""Texts as data: columns, pairs, tokens, data sets and languages."""
