"""The name under which release 0.1 pickled `PairFeatures`, so that those pipelines still load."""

from stsframe.training.pair_features import PairFeatures

__all__ = ["PairFeatures"]
