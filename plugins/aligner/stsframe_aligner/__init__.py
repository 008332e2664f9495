"""A word aligner after Sultan et al. (2014), with PPDB and alignment similarity."""

import stsframe
from stsframe_aligner.coverage import AlignmentSimilarity
from stsframe_aligner.ppdb import PPDB
from stsframe_aligner.sultan import Sultan

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_word_sims() -> dict[str, type]:
    return {"ppdb": PPDB}


@stsframe.hookimpl
def stsframe_aligners() -> dict[str, type]:
    return {"sultan": Sultan}


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"alignment_similarity": AlignmentSimilarity}
