"""The last steps of the greedy alignment: how alike the other words are, and links between them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation, Relations
from stsframe_matching.links import FIRST_TYPED, Links
from stsframe_vectors import dot

Array = NDArray[Any]

COMPARED = 128  # words of each text; past that, as in an article, only equal lemmas match
CLOSE = 0.4  # the least similarity that links two words
_SPELT_ALIKE = 0.65  # the least share of their pairs of letters that two spellings have in common
_LOW_BITS = 4095
_SAME_STEM = 0.95
_UNEQUAL = 0.25  # the most for antonyms, two different numbers, or two different names

WORD, STEM, VECTORS, SPELLING, SYNONYM, DERIVED, NARROWER, ANTONYM, BROADER = range(
    Relation.WORD, Relation.BROADER + 1
)


class Words(NamedTuple):
    """One entry a token. `row` is in the lexicon."""

    lemma: Array
    stem: Array
    row: Array
    number: Array


class Chosen(NamedTuple):
    """The places of the words that are compared each with each.

    Text `t` has `places[bounds[t] : bounds[t + 1]]`. Each pair has a square matrix, with a row for
    each such word of both its texts; pair `k`'s starts at the entry `squares[k]`.
    """

    places: Array
    bounds: Array
    squares: Array


@stsframe.kernel(interpret=True)
def choose(links: Links, content: Array, shared: Array) -> Chosen:
    """Choose the content words to compare. In a long text, those that the other lacks come first.

    IN      content  bool (tokens,)
    IN OUT  shared   bool (places,); gains the places that are linked as typed in another way
    """
    token, bounds, _, _, reason = links
    places, ends = np.empty(len(token), np.int32), np.zeros(len(bounds), np.int64)
    squares, count = np.zeros(len(bounds) // 2 + 1, np.int64), 0
    for t in range(len(bounds) - 1):
        new = 0
        for i in range(bounds[t], bounds[t + 1]):
            shared[i] |= reason[i] >= FIRST_TYPED
            new += 1 if content[token[i]] and not shared[i] else 0
        room_new, room_shared = COMPARED, COMPARED - new
        for i in range(bounds[t], bounds[t + 1]):
            room = room_shared if shared[i] else room_new
            if content[token[i]] and room > 0 and reason[i] < FIRST_TYPED:
                room_shared, room_new = room_shared - shared[i], room_new - 1 + shared[i]
                places[count] = i
                count += 1
        ends[t + 1] = count
        if t % 2:
            squares[t // 2 + 1] = squares[t // 2] + (count - ends[t - 1]) ** 2
    return Chosen(places[:count], ends, squares)


@stsframe.kernel(interpret=True)
def cosines(
    chosen: Chosen, first: int, last: int, forms: Array, vectors: Array, lengths: Array
) -> Array:
    """The square matrices of the pairs from `first` to before `last`, with no negative cosine.

    IN   forms             int32 (chosen words,): each one's row of `vectors` and `lengths`
    OUT  float32 (entries,)
    """
    _, bounds, squares = chosen
    found = np.empty(squares[last] - squares[first], np.float32)
    twin = np.empty(2 * COMPARED, np.int64)  # the first word with the same form
    for k in range(first, last):
        at, start, size = (
            squares[k] - squares[first],
            bounds[2 * k],
            bounds[2 * k + 2] - bounds[2 * k],
        )
        for x in range(size):
            p, twin[x] = forms[start + x], 0
            while forms[start + twin[x]] != p:
                twin[x] += 1
            found[at + x * size + x] = 1
            for y in range(x):
                q = forms[start + y]
                if twin[x] < x or twin[y] < y:
                    cosine = found[at + twin[x] * size + twin[y]]
                    cosine = cosine if lengths[p] > 0 else np.float32(0)
                else:
                    cosine = dot(vectors, p, q) / max(lengths[p] * lengths[q], np.float32(1e-12))
                    cosine = max(min(cosine, np.float32(1)), np.float32(0))
                found[at + x * size + y] = found[at + y * size + x] = cosine
    return found


@stsframe.kernel(interpret=True)
def lengths(vectors: Array) -> Array:
    """The length of each row, as float32."""
    found = np.empty(len(vectors), np.float32)
    for row in range(len(vectors)):
        found[row] = np.sqrt(dot(vectors, row, row))
    return found


@stsframe.kernel(interpret=True)
def signatures(chars: Array, bounds: Array) -> Array:
    """Sketch each word's spelling.

    IN   chars, bounds  the words
    OUT  uint64 (words, 2): 128 bits, with one set for each pair of neighbouring letters, if the
         word has 4 to 32 letters
    """
    bits = np.zeros((len(bounds) - 1, 2), np.uint64)
    for w in range(len(bits)):
        if 4 <= bounds[w + 1] - bounds[w] <= 32:
            before = np.int64(0)
            for at in range(bounds[w], bounds[w + 1] + 1):
                char = np.int64(chars[at]) if at < bounds[w + 1] else np.int64(0)
                bit = ((before * 1009 + char) * 2654435761 >> 20) & 127  # Knuth's hash
                bits[w, bit >> 6] |= np.uint64(1) << np.uint64(bit & 63)
                before = char
    return bits


@stsframe.kernel(interpret=lambda bits: int(bits).bit_count())
def _ones(bits: np.uint64) -> int:
    """How many bits are set. LLVM makes the loop one instruction."""
    count = 0
    while bits:
        bits &= bits - np.uint64(1)
        count += 1
    return count


class Squares(NamedTuple):
    """The square matrices of the pairs from `first` to before `last`.

    `close` is the word_sim's, `similar` has the other evidence too, and `why` is its relation.
    """

    close: Array
    similar: Array
    why: Array
    first: int
    last: int


@stsframe.kernel(interpret=True)
def add_spelling(
    chosen: Chosen, token: Array, words: Words, spellings: Array, unknown: int, squares: Squares
) -> None:
    """Correct the similarities across the two texts by lemma, stem and spelling.

    IN      spellings  the lemmas' `signatures`; unknown: the row of a word not in the lexicon
    IN OUT  squares    `similar` and `why`
    """
    places, bounds, starts = chosen
    lemma, stem, row, number = words
    _, similar, why, first, last = squares
    value: float
    for k in range(first, last):
        at, start = starts[k] - starts[first], bounds[2 * k]
        m, size = bounds[2 * k + 1] - start, bounds[2 * k + 2] - start
        for x in range(m):
            s = token[places[start + x]]
            for y in range(m, size):
                t = token[places[start + y]]
                value, relation = np.float64(similar[at + x * size + y]), VECTORS
                if lemma[s] == lemma[t]:
                    value, relation = 1.0, WORD
                elif number[s] and number[t]:
                    value = min(value, _UNEQUAL)
                elif stem[s] == stem[t]:
                    value, relation = max(value, _SAME_STEM), STEM
                elif max(row[s], row[t]) == unknown:  # two known words are not a misspelling
                    both = each = 0
                    for half in range(2):
                        p, q = spellings[lemma[s], half], spellings[lemma[t], half]
                        both, each = both + _ones(p & q), each + _ones(p) + _ones(q)
                    if 2 * both > max(value, _SPELT_ALIKE) * each:
                        value, relation = min(2 * both / each, _SAME_STEM), SPELLING
                similar[at + x * size + y] = similar[at + y * size + x] = value
                why[at + x * size + y] = why[at + y * size + x] = relation


@stsframe.kernel(interpret=True)
def add_relations(
    chosen: Chosen, token: Array, row: Array, lexicon: Relations, squares: Squares
) -> None:
    """Correct the similarities across the two texts by WordNet's relations.

    IN      row      by token, its lemma's row in the lexicon
    IN OUT  squares  `similar` and `why`
    """
    places, bounds, starts = chosen
    reach, target, kind, percent, _ = lexicon
    _, similar, why, first, last = squares
    # By the low bits of a row: the first word in the other text that may have it, plus one.
    facing = np.zeros(_LOW_BITS + 1, np.int16)
    rows = np.empty(2 * COMPARED, np.int32)
    value: float
    for k in range(first, last):
        at, start = starts[k] - starts[first], bounds[2 * k]
        m, size = bounds[2 * k + 1] - start, bounds[2 * k + 2] - start
        for x in range(size):
            rows[x] = row[token[places[start + x]]]
        for side in range(2):
            own_start, own_end = (m, size) if side else (0, m)
            other_start, other_end = (0, m) if side else (m, size)
            for y in range(other_end - 1, other_start - 1, -1):
                facing[rows[y] & _LOW_BITS] = y + 1
            for x in range(own_start, own_end):
                for entry in range(reach[rows[x]], reach[rows[x] + 1]):
                    if not facing[target[entry] & _LOW_BITS]:
                        continue
                    for y in range(facing[target[entry] & _LOW_BITS] - 1, other_end):
                        here, mirror, relation = at + x * size + y, at + y * size + x, kind[entry]
                        if rows[y] != target[entry] or (why[here] == STEM and relation != ANTONYM):
                            continue
                        value = np.float64(similar[here])
                        value = min(value, _UNEQUAL) if relation == ANTONYM else value
                        similar[here] = similar[mirror] = max(value, percent[entry] / 100)
                        why[here] = relation
                        why[mirror] = BROADER if relation == NARROWER else relation
            for y in range(other_start, other_end):
                facing[rows[y] & _LOW_BITS] = 0


@stsframe.kernel(interpret=True)
def part_names(chosen: Chosen, token: Array, named: Array, squares: Squares) -> None:
    """Two names are not alike for what their words mean: `Acme` is not `Apex`.

    IN      named    bool (tokens,)
    IN OUT  squares  `similar` and `why`
    """
    places, bounds, starts = chosen
    _, similar, why, first, last = squares
    for k in range(first, last):
        at, start = starts[k] - starts[first], bounds[2 * k]
        m, size = bounds[2 * k + 1] - start, bounds[2 * k + 2] - start
        for x in range(m):
            for y in range(m, size if named[token[places[start + x]]] else m):
                here, mirror = at + x * size + y, at + y * size + x
                if named[token[places[start + y]]] and why[here] > STEM:
                    similar[here] = similar[mirror] = min(similar[here], np.float32(_UNEQUAL))
                    why[here] = why[mirror] = VECTORS


@stsframe.kernel(interpret=True)
def link_best(chosen: Chosen, squares: Squares, links: Links) -> None:
    """Link the most alike of the unlinked words, again and again, while they are `CLOSE`.

    IN OUT  links
    """
    places, bounds, starts = chosen
    _, similar, why, first, last = squares
    _, _, partner, weight, reason = links
    for k in range(first, last):
        at, start = starts[k] - starts[first], bounds[2 * k]
        m, size = bounds[2 * k + 1] - start, bounds[2 * k + 2] - start
        while True:
            best, best_x, best_y = np.float64(CLOSE), -1, -1
            for x in range(m):
                if partner[places[start + x]] < 0:
                    for y in range(m, size):
                        value = np.float64(similar[at + x * size + y])
                        if value > best and partner[places[start + y]] < 0:
                            best, best_x, best_y = value, x, y
            if best_x < 0:
                break
            i, j = places[start + best_x], places[start + best_y]
            partner[i], partner[j] = j, i
            weight[i] = weight[j] = best
            reason[i], reason[j] = (
                why[at + best_x * size + best_y],
                why[at + best_y * size + best_x],
            )
