"""Linking texts and records that are the same: the index, match, dedupe and their review."""
