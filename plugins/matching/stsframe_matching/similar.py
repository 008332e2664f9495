"""The last steps of the greedy alignment: how alike the other words are, and links between them.

The words that are compared lie in one list, in which text `t` has those from `bounds[t]` to
`bounds[t + 1]`. Each pair has a square matrix, with a row for each such word of both its texts.
The matrices lie end to end: `close` has the word_sim's, `similar` adds the other evidence, and
`why` is its relation.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_words import Packed

Array = NDArray[Any]

COMPARED = 128  # words of each text; past that, as in an article, only equal lemmas match
CLOSE = 0.4  # the least similarity that links two words
_SPELT_ALIKE = 0.65  # the least share of their pairs of letters that two spellings have in common
_SAME_STEM = 0.95
_UNEQUAL = 0.25  # the most for antonyms, two different numbers, or two different names

WORD, STEM, VECTORS, SPELLING, SYNONYM, DERIVED, NARROWER, ANTONYM, BROADER = range(
    Relation.WORD, Relation.BROADER + 1
)
_IN_BYTE = np.array([byte.bit_count() for byte in range(256)], np.uint8)
ONES = np.add.outer(_IN_BYTE, _IN_BYTE).ravel()
"""How many bits each number has set."""
# What is known of each word, as the columns of a table.
LEMMA, ROOT, ROW, NUMBER, NAMED, FAMILY = range(6)
# What `compare_words` finds for each.
BEST, WITHIN, ACROSS, REST_WITHIN, REST_ACROSS, SIBLING, OPPOSED, SPECIFIC, SAME = range(9)


def signatures(words: Sequence[str]) -> Array:
    """A sketch of each word's spelling, if it has 4 to 32 letters.

    It is 128 bits, of which one is set for each two neighbouring letters. Each word has nine
    numbers: how many are set, and then the bits in sixteens.
    """
    packed = Packed.of(words)
    sketched = np.flatnonzero((packed.sizes >= 4) & (packed.sizes <= 32))
    own = packed.take(sketched)
    own.chars[own.ends] = 0
    keys = np.roll(own.chars, 1).astype(np.int64) * 1009 + own.chars
    bits = np.zeros(128 * len(words), np.bool_)
    bits[(sketched * 128).repeat(own.sizes + 1) + (keys * 2654435761 >> 20 & 127)] = (
        True  # Knuth's hash
    )
    parts = np.packbits(bits).view(np.uint16).reshape(-1, 8)
    return np.column_stack([ONES.take(parts) @ np.ones(8, np.int32), parts]).ravel()


def _numpy_cosines(
    forms: Array, bounds: Array, vectors: Array, lengths: Array, _: Array, close: Array
) -> None:
    at = 0
    for first, last in zip(bounds[:-1:2].tolist(), bounds[2::2].tolist(), strict=True):
        own = forms[first:last]
        rows, sizes = vectors[own].astype(np.float64), lengths[own]
        square = close[at : (at := at + len(own) ** 2)]
        square[:] = (rows @ rows.T).ravel()
        square /= np.maximum(sizes[:, None] * sizes, np.float32(1e-12)).ravel()
        square[(own[:, None] == own * (sizes > 0) - (sizes == 0)).ravel()] = 1
        square[:: len(own) + 1] = 1


@stsframe.kernel(interpret=_numpy_cosines, fastmath={"reassoc", "contract"})
def cosines(
    forms: Array, bounds: Array, vectors: Array, lengths: Array, twin: Array, close: Array
) -> None:
    """The cosines of the words' vectors. As in `dots`, sums are in float64 and then rounded.

    IN   forms  each word's row of `vectors` and `lengths`
    OUT  twin   room for the first word of a pair that has the same form as each
    OUT  close
    """
    at = 0
    for t in range(0, len(bounds) - 1, 2):
        start, size = bounds[t], bounds[t + 2] - bounds[t]
        for x in range(size):
            p, twin[x], close[at + x * size + x] = forms[start + x], 0, 1
            while forms[start + twin[x]] != p:
                twin[x] += 1
            for y in range(x):
                q, total = forms[start + y], 0.0
                if not lengths[p] * lengths[q]:
                    cosine = np.float32(0)
                elif twin[x] < x or twin[y] < y:
                    cosine = close[at + twin[x] * size + twin[y]]
                else:
                    for d in range(vectors.shape[1]):
                        total += np.float64(vectors[p, d]) * np.float64(vectors[q, d])
                    cosine = np.float32(total) / (lengths[p] * lengths[q])
                close[at + x * size + y] = close[at + y * size + x] = cosine
        at += size * size


@stsframe.kernel(interpret="elements")
def add_spelling(
    words: Array, bounds: Array, spellings: Array, ones: Array, unknown: int, similar: Array,
    why: Array,
) -> None:  # fmt: skip
    """Correct the similarities across the two texts by lemma, stem and spelling.

    IN      spellings, ones  the lemmas' `signatures`, and `ONES`
    IN      unknown          the row of a word that the lexicon lacks
    IN OUT  similar, why
    """
    at = 0
    for t in range(0, len(bounds) - 1, 2):
        start, size = bounds[t], bounds[t + 2] - bounds[t]
        for x in range(start, bounds[t + 1]):
            for y in range(bounds[t + 1], bounds[t + 2]):
                here, mirror = (
                    at + (x - start) * size + y - start,
                    at + (y - start) * size + x - start,
                )
                value, relation = 1.0 * similar[here], VECTORS
                if words[x, LEMMA] == words[y, LEMMA]:
                    value, relation = 1.0, WORD
                elif words[x, NUMBER] and words[y, NUMBER]:
                    value = _UNEQUAL if value > _UNEQUAL else value
                elif words[x, ROOT] == words[y, ROOT]:
                    value, relation = _SAME_STEM if value < _SAME_STEM else value, STEM
                elif words[x, ROW] == unknown or words[y, ROW] == unknown:  # else no misspelling
                    p, q, both = 9 * words[x, LEMMA], 9 * words[y, LEMMA], 0
                    for k in range(1, 9 if spellings[p] and spellings[q] else 1):
                        both += 2 * ones[spellings[p + k] & spellings[q + k]]
                    either = spellings[p] + spellings[q]
                    if both > _SPELT_ALIKE * either and both > value * either:
                        value, relation = both / either, SPELLING
                        value = _SAME_STEM if value > _SAME_STEM else value
                similar[here] = similar[mirror] = value
                why[here] = why[mirror] = relation
        at += size * size


@stsframe.kernel(interpret="elements")
def add_relations(
    words: Array, bounds: Array, reach: Array, target: Array, kind: Array, percent: Array,
    latest: Array, similar: Array, why: Array,
) -> None:  # fmt: skip
    """Correct the similarities across the two texts by WordNet's relations.

    Two names are not alike for what their words mean: `Acme` is not `Apex`.

    IN      reach ... percent  as in `Relations`
    IN OUT  latest             by the low bits of a row, the last text that has such a word
    IN OUT  similar, why
    """
    at, low = 0, len(latest) - 1
    for t in range(len(bounds) - 1):
        start, size = bounds[t & ~1], bounds[(t | 1) + 1] - bounds[t & ~1]
        first, last = bounds[t ^ 1], bounds[(t ^ 1) + 1]
        for y in range(first, last):
            latest[words[y, ROW] & low] = t
        for x in range(bounds[t], bounds[t + 1]):
            row, column = at + (x - start) * size - start, at + x - start - start * size
            for entry in range(reach[words[x, ROW]], reach[words[x, ROW] + 1]):
                if latest[target[entry] & low] != t:
                    continue
                for y in range(first, last):
                    here, mirror, relation = row + y, column + y * size, kind[entry]
                    if words[y, ROW] == target[entry] and (
                        why[here] != STEM or relation == ANTONYM
                    ):
                        if relation == ANTONYM and similar[here] > _UNEQUAL:
                            similar[here] = _UNEQUAL
                        if similar[here] < percent[entry] / 100:
                            similar[here] = percent[entry] / 100
                        similar[mirror], why[here] = similar[here], relation
                        why[mirror] = BROADER if relation == NARROWER else relation
            for y in range(first, last if t & 1 and words[x, NAMED] else first):
                here, mirror = row + y, column + y * size
                if words[y, NAMED] and why[here] > STEM:
                    why[here] = why[mirror] = VECTORS
                    if similar[here] > _UNEQUAL:
                        similar[here] = similar[mirror] = _UNEQUAL
        at += size * size * (t & 1)


@stsframe.kernel(interpret="elements")
def link_best(
    places: Array, bounds: Array, similar: Array, why: Array, partner: Array, weight: Array,
    reason: Array,
) -> None:  # fmt: skip
    """Link the most alike of the unlinked words, again and again, while they are `CLOSE`.

    IN      places                   each word's
    IN OUT  partner, weight, reason  as in `Links`
    """
    at = 0
    for t in range(0, len(bounds) - 1, 2):
        start, middle, size = bounds[t], bounds[t + 1] - bounds[t], bounds[t + 2] - bounds[t]
        while True:
            best, best_x, best_y = CLOSE, -1, -1
            for x in range(middle):
                if partner[places[start + x]] < 0:
                    for y in range(middle, size):
                        if similar[at + x * size + y] > best and partner[places[start + y]] < 0:
                            best, best_x, best_y = similar[at + x * size + y], x, y
            if best_x < 0:
                break
            i, j = places[start + best_x], places[start + best_y]
            partner[i], weight[i], reason[i] = j, best, why[at + best_x * size + best_y]
            partner[j], weight[j], reason[j] = i, best, why[at + best_y * size + best_x]
        at += size * size


@stsframe.kernel(interpret="elements")
def compare_words(
    words: Array, bounds: Array, rest: Array, close: Array, similar: Array, why: Array, found: Array
) -> None:
    """Sum up how each word stands to the others.

    IN   rest   each word's mass, or 0 if the other text has it
    OUT  found  (9, words). `BEST` is its greatest similarity in the other text. `WITHIN` and
                `ACROSS` sum its squared similarities in its own text and in the other. The others
                are over the words that have a `rest`: sums of their rests times similarity;
                whether any is a sibling, an opposite or a broader term; and the best synonym's
                similarity.
    """
    at = 0
    for t in range(len(bounds) - 1):
        start, size = bounds[t & ~1], bounds[(t | 1) + 1] - bounds[t & ~1]
        for x in range(bounds[t], bounds[t + 1]):
            row, new = at + (x - start) * size - start, rest[x] > 0
            within = across = rest_within = rest_across = 0.0
            for y in range(bounds[t], bounds[t + 1]):
                value = 1.0 * close[row + y]
                within, rest_within = within + value * value, rest_within + value * rest[y]
            for y in range(bounds[t ^ 1], bounds[(t ^ 1) + 1]):
                value = 1.0 * similar[row + y]
                across += value * value
                if value > found[BEST, x]:
                    found[BEST, x] = value
                if new and rest[y]:
                    rest_across, relation = rest_across + value * rest[y], why[row + y]
                    if relation >= SYNONYM and relation <= DERIVED:
                        found[SAME, x] = value if value > found[SAME, x] else found[SAME, x]
                    elif relation == ANTONYM:
                        found[OPPOSED, x] = 1.0
                    elif relation == NARROWER:
                        found[SPECIFIC, x] = 1.0
                    elif words[x, FAMILY] == words[y, FAMILY] > 0:
                        found[SIBLING, x] = 1.0
            found[WITHIN, x], found[ACROSS, x] = within, across
            found[REST_WITHIN, x], found[REST_ACROSS, x] = rest_within, rest_across
        at += size * size * (t & 1)
