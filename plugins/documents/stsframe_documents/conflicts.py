"""A change's conflicts. The rules are for near twins, so they are asked about each edit alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import stsframe
from stsframe_documents.values import has_value, spelt_out
from stsframe_documents.wording import Stretch, stretches

_LONGEST = 5  # tokens on each side of an edit
_CONTEXT = 6  # tokens that are shown on each side of it, and at least 4 in all must have stayed
_VALUES = ("number", "unit")
_LOOSE = ("name", "variant", "role", "question")  # kinds that any rewriting of a sentence raises
_REFERENCE = re.compile(r"(?i)(\b(section|clause|article|paragraph|part|schedule)s?|§) ?[\w.(]*$")

Conflict = tuple[str, str]


class _Edit(NamedTuple):
    """What was replaced, by what, between which words, and how many tokens that takes."""

    pair: int
    before: str
    old: str
    new: str
    after: str
    size: int

    def text(self, piece: str) -> str:
        return self.before + piece + self.after


def conflicts(
    a: Sequence[str], b: Sequence[str], model: stsframe.Comparing
) -> list[list[Conflict]]:
    edits, twins = list[_Edit](), dict[int, bool]()
    for pair, texts in enumerate(zip(a, b, strict=True)):
        tokens = [list(stsframe.overlap.TOKEN.finditer(text)) for text in texts]
        found = _stretches(*([token[0].casefold() for token in side] for side in tokens))
        own = list(_edits(pair, texts, tokens, found))
        edits += (kept := [edit for edit in own if not _REFERENCE.search(edit.before)])
        sizes = [len(span) for stretch in found for span in stretch]
        few = len(found) <= 1 or (len(found) == 2 and sum(sizes) <= 6)
        if few and max(sizes, default=0) <= _LONGEST and len(kept) == len(own):
            words = [
                side[k][0]
                for s in found
                for side, span in zip(tokens, s, strict=True)
                for k in span
            ]
            # Whether a name took a name's place, and not a phrase that holds one.
            twins[pair] = sizes[::2] == sizes[1::2] or not any(map(str.islower, words))
    whole = _grouped(model.findings(a, b))
    alone = _grouped(model.findings([e.text(e.old) for e in edits], [e.text(e.new) for e in edits]))
    result: list[list[Conflict]] = [[] for _ in a]
    for number, edit in enumerate(edits):
        # One edit may be made up for by another, as when a negation moves.
        kinds = {kind for kind, _ in whole[edit.pair] if kind not in _LOOSE and edit.size <= 3}
        own_found = alone[number] or _other_value(edit)
        result[edit.pair] += [one for one in own_found if one[0] in (*_VALUES, *kinds)]
    for pair, word_for_word in twins.items():
        named = {kind for kind, _ in result[pair]} | (set() if word_for_word else {"name"})
        result[pair] += [one for one in whole[pair] if one[0] not in named]
    return [list(dict.fromkeys(own)) for own in result]


def _grouped(findings: list[stsframe.Finding]) -> dict[int, list[Conflict]]:
    found = defaultdict(list)
    for pair, kind, message in findings:
        found[pair].append((kind, message))
    return found


def _stretches(a: list[str], b: list[str]) -> list[Stretch]:
    """Two that only a sign parts are one, as in a date."""
    found: list[Stretch] = []
    for x, y in stretches(a, b):
        if found and x.start == found[-1][0].stop + 1 and not a[x.start - 1].isalnum():
            first = found.pop()
            x, y = range(first[0].start, x.stop), range(first[1].start, y.stop)
        found.append((x, y))
    return found


def _edits(
    pair: int, texts: Sequence[str], tokens: list[list[re.Match[str]]], found: list[Stretch]
) -> Iterator[_Edit]:
    """The short edits that unchanged words hold in place."""
    ends = [[0, *(token.end() for token in side)] for side in tokens]
    for k, (x, y) in enumerate(found):
        before = x.start - (found[k - 1][0].stop if k else 0)
        after = (found[k + 1][0].start if k + 1 < len(found) else len(tokens[0])) - x.stop
        if max(len(x), len(y)) <= _LONGEST and (before + after >= 4 or len(found) == 1):
            i, j = ends[0][x.start], ends[0][x.stop]
            first = ends[0][max(0, x.start - _CONTEXT)]
            last = ends[0][min(len(tokens[0]), x.stop + _CONTEXT)]
            old, new = texts[0][i:j], texts[1][ends[1][y.start] : ends[1][y.stop]]
            rest = texts[0][j:last] if j else f" {texts[0][:last]}"
            yield _Edit(pair, texts[0][first:i], old, new, rest, len(x) + len(y))


def _other_value(edit: _Edit) -> list[Conflict]:
    """The rules forgive values that may be equal, such as 30 days and a month."""
    old, new = edit.old.strip(), edit.new.strip()
    if not (has_value(old) and has_value(new)) or edit.before.endswith("("):
        return []
    equal = spelt_out(edit.text(edit.old)) == spelt_out(edit.text(edit.new))
    return [] if equal else [("number", f"the values differ: “{old}” and “{new}”")]
