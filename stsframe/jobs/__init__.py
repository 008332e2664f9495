"""What users do with a model and their own texts: score, explain, train, match and dedupe."""
