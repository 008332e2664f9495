"""The public sets on which the jobs are evaluated: their catalogue and their readers."""

from collections.abc import Callable
from pathlib import Path

import stsframe
from stsframe_datasets import pairs, tables, wikipedia

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_config_dirs() -> list[Path]:
    return [Path(__file__).with_name("conf")]


@stsframe.hookimpl
def stsframe_readers() -> dict[str, Callable[..., stsframe.Dataset | stsframe.Entities]]:
    return {
        "entity_tables": tables.entity_tables,
        "name_lists": tables.name_lists,
        "intents": tables.intents,
        "labelled_pairs": pairs.labelled_pairs,
        "listed_claims": pairs.listed_claims,
        "withheld_evidence": pairs.withheld_evidence,
        "other_names": pairs.other_names,
        "semantoneg": pairs.semantoneg,
        "edited_premises": pairs.edited_premises,
        "argrewrite": pairs.argrewrite,
        "swipe": pairs.swipe,
        "nq301": pairs.nq301,
        "wikipedia_claims": wikipedia.wikipedia_claims,
    }
