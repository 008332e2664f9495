"""Bi-encoder and NLI cross-encoder features through sentence-transformers."""

import stsframe
from stsframe_transformers.bi_encoder import BiEncoder
from stsframe_transformers.nli import Nli
from stsframe_transformers.words import EncodedWords


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"bi_encoder": BiEncoder, "nli": Nli}


@stsframe.hookimpl
def stsframe_word_sims() -> dict[str, type]:
    return {"encoded_words": EncodedWords}
