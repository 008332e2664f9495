"""Negation, antonym, number, name and role conflicts between similar texts."""
