"""Only for pickles; see `transformer`."""
