"""A conformance suite for components, in the manner of scikit-learn's estimator checks.

def test_prefix():
    stsframe.testing.check_component(stsframe.build("word_sim", "prefix"))
"""

from stsframe.testing.suite import ConformanceError, check_component, checks_for

__all__ = ["ConformanceError", "check_component", "checks_for"]
