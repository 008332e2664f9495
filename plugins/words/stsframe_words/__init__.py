"""A compiled tokenizer that needs no download."""
