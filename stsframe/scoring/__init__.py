"""From pairs of texts to scores: the pipeline, the learners, explanations and saved models."""
