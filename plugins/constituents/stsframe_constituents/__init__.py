"""Subject, predicate, object, complement, entity and keyword features."""
