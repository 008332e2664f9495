"""Finding the texts of a collection that are most like others: the index, match and dedupe."""
