"""The compiled steps of the greedy alignment: equal lemmas first, then the most alike words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import stsframe
from stsframe_matching.lexicon import Relation, Relations
from stsframe_vectors import dot

Array = NDArray[Any]

COMPARED = 128  # words of each text; past that, as in an article, only equal lemmas match
CLOSE = 0.4  # the least similarity that links two words
_SPELT_ALIKE = 0.65
_SAME_STEM = 0.95
_UNEQUAL = 0.25  # the most for antonyms, or two different numbers

_, WORD, STEM, VECTORS, SPELLING, SYNONYM, DERIVED, NARROWER, ANTONYM, BROADER = map(int, Relation)


class Words(NamedTuple):
    """One entry a token. `row` is in the lexicon; `content` is neither stop word nor mark."""

    form: Array
    lemma: Array
    stem: Array
    row: Array
    content: Array
    number: Array


class Links(NamedTuple):
    """Pair `k` owns places `bounds[k]` to `bounds[k + 1]`: its second text's from `middle[k]`.

    A place has its `token`, its `partner`'s place or -1, and the link's `weight` and `reason`.
    `shared` marks a lemma that the other text has too. The pair's words that are compared each
    with each are at the places `chosen[choices[k] : choices[k + 1]]`, in order.
    """

    bounds: Array
    middle: Array
    token: Array
    partner: Array
    weight: Array
    reason: Array
    shared: Array
    chosen: Array
    choices: Array


@stsframe.kernel(interpret=True)
def link_equal(starts_a: Array, starts_b: Array, words: Words, lemmas: int, links: Links) -> None:
    """Link equal lemmas, extending a run of links where it can, and choose the words to compare."""
    bounds, middle, token, partner, weight, reason, shared, chosen, choices = links
    lemma, content = words.lemma, words.content
    # Places only grow, so an entry left by an earlier pair is known by being too low.
    free, in_a, in_b = np.full(lemmas, -1), np.full(lemmas, -1), np.full(lemmas, -1)
    following = np.empty(len(token), np.int32)
    for k in range(len(middle)):
        first, mid, last = bounds[k], middle[k], bounds[k + 1]
        for j in range(last - 1, mid - 1, -1):
            token[j] = starts_b[k] + j - mid
            own = lemma[token[j]]
            following[j], free[own], in_b[own] = free[own], j, j
        j = -1
        for i in range(first, mid):
            token[i] = starts_a[k] + i - first
            own = lemma[token[i]]
            in_a[own], shared[i] = i, in_b[own] >= mid
            if mid <= j < last - 1 and partner[j + 1] < 0 and lemma[token[j + 1]] == own:
                j += 1
            else:
                j = free[own]
                while j >= mid and partner[j] >= 0:
                    j = following[j]
                free[own] = j
            if j >= mid:
                partner[i], partner[j] = j, i
                weight[i] = weight[j] = 1
                reason[i] = reason[j] = WORD
        for j in range(mid, last):
            shared[j] = in_a[lemma[token[j]]] >= first
        count = choices[k]
        for start, end in ((first, mid), (mid, last)):
            # In a long text, the words that the other lacks come first.
            new = 0
            for i in range(start, end):
                new += content[token[i]] and not shared[i]
            room_new, room_shared = COMPARED, COMPARED - new
            for i in range(start, end):
                if content[token[i]] and (room_shared if shared[i] else room_new) > 0:
                    room_shared, room_new = room_shared - shared[i], room_new - 1 + shared[i]
                    chosen[count] = i
                    count += 1
        choices[k + 1] = count


@stsframe.kernel(interpret=True)
def cosines(forms: Array, choices: Array, vectors: Array, lengths: Array, squares: Array) -> None:
    """Fill `squares` with each pair's square matrix of cosines between its chosen words."""
    at = 0
    for k in range(len(choices) - 1):
        first, size = choices[k], choices[k + 1] - choices[k]
        for x in range(size):
            p = forms[first + x]
            squares[at + x * size + x] = 1
            for y in range(x):
                q = forms[first + y]
                cosine = dot(vectors, p, q) / max(lengths[p] * lengths[q], np.float32(1e-12))
                cosine = max(min(cosine, np.float32(1)), np.float32(0))
                squares[at + x * size + y] = squares[at + y * size + x] = cosine
        at += size * size


@stsframe.kernel(interpret=True)
def lengths(vectors: Array) -> Array:
    found = np.empty(len(vectors), np.float32)
    for row in range(len(vectors)):
        found[row] = np.sqrt(dot(vectors, row, row))
    return found


@stsframe.kernel(interpret=True)
def signatures(chars: Array, bounds: Array) -> Array:
    """128 bits for each word of four letters or more, with one set for each pair of letters."""
    bits = np.zeros((len(bounds) - 1, 2), np.uint64)
    for w in range(len(bits)):
        if 4 <= bounds[w + 1] - bounds[w] <= 32:
            before = np.int64(0)
            for at in range(bounds[w], bounds[w + 1] + 1):
                char = np.int64(chars[at]) if at < bounds[w + 1] else np.int64(0)
                bit = ((before * 1009 + char) * 2654435761 >> 20) & 127
                bits[w, bit >> 6] |= np.uint64(1) << np.uint64(bit & 63)
                before = char
    return bits


@stsframe.kernel(interpret=lambda bits: int(bits).bit_count())
def _ones(bits: np.uint64) -> int:
    count = 0
    while bits:  # LLVM makes this one instruction
        bits &= bits - np.uint64(1)
        count += 1
    return count


@stsframe.kernel(interpret=True)
def link_similar(
    pairs: tuple[int, int],
    words: Words,
    spellings: Array,
    lexicon: Relations,
    links: Links,
    similar: Array,
    why: Array,
) -> None:
    """Mend the similarities across the texts by stem, spelling and WordNet; then link the best.

    `similar` comes holding the word_sim's square matrices, and `why` gets each entry's relation.
    """
    _, middle, token, partner, weight, reason, _, chosen, choices = links
    _, lemma, stem, row, _, number = words
    reach, target, kind, percent, _ = lexicon
    seat, unknown = np.zeros(len(reach), np.int16), len(reach) - 2
    at = 0
    value: float
    for k in range(pairs[0], pairs[1]):
        places = chosen[choices[k] : choices[k + 1]]
        size, m = len(places), 0
        while m < size and places[m] < middle[k]:
            m += 1
        for x in range(m):
            s = token[places[x]]
            for y in range(m, size):
                t = token[places[y]]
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
        for start, end, other_start, other_end in ((0, m, m, size), (m, size, 0, m)):
            for y in range(other_end - 1, other_start - 1, -1):
                seat[row[token[places[y]]]] = y + 1
            for x in range(start, end):
                own = row[token[places[x]]]
                for entry in range(reach[own], reach[own + 1]):
                    if not seat[target[entry]]:
                        continue
                    for y in range(seat[target[entry]] - 1, other_end):
                        here, mirror = at + x * size + y, at + y * size + x
                        if row[token[places[y]]] != target[entry]:
                            continue
                        value, relation = np.float64(similar[here]), kind[entry]
                        if relation == ANTONYM:
                            value = min(value, _UNEQUAL)
                        elif why[here] == STEM:
                            continue
                        similar[here] = similar[mirror] = max(value, percent[entry] / 100)
                        why[here], why[mirror] = (
                            relation,
                            BROADER if relation == NARROWER else relation,
                        )
            for y in range(other_start, other_end):
                seat[row[token[places[y]]]] = 0
        while True:
            best, best_x, best_y = CLOSE, -1, -1
            for x in range(m):
                if partner[places[x]] < 0:
                    for y in range(m, size):
                        value = np.float64(similar[at + x * size + y])
                        if value > best and partner[places[y]] < 0:
                            best, best_x, best_y = value, x, y
            if best_x < 0:
                break
            i, j = places[best_x], places[best_y]
            partner[i], partner[j] = j, i
            weight[i] = weight[j] = best
            reason[i], reason[j] = (
                why[at + best_x * size + best_y],
                why[at + best_y * size + best_x],
            )
        at += size * size
