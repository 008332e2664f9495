"""Records: their comparison field by field, and the weighing of that evidence."""

from collections.abc import Callable

import stsframe
from stsframe_records.evidence import Evidence
from stsframe_records.fields import Fields
from stsframe_records.kinds import KINDS
from stsframe_records.readers import record_pairs
from stsframe_records.taught import TaughtFields

__all__: list[str] = []


@stsframe.hookimpl
def stsframe_field_kinds() -> dict[str, type]:
    return KINDS


@stsframe.hookimpl
def stsframe_feature_extractors() -> dict[str, type]:
    return {"fields": Fields, "taught_fields": TaughtFields}


@stsframe.hookimpl
def stsframe_learners() -> dict[str, type]:
    return {"evidence": Evidence}


@stsframe.hookimpl
def stsframe_readers() -> dict[str, Callable[..., stsframe.Dataset]]:
    return {"record_pairs": record_pairs}
