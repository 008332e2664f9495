"""Topical word embeddings (TWE-2): a vector for each word in each of its topics."""

import stsframe
from stsframe_twe.command import COMMAND
from stsframe_twe.cosine import TopicalCosine
from stsframe_twe.embeddings import RESOURCE_NAME, TopicalVectors
from stsframe_twe.sample import RESOURCE

__all__ = ["TopicalVectors"]


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"twe_cosine": TopicalCosine}


@stsframe.hookimpl
def stsframe_resources() -> dict[str, stsframe.Resource]:
    return {RESOURCE_NAME: RESOURCE}


@stsframe.hookimpl
def stsframe_commands() -> dict[str, stsframe.Command]:
    return {"train-twe": COMMAND}
