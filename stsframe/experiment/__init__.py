"""Experiments: a task and a run, composed by Hydra, trained, tested and written down."""
