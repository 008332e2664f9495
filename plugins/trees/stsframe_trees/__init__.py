"""REPTree and J48graft, as learners and scikit-learn estimators."""

from typing import TYPE_CHECKING

import stsframe
from stsframe_trees.learners import J48graft, REPTree

if TYPE_CHECKING:
    from stsframe_trees.estimators import J48graftClassifier, REPTreeClassifier, REPTreeRegressor

__all__ = ["J48graftClassifier", "REPTreeClassifier", "REPTreeRegressor"]


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {"reptree": REPTree, "j48graft": J48graft}


def __getattr__(name: str) -> type:
    """The estimators load on use, because scikit-learn is slow to import."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from stsframe_trees import estimators

    return getattr(estimators, name)
