"""Linear, support-vector and bagging learners."""
