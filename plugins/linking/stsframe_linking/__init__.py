"""Retrievers, which find the pairs worth comparing, and clusterers, which make groups of them."""

import stsframe
from stsframe_linking.average import Average
from stsframe_linking.keys import Keys
from stsframe_linking.nearest import Nearest
from stsframe_linking.representatives import Representatives

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_retrievers() -> dict[str, type]:
    return {"nearest": Nearest, "keys": Keys}


@stsframe.hookimpl
def stsframe_clusterers() -> dict[str, type]:
    return {"representatives": Representatives, "average": Average}
