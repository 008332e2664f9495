"""REPTree and J48graft, as learners and scikit-learn estimators."""
