"""All the rules over a batch, and how they bear on each other.

In each rule, NumPy picks the few places that are worth a look, and plain Python judges those.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

import stsframe
from stsframe_conflicts import antonyms, names, negation, numbers, terms
from stsframe_conflicts.places import LEAST_OVERLAP, Places, Spans, gather
from stsframe_conflicts.roles import Roles
from stsframe_conflicts.vocabulary import Is, vocabulary
from stsframe_matching import Links, typed_links
from stsframe_words import read_typed

KINDS = (
    "negation", "antonym", "number", "name", "role",
    "unit", "sign", "question", "obligation", "logic", "party", "variant",
)  # fmt: skip
_OF_WORDS = ("antonym", "number", "name")


class Detection(NamedTuple):
    """For each pair that has conflicts: their spans by kind, and the share of its words that match.

    Those of one conflict are counted in.
    """

    links: Links
    pairs: dict[int, tuple[dict[str, Spans], float]]


def detect(pairs: stsframe.Pairs, aligner: Any, language: str) -> Detection:
    typed = read_typed(pairs, aligner.tokenizer, language)
    links, table = typed_links(pairs, aligner, language), vocabulary(language)
    places = gather(pairs.tokens(aligner.tokenizer), typed, links, language)
    if not places.close.any():
        return Detection(links, {})
    at: Places = stsframe.elements(places)
    denied = negation.negators(places, at, stsframe.Language.named(language).english)
    roles, plain = Roles(places, at, table), typed.forms.plain

    def candidates() -> Iterator[tuple[str, Spans]]:
        for kind, found in [
            ("negation", negation.find(at, denied)),
            ("antonym", antonyms.find(places, at, table, denied)),
            ("number", numbers.find(places, at, typed.values)),
            ("name", names.find(places, at, plain)),
            ("role", roles.mirrored()),
            ("role", roles.relabelled()),
            ("party", terms.find_counterparts(places, at, plain)),
        ]:
            yield from ((kind, spans) for spans in found)
        yield from terms.find_rivals(places, at, typed.vocabulary.terms, denied)
        yield from terms.find_added(places, at, typed)
        yield from (("variant", spans) for spans in terms.find_accessories(places, at, typed))

    conflicts: dict[int, dict[str, Spans]] = defaultdict(dict)
    for kind, spans in candidates():  # the first of a kind counts
        conflicts[at.links.text[spans[0]] // 2].setdefault(kind, spans)
    kept = {}
    for k, own in sorted(conflicts.items()):
        if "number" in own and numbers.differ_in_unit(at, typed.values, own["number"]):
            own["unit"] = own.pop("number")
        opposed = "antonym" in own
        _drop_reversals(at, own, denied)
        if opposed and ("role" in own or roles.are_turned(k)):  # `A beat B` and `B lost to A`
            own.pop("role", None), own.pop("antonym", None)
        _drop_repeats(at, own)
        if own and (overlap := _overlap(at, k, own)) >= LEAST_OVERLAP - 1e-9:
            kept[k] = own, overlap
    return Detection(links, kept)


def _drop_reversals(at: Places, own: dict[str, Spans], denied: Container[int]) -> None:
    """Two reversals make a paraphrase: `not safe` and `dangerous`; `unless` and `if not`."""
    for kind in ("antonym", "sign", "obligation", "logic"):
        if kind in own and own[kind][0] != own[kind][2]:
            after = kind == "logic"  # `if` ends a clause, and speaks of the next
            ours, theirs = (
                at.clause[min(i + after, at.links.bounds[at.links.text[i] + 1] - 1)] in denied
                for i in own[kind][::2]
            )
            if ours != theirs:
                del own[kind]
                if kind != "obligation":
                    own.pop("negation", None)


def _drop_repeats(at: Places, own: dict[str, Spans]) -> None:
    """A word is in one conflict: `3 May` and `3 June` differ in a name, and that is all."""

    def meet(x: str, y: str) -> bool:
        return x in own and y in own and max(own[x][0], own[y][0]) <= min(own[x][1], own[y][1])

    if len(own) < 2:
        return
    for kind in ("number", "unit"):
        if meet("name", kind):
            span = range(own[kind][0], own[kind][1] + 1)
            same_numbers = all(at.weight[i] == 1 for i in span if at.flags[i] & Is.NUMBER)
            del own[kind if same_numbers and at.flags[own["name"][0]] & Is.CALENDAR else "name"]
    for kind in own.keys() & KINDS[KINDS.index("unit") :]:
        if any(meet(earlier, kind) for earlier in _OF_WORDS):
            del own[kind]


def _overlap(at: Places, k: int, own: dict[str, Spans]) -> float:
    """The share of a pair's words that match, with those of the conflict that has most unlinked."""
    replaced = 0
    for kind, (first, last, other_first, other_last) in own.items():
        if kind not in ("negation", "role"):
            unlinked = [
                i
                for i in (*range(first, last + 1), *range(other_first, other_last + 1))
                if at.partner[i] < 0 and (kind in _OF_WORDS or at.flags[i] & Is.CONTENT)
            ]
            replaced = max(replaced, len(unlinked))
    return float(min((at.matched[k] + replaced) / at.words[k], 1.0))
