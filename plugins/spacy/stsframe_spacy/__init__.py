"""A tokenizer with lemmas, tags, dependencies and entities, from spaCy."""

import stsframe
from stsframe_spacy.pipeline import MODEL, RESOURCE
from stsframe_spacy.tokenizer import SpacyTokenizer

__all__ = ["SpacyTokenizer"]


@stsframe.hookimpl
def stsframe_tokenizers() -> dict[str, type]:
    return {"spacy": SpacyTokenizer}


@stsframe.hookimpl
def stsframe_resources() -> dict[str, stsframe.Resource]:
    return {MODEL: RESOURCE}
