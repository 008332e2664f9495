"""Folds, fitting and metrics, for both `train` and experiments."""
