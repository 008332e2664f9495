"""Compiled word-matching features that need no parser."""
