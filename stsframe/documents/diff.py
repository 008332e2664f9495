"""What changed in meaning between two versions of a document."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from stsframe.components import specs
from stsframe.components.document_steps import DocumentReader, Judge, Pairer
from stsframe.components.registry import registry
from stsframe.config.compose import compose_job
from stsframe.documents import reading, report
from stsframe.documents.changes import changes
from stsframe.documents.comparing import Comparison, language_of
from stsframe.documents.order import ordered
from stsframe.documents.reading import Version
from stsframe.runtime.errors import broken, unknown
from stsframe.scoring.scorer import Scorer
from stsframe.text.documents import Change, Group, Source, Verdict
from stsframe.text.passages import unwrapped


class Diff(dict[str, list[dict[str, Any]]]):
    """`{"passages": [...]}`, as `diff --json` prints it. Print it, or use its `to_html()`.

    Each passage has `status` (`same`, `reworded`, `changed`, `added` or `removed`), `moved`,
    `importance`, `section`, the old words `a` and the new words `b`, their `conflicts`, and more:
    see the guide to `diff`.
    """

    _versions: Sequence[Version]
    _groups: list[Group]
    _repeats: set[int]

    def to_html(self) -> str:
        """A page that needs no other file, with the versions side by side."""
        return report.page(self._versions, self._rows)

    @functools.cached_property
    def _rows(self) -> list[report.Row]:
        return report.rows_of(self._versions, self._groups, self["passages"], self._repeats)

    def __str__(self) -> str:
        return report.text(self._rows)


class Steps(NamedTuple):
    readers: list[DocumentReader]
    pairer: Pairer
    judge: Judge


def steps(overrides: Sequence[str] = ()) -> Steps:
    chosen, names = compose_job("diff", overrides), registry().names("document_reader")
    for name in chosen["readers"].keys() - set(names):
        raise unknown("document reader", name, names)
    readers = [{"name": name, **chosen["readers"].get(name, {})} for name in names]
    if chosen["reader"]:
        readers = [chosen["reader"]]
    return Steps(
        [specs.build("document_reader", one) for one in readers],
        specs.build("pairer", chosen["pairer"]),
        specs.build("judge", chosen["judge"]),
    )


def diff(scorer: Scorer, a: object, b: object, overrides: Sequence[str] = ()) -> Diff:
    """Each version is a text, a path, or a `Source`."""
    readers, pairer, judge = steps(overrides)
    language = functools.partial(language_of, scorer)
    versions = [
        reading.read(
            one if isinstance(one, Source) else reading.given(one, name), name, readers, language
        )
        for one, name in [(a, "the old text"), (b, "the new text")]
    ]
    old, new = (version.passages for version in versions)
    model = Comparison(scorer, versions[1].language, [one.text for one in old[:50]])
    groups = ordered(pairer, old, new, model)
    found = dict(enumerate(changes(groups, (old, new))))
    changed = {k: change for k, change in found.items() if change}
    given = judge.judge(list(changed.values()), old, new, model)
    if len(given) != len(changed):
        raise broken(judge, f"gave {len(given)} verdicts for {len(changed)} changes")
    verdicts = dict(zip(changed, given, strict=True))
    edited = {k: one.texts for k, one in changed.items() if one.edited and one.old and one.new}
    scores = model.scores(*([texts[side] for texts in edited.values()] for side in (0, 1)))
    scored = dict(zip(edited, np.round(scores, 4).tolist(), strict=True))
    result = Diff(passages=[
        _entry(versions, group, found[k], verdicts.get(k), scored.get(k, scorer.scale[1]))
        for k, group in enumerate(groups)
    ])  # fmt: skip
    result._versions, result._groups = versions, groups
    result._repeats = {
        k for k, one in verdicts.items() if one.repeats and _status(changed[k], one) == "reworded"
    }
    return result


def _status(change: Change | None, verdict: Verdict | None) -> str:
    """No judge can hide another place or another mark, nor call other words the same."""
    if not (change and verdict):
        return "same"
    if not (change.old and change.new):
        return "removed" if change.old else "added"
    if change.shift or change.marks or not verdict.harmless:
        return "changed"
    return "reworded" if change.edited else "same"


def _entry(
    versions: Sequence[Version],
    group: Group,
    change: Change | None,
    verdict: Verdict | None,
    score: float,
) -> dict[str, Any]:
    sides = [
        v.passages[span.start : span.stop] for v, span in zip(versions, group[:2], strict=True)
    ]
    spans = [[side[0].span[0], side[-1].span[1]] if side else None for side in sides]
    a, b = (at and unwrapped(v.text[at[0] : at[1]]) for v, at in zip(versions, spans, strict=True))
    status, verdict = _status(change, verdict), verdict or Verdict(True, 0.0)
    first = (sides[1] or sides[0])[0]
    return {
        "status": status, "moved": group.moved, "a": a, "b": b,
        "importance": 0.0 if status == "same" else round(min(1, max(verdict.importance, 0.01)), 3),
        "section": list(first.section), "clause": report.reference(first.clause),
        "score": score if all(sides) else None,
        "conflicts": [{"kind": kind, "message": message} for kind, message in verdict.conflicts],
        "notes": [*(report.notes(change) if change else ()), *verdict.notes],
        "a_span": spans[0], "b_span": spans[1],
    }  # fmt: skip
