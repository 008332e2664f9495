"""Gradient-boosted trees as a learner."""
