"""All the rules over a batch, and how they bear on each other."""

from typing import Any, NamedTuple

import numpy as np

import stsframe
from stsframe_conflicts import antonyms, names, negation, numbers, roles, terms
from stsframe_conflicts.places import Array, Places, gather, spare_words
from stsframe_conflicts.vocabulary import CALENDAR, CONTENT, MARK, NUMBER, vocabulary
from stsframe_matching import Links, typed_links
from stsframe_words import TERM_KINDS, Typed, read_typed

KINDS = (
    "negation", "antonym", "number", "name", "role",
    "unit", "sign", "question", "obligation", "logic", "party", "variant",
)  # fmt: skip
_NEGATION, _ANTONYM, _NUMBER, _NAME, _ROLE, _UNIT, _SIGN, _, _OBLIGATION, _LOGIC, _, _ = range(12)
_KINDS = len(KINDS)
_KIND_OF_TERM = np.array([KINDS.index(kind) for kind in TERM_KINDS])
_PARTY_TERM, _VARIANT_TERM = map(TERM_KINDS.index, ("party", "variant"))

_LEAST_OVERLAP = 0.5  # unrelated texts differ in their names and numbers as a matter of course
_STOP_WORD = 0.1  # of a content word, so that texts with no other words can be compared


class Detection(NamedTuple):
    """`spans[kind, pair]` holds the first and last place of two phrases, or -1 for no conflict."""

    spans: Array
    overlap: Array
    """The share of each pair's words that match, if those of one conflict are counted in."""
    bounds: Array
    token: Array


def detect(pairs: stsframe.Pairs, aligner: Any, language: str) -> Detection:
    table, tokens = vocabulary(language), pairs.tokens(aligner.tokenizer)
    typed = read_typed(pairs, aligner.tokenizer, language)
    links = typed_links(pairs, aligner, language)
    places = gather(tokens, typed, links, language)
    spans, overlap = _apply_rules(
        places, links, typed, tokens.strings("form").ids, table.reach, table.opposed, table.role,
        table.possessive, stsframe.Language.named(language).english,
    )  # fmt: skip
    return Detection(spans, overlap, places.bounds, places.token)


@stsframe.kernel(interpret=True)
def _apply_rules(
    places: Places,
    links: Links,
    typed: Typed,
    form: Array,
    reach: Array,
    opposed: Array,
    marked: Array,
    possessive: int,
    negators_cancel: bool,
) -> tuple[Array, Array]:
    """Apply each rule in turn. One call from Python, for all of them, keeps one pair quick.

    IN   form                  by token
    IN   reach ... possessive  the vocabulary's `reach`, `opposed`, `role` and `possessive`
    OUT  `Detection.spans` and `Detection.overlap`
    """
    count, spare = len(places.bounds) // 2, spare_words(places, typed.text.length)
    spans = np.full((_KINDS, count, 4), -1, np.int32)
    value, size, values, options = typed.value, typed.size, typed.values, typed.alternatives
    denied = negation.find(places, negators_cancel, spans[_NEGATION])
    antonyms.find(places, denied, reach, opposed, spans[_ANTONYM])
    numbers.find(places, links, value, size, values, spare, spans[_NUMBER])
    numbers.find_exchanged(places, value, size, values, spare, spans[_NUMBER])
    numbers.part_units(places.token, value, values, spans[_NUMBER], spans[_UNIT])
    spelling = form, typed.forms.plain, typed.forms.bounds
    names.find(places, spelling, spare, spans[_NAME])
    role, verb = roles.label(places, marked, possessive)
    turned = roles.find_relabelled(places, role, verb, spans[_ROLE])
    roles.find_mirrored(places, marked, possessive, spans[_ROLE])
    listed = terms.Terms(
        typed.term, size, options.group, options.kind, options.loose, options.alone
    )
    rivals = np.full((len(_KIND_OF_TERM), count, 4), -1, np.int32)
    terms.find_rivals(places, links, listed, denied, rivals)
    terms.find_added(places, listed, typed.text.shape, rivals, rivals[_VARIANT_TERM])
    terms.find_accessory(places, typed.text.shape, rivals[_VARIANT_TERM])
    terms.find_counterparts(places, spelling, rivals[_PARTY_TERM])
    _reconcile(places, denied, turned, rivals, spans)
    return spans, _keep_close(places, spans)


@stsframe.kernel(interpret=True)
def _reconcile(places: Places, denied: Array, turned: Array, rivals: Array, spans: Array) -> None:
    """Drop the conflicts that undo or repeat each other.

    IN      denied  by clause, whether it is negated
    IN      turned  (pairs, 2): whether each text's subject has another role in the other
    IN      rivals  the terms' spans, by `TERM_KINDS`
    IN OUT  spans   by `KINDS`
    """
    clause, flags = places.clause, places.flags
    for k in range(spans.shape[1]):
        for kind in range(len(rivals)):
            if rivals[kind, k, 0] >= 0 and spans[_KIND_OF_TERM[kind], k, 0] < 0:
                for column in range(4):
                    spans[_KIND_OF_TERM[kind], k, column] = rivals[kind, k, column]
        opposed = spans[_ANTONYM, k, 0] >= 0
        # Two reversals make a paraphrase: `not safe` and `dangerous`; `unless` and `if not`.
        for kind in (_ANTONYM, _SIGN, _OBLIGATION, _LOGIC):
            i, j = spans[kind, k, 0], spans[kind, k, 2]
            after = kind == _LOGIC  # `if` ends a clause, and speaks of the next
            if i >= 0 and i != j:
                i, j = min(i + after, len(clause) - 1), min(j + after, len(clause) - 1)
                if denied[clause[i]] != denied[clause[j]]:
                    spans[kind, k, 0] = -1
                    spans[_NEGATION, k, 0] = spans[_NEGATION, k, 0] if kind == _OBLIGATION else -1
        # So do `A beat B` and `B lost to A`.
        if opposed and (spans[_ROLE, k, 0] >= 0 or (turned[k, 0] and turned[k, 1])):
            spans[_ROLE, k, 0] = spans[_ANTONYM, k, 0] = -1
        # A word is in one conflict: `3 May` and `3 June` differ in a name, and that is all.
        for kind in (_NUMBER, _UNIT):
            if _overlap(spans, k, _NAME, kind):
                month = flags[spans[_NAME, k, 0]] & CALENDAR
                alone = month and _has_same_numbers(places, spans[kind, k, 0], spans[kind, k, 1])
                spans[kind if alone else _NAME, k, 0] = -1
        for later in range(_UNIT, len(spans)):
            for earlier in (_ANTONYM, _NUMBER, _NAME):
                if _overlap(spans, k, earlier, later):
                    spans[later, k, 0] = -1


@stsframe.kernel(interpret=True)
def _has_same_numbers(places: Places, first: int, last: int) -> bool:
    """Whether the other text has every number of a span."""
    same = True
    for i in range(first, last + 1):
        same = same and (places.weight[i] == 1 or not places.flags[i] & NUMBER)
    return same


@stsframe.kernel(interpret=True, inline="always")
def _overlap(spans: Array, k: int, x: int, y: int) -> bool:
    """Whether pair `k`'s conflicts of two kinds have a word in common."""
    return bool(
        min(spans[x, k, 0], spans[y, k, 0]) >= 0
        and max(spans[x, k, 0], spans[y, k, 0]) <= min(spans[x, k, 1], spans[y, k, 1])
    )


@stsframe.kernel(interpret=True)
def _keep_close(places: Places, spans: Array) -> Array:
    """Drop the conflicts between texts that have little in common.

    IN OUT  spans  by `KINDS`
    OUT     float64 (pairs,): as `Detection.overlap`
    """
    bounds, flags, partner = places.bounds, places.flags, places.partner
    overlap = np.zeros(spans.shape[1])
    for k in range(len(overlap)):
        words = small = linked_words = linked_small = 0
        for i in range(bounds[2 * k], bounds[2 * k + 2]):
            linked = 1 if partner[i] >= 0 else 0
            if flags[i] & CONTENT:
                words, linked_words = words + 1, linked_words + linked
            elif not flags[i] & MARK:
                small, linked_small = small + 1, linked_small + linked
        replaced = 0  # the unlinked words of the one conflict that has most
        for kind in range(len(spans)):
            if kind not in (_NEGATION, _ROLE) and spans[kind, k, 0] >= 0:
                count = 0
                for side in (0, 2):
                    for i in range(spans[kind, k, side], spans[kind, k, side + 1] + 1):
                        count += 1 if partner[i] < 0 and (flags[i] & CONTENT or kind < _ROLE) else 0
                replaced = max(replaced, count)
        total = max(words + _STOP_WORD * small, _STOP_WORD)
        overlap[k] = min((linked_words + replaced + _STOP_WORD * linked_small) / total, 1.0)
        if overlap[k] < _LEAST_OVERLAP - 1e-9:
            for kind in range(len(spans)):
                spans[kind, k, 0] = -1
    return overlap
