"""spaCy's dependencies as collapsed Stanford ones, and which relations are equivalent."""

import functools
from collections.abc import Iterator, Sequence

_RENAMED = {
    "compound": "nn",
    "nmod": "nn",
    "relcl": "rcmod",
    "acl": "partmod",
    "dative": "iobj",
    "npadvmod": "tmod",
    "advcl": "purpcl",
}
_OBJECTS = {"ccomp", "dobj", "nsubjpass", "rel", "partmod"}
_CLAUSES = {"infmod", "partmod", "rcmod"}

# Relations that can express the same thing with the same word as parent...
_EQUIVALENT = [
    {"agent", "nsubj", "xsubj"},
    _OBJECTS,
    {"tmod", "prep_in", "prep_at", "prep_on"},
    {"iobj", "prep_to"},
    {"purpcl", "xcomp"},
    {"poss", "nn", "prep_of", "prep_in", "prep_at", "prep_for"},
    _CLAUSES,
    {"amod", "rcmod"},
]
# ...and with parent and child swapped, as in "the book she wrote" and "she wrote the book".
_SWAPPED = [
    ({"nsubj"}, {"amod", "rcmod"}),
    (_OBJECTS, _CLAUSES),
    ({"cop", "csubj"}, {"acomp"}),
]


def collapsed(
    heads: Sequence[int], deps: Sequence[str], lemmas: Sequence[str], tags: Sequence[str]
) -> Iterator[tuple[int, int, str]]:
    """Each edge's parent, child and relation. Prepositions and conjunctions become relations."""
    subjects, conjunctions, infinitives = {}, {}, set()
    for token, (head, dep) in enumerate(zip(heads, deps, strict=True)):
        if dep in ("nsubj", "nsubjpass"):
            subjects[head] = token
        elif dep == "cc":
            conjunctions[head] = lemmas[token]
        elif tags[token] == "TO":
            infinitives.add(head)
    for token, (head, dep) in enumerate(zip(heads, deps, strict=True)):
        if head == token or dep == "punct":
            continue
        if dep in ("pobj", "pcomp") and heads[head] != head:
            yield heads[head], token, "agent" if deps[head] == "agent" else f"prep_{lemmas[head]}"
        elif dep in ("attr", "acomp") and lemmas[head] == "be":
            # Stanford's head is the predicate, not the copula.
            yield token, head, "cop"
            if head in subjects:
                yield token, subjects[head], "nsubj"
        elif dep == "conj":
            yield head, token, f"conj_{conjunctions.get(head, 'and')}"
        elif dep == "acl" and token in infinitives:
            yield head, token, "infmod"
        elif dep not in ("prep", "agent", "cc"):
            yield head, token, _RENAMED.get(dep, dep)
        if dep in ("xcomp", "conj") and head in subjects and token not in subjects:
            yield token, subjects[head], "xsubj" if dep == "xcomp" else deps[subjects[head]]


@functools.lru_cache(1 << 16)
def equivalent(one: str, other: str, swapped: bool) -> bool:
    """Whether two edges can say the same; `swapped` if one's parent is the other's child."""
    if not swapped:
        return one == other or any(one in group and other in group for group in _EQUIVALENT)
    return (one == other and one.startswith("conj_")) or any(
        (one in left and other in right) or (one in right and other in left)
        for left, right in _SWAPPED
    )
