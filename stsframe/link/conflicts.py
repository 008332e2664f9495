"""Which kinds of conflict keep two rows apart."""

import logging
from collections.abc import Collection

from stsframe.components.capabilities import FindsConflicts, NamesConflicts, offers
from stsframe.link.similarity import finders
from stsframe.runtime.errors import UserError, unknown
from stsframe.scoring.scorer import Scorer

log = logging.getLogger(__name__)


def chosen_kinds(scorer: Scorer, given: str | Collection[str] | None) -> set[str] | None:
    """The kinds of conflict that keep texts apart. None is all."""
    if given is None and scorer.decision:
        log.info("this model was trained on yes and no, so no conflict overrules it")
        return set()
    names = given.split(",") if isinstance(given, str) else ["all"] if given is None else given
    kinds = {name.strip().lower() for name in names} - {""}
    if kinds <= {"none"}:
        return set()
    if not finders(scorer):
        log.warning("this model finds no conflicts, so only its scores keep texts apart")
    if kinds == {"all"}:
        return None
    declared = [
        extractor.kinds if offers(extractor, NamesConflicts) else None
        for one in finders(scorer)
        for extractor in one.pipeline.offering(FindsConflicts).values()
    ]
    known = {kind for own in declared for kind in own or ()}
    for kind in sorted(kinds - known) if known else ():
        error = unknown("kind of conflict", kind, known)
        if None not in declared:
            raise UserError(f"{error}; or all, or none")
        log.warning("%s", error)
    return kinds
