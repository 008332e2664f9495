"""Linking spans that are one thing typed in two ways: `0.5 L` and `500 ml`, `Mfg` and its word.

Each step links only what is not yet linked with the full weight. NumPy picks the few places that
are worth a look, a bounded number in each text, and the rules then read those one by one.
"""

import itertools
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

import stsframe
from stsframe_matching.lexicon import Relation
from stsframe_matching.links import FIRST_TYPED, Links, each
from stsframe_matching.respelling import RARE, Word, respelt
from stsframe_words import Shape, Typed

Array = NDArray[Any]

_COMPARED = 64  # spans of each text that are tried each against each
_LONGEST_JOIN = 16  # tokens
_LONGEST_ACRONYM = 8
_PHONE_NUMBER = 6  # characters, from which digits may be grouped in any way


def link_equivalents(links: Links, typed: Typed, form: Array, uses: Array) -> None:
    """Take each step in turn. `form` and `uses`, how common the lemma is, are by token."""
    linker = _Linker(links, typed, form)
    linker.mark_altered()
    linker.link_joined()
    linker.link_values()
    linker.link_terms()
    linker.link_acronyms(*linker.link_words(uses))


class _Linker:
    """`links` is for NumPy, and `at` is the same for reading and writing one place at a time."""

    def __init__(self, links: Links, typed: Typed, form: Array) -> None:
        self.links, self.typed, self.plain = links, typed, typed.forms.plain
        self.at: Links = stsframe.elements(links)
        self.form = form.take(links.token)
        self.shape = typed.forms.shape.take(self.form)
        # By form: the plain spelling's first two characters, and its length.
        self.head, self.second = self.plain.letter(0), self.plain.letter(1)
        self.length = self.plain.sizes
        self.is_word = (self.length > 0).take(self.form)
        self.form_at, self.shape_at, self.stop = stsframe.elements(
            (self.form, self.shape, typed.text.stop)
        )

    def spelt(self, i: int) -> str:
        return str(self.plain[self.form_at[i]])

    def is_free(self, i: int) -> bool:
        """Whether a place may still be linked."""
        return bool(self.at.weight[i] < 1 and self.at.reason[i] < FIRST_TYPED)

    def is_linked(self, i: int, size: int) -> bool:
        """Whether every token of a span is linked for good."""
        return not any(map(self.is_free, range(i, i + size)))

    def free_words(self) -> Array:
        free = (self.links.weight < 1) & (self.links.reason < FIRST_TYPED)
        return self.links.earliest(free & self.is_word, _COMPARED)

    def link(self, i: int, m: int, j: int, n: int, strength: float, why: Relation) -> None:
        """Link the `m` places from `i` to the `n` from `j`, in place of any links they have."""
        _, _, partner, weight, reason, _ = self.at
        for own in (*range(i, i + m), *range(j, j + n)):
            if (old := partner[own]) >= 0 and partner[old] == own:
                partner[old], weight[old], reason[old] = -1, 0, 0
        for first, size, other, room in ((i, m, j, n), (j, n, i, m)):
            for k in range(size):
                partner[first + k] = other + min(k, room - 1)
                weight[first + k], reason[first + k] = strength, why

    def mark_altered(self) -> None:
        """Give their reason to the links between equal lemmas such as `Café` and `cafe`."""
        altered = np.flatnonzero((self.shape & Shape.ALTERED > 0) & (self.links.weight == 1))
        partners = self.links.partner[altered]
        differ = self.form[altered] != self.form[partners]
        for i, j in each(altered[differ], partners[differ]):
            if self.spelt(i) == self.spelt(j) != "":
                self.at.reason[i] = self.at.reason[j] = Relation.TYPO
            elif self.shape_at[i] & Shape.DIGITS:
                self.at.reason[i] = self.at.reason[j] = Relation.VALUE

    def link_joined(self) -> None:
        """Link runs of tokens that have the same letters and digits: `XJ-200` and `XJ200`."""
        words = self.free_words()
        ours, theirs = self.links.facing(words, self.head.take(self.form.take(words)))
        if not len(ours):
            return
        short, long = self._by_length(ours, theirs)
        x, y, words = self.form[short], self.form[long], self.is_word.nonzero()[0]
        # The longer must hold the shorter's last letter, and then the first of the next word.
        chars, past = self.plain.chars, self.plain.starts[y] + self.length[x]
        following = self.form[words.take(words.searchsorted(short, "right"), mode="clip")]
        chosen = (chars[past] == self.head[following]) | (chars[past] == ord("."))
        chosen &= (chars[past - 1] == chars[self.plain.ends[x] - 1]) & (
            self.length[x] < self.length[y]
        )
        for i, j in each(ours[chosen], theirs[chosen]):
            a, b = self.shape_at[i], self.shape_at[j]
            article = (
                a | b
            ) & Shape.ARTICLE and not a & b & Shape.CAPITAL  # `a typical`, `atypical`
            if (
                not article
                and self.is_free(i)
                and self.is_free(j)
                and (sizes := self._joined(i, j))
            ):
                self.link(i, sizes[0], j, sizes[1], 1.0, Relation.JOINED)

    def _by_length(self, ours: Array, theirs: Array) -> tuple[Array, Array]:
        """Of each two places, the one with the shorter word, and the other."""
        longer = self.length[self.form[ours]] > self.length[self.form[theirs]]
        return np.where(longer, theirs, ours), np.where(longer, ours, theirs)

    def _joined(self, i: int, j: int) -> tuple[int, int] | None:
        """How many tokens from `i` and from `j` spell the same. `1 5` is not `15`."""
        middle, last = self.at.bounds[self.at.text[j]], self.at.bounds[self.at.text[j] + 1]
        x, y, a, b = i, j, self.spelt(i), self.spelt(j)  # the last tokens, and what is left of them
        read, parts_digits = "", False
        while a or b:
            parted = "" < read[-1:] <= "9"
            if parted and (a or b)[0] == ".":  # `USB3` `.` `0` and `USB` `3.0`
                a, b, parted = a[1:], b[1:], False
            while not a and x + 1 < min(middle, i + _LONGEST_JOIN):
                a = self.spelt(x := x + 1)
            while not b and y + 1 < min(last, j + _LONGEST_JOIN):
                b = self.spelt(y := y + 1)
            size = min(len(a), len(b))
            if not size or a[:size] != b[:size]:
                return None
            parts_digits = parts_digits or (parted and a[0] <= "9")
            read, a, b = read + a[:size], a[size:], b[size:]
        return None if parts_digits and len(read) < _PHONE_NUMBER else (x - i + 1, y - j + 1)

    def _spans(self, number: Array) -> tuple[Array, Any, Any]:
        """Where values or terms start, unless they are one token that is linked to its equal.

        Their numbers and sizes follow, by place.
        """
        number, size = number.take(self.links.token), self.typed.size.take(self.links.token)
        starts = np.flatnonzero(number >= 0)
        partners = self.links.partner[starts]
        equal = (self.links.weight[starts] == 1) & (number[starts] == number[partners])
        equal &= (size[starts] == 1) & (size[partners] == 1)
        return starts[~equal], number.data, size.data

    def link_values(self) -> None:
        """Link values that agree. Those whose tokens are the same keep their links."""
        starts, value, size = self._spans(self.typed.value)
        values, partner = self.typed.values, self.at.partner

        def settles(i: int) -> bool:
            j, whole = partner[i], self.is_linked(i, size[i])
            if j < 0 or value[j] < 0 or not values[value[i]].agrees(values[value[j]]):
                return whole and self.at.reason[i] == Relation.JOINED
            if not (whole and self.is_linked(j, size[j])):
                self.link(i, size[i], j, size[j], 1.0, Relation.VALUE)
            return True

        for _, *sides in self.links.by_pair(starts, self.links.in_both(starts)):
            ours, theirs = ([i for i in side if not settles(i)][:_COMPARED] for side in sides)
            for i in ours:
                for j in theirs:
                    if values[value[i]].agrees(values[value[j]]):
                        self.link(i, size[i], j, size[j], 1.0, Relation.VALUE)
                        theirs.remove(j)
                        break

    def link_terms(self) -> None:
        """Link terms that say the same: `must` and `have to`."""
        starts, term, size = self._spans(self.typed.term)

        def is_met(i: int) -> bool:
            j = self.at.partner[i]
            same = j >= 0 and term[j] == term[i]
            return same and self.is_linked(i, size[i]) and self.is_linked(j, size[j])

        for _, ours, theirs in self.links.by_pair(starts, self.links.in_both(starts)):
            said = [term[i] for i in ours]
            theirs = [j for j in theirs if term[j] in said and not is_met(j)][:_COMPARED]
            for i in ours if theirs else ():
                rivals = [j for j in theirs if term[j] == term[i]]
                if rivals and not is_met(i):
                    self.link(i, size[i], rivals[0], size[rivals[0]], 0.95, Relation.TERM)
                    theirs.remove(rivals[0])

    def link_words(self, uses: Array) -> tuple[Array, Array]:
        """Link each free word to the one that is most surely the same word.

        This returns the free words that open with one letter, or are otherwise alike, in twos.
        """
        typed, places = self.typed, self.free_words()
        sound, rows = typed.forms.sound, typed.forms.row
        # The first two letters in either order, for words that may have them swapped
        opening = np.where(
            self.length > 2, self.head * self.second % 9973 + (self.length << 14), -1
        )
        keys = self.head, sound, opening, typed.vocabulary.shortens.take(rows) - 1
        facing = ours, theirs = self.links.facing(
            places, *np.array(keys).take(self.form.take(places), axis=1)
        )
        if not len(ours):
            return facing
        short, long = self._by_length(ours, theirs)
        x, y, s, t = (
            self.form[short],
            self.form[long],
            self.links.token[short],
            self.links.token[long],
        )
        listed, both = (
            typed.vocabulary.stand_for(rows[x], rows[y]),
            self.shape[short] & self.shape[long],
        )
        frequent, single = np.minimum(uses[s], uses[t]) > RARE, self.length[x] == 1
        usual = frequent & (both & Shape.COMMON > 0) & ~(typed.named[s] | typed.named[t] | single)
        sure = listed | ((sound[x] == sound[y]) & (sound[x] >= 0) & ~usual)
        swapped = (self.head[x] == self.second[y]) & (self.second[x] == self.head[y])
        dotted = typed.text.first.take(s + 1, mode="clip") == ord(".")
        initial = dotted | ((self.shape[short] & Shape.CAPITAL > 0) & ~typed.text.stop[s])
        unusual = np.where(
            single, initial | (self.length[y] == 1), ~frequent | (both & Shape.KNOWN == 0)
        )
        chosen = sure | (((self.head[x] == self.head[y]) | swapped) & ~usual & unusual)
        # A typo is two edits at most, or one in a short word. A short form only leaves letters out.
        most = np.where(
            sure, 1 << 30, np.maximum(self.length[y] - self.length[x], 1 + (self.length[y] > 7))
        )
        near = [
            (i, j, is_listed)
            for i, j, one, other, is_listed, edits in each(
                *(c[chosen] for c in (ours, theirs, x, y, listed, most))
            )
            if OSA.distance(self.plain[one], self.plain[other]) <= edits
        ]
        self._link_best(near, sound.data, uses.data)
        return facing

    def _link_best(self, near: list[tuple[int, int, bool]], sound: Any, uses: Any) -> None:
        at, (first, named) = self.at, stsframe.elements((self.typed.text.first, self.typed.named))

        def word(i: int) -> Word:
            t, form = at.token[i], self.form_at[i]
            dotted = i + 1 < at.bounds[at.text[i] + 1] and first[t + 1] == ord(".")
            return Word(
                self.plain[form],
                self.shape_at[i],
                sound[form],
                uses[t],
                self.stop[t],
                dotted,
                named[t],
            )

        for i, rivals in itertools.groupby(near, operator.itemgetter(0)):
            own, best = word(i), (0.0, Relation.NONE, 0)
            for _, j, listed in rivals:
                other = word(j)
                short, long = (own, other) if len(own.plain) <= len(other.plain) else (other, own)
                dot = short.dotted and not long.dotted
                sides = at.beside(i, 1 + (dot and short is own), j, 1 + (dot and short is other))
                found = respelt(short, long, listed, sides)
                if found and found[0] > best[0] and self.is_free(j):
                    best = *found, j
            if best[0]:
                self.link(i, 1, best[2], 1, *best[:2])

    def link_acronyms(self, ours: Array, theirs: Array) -> None:
        """Link a word to the free words whose initials it is. It is one of two that face."""
        short, first = np.append(ours, theirs), np.append(theirs, ours)
        x, shape, stop = self.form[short], self.shape[short], self.typed.text.stop[self.links.token]
        is_word = ((shape & Shape.COMMON > 0) | stop[short]) & (shape & Shape.UPPER == 0)
        size = self.length[x]
        chosen = (
            (self.head[x] == self.head[self.form[first]]) & (size >= 2) & (size <= _LONGEST_ACRONYM)
        )
        chosen &= (
            ~is_word & (shape & (Shape.DIGITS | Shape.IDEOGRAPH) == 0) & ~(stop[first] & (size < 3))
        )
        after = np.minimum(first + 1, len(self.form) - 1)
        chosen &= (
            (self.head[self.form[after]] == self.second[x]) | stop[after] | ~self.is_word[after]
        )
        for i, j in sorted(each(short[chosen], first[chosen])):
            if (count := self._spells_out(i, j)) and self.is_free(i) and self.is_free(j):
                self.link(i, 1, j, count, 0.95, Relation.ACRONYM)

    def _spells_out(self, i: int, j: int) -> int:
        """How many tokens from `j` on have the letters of `i` as their initials, or 0.

        Stop words and punctuation may be left out. The acronym may be a plural, or hold a last word
        that people drop from the name, as `USA` does.
        """
        letters, shape, end = self.spelt(i), self.shape_at, self.at.bounds[self.at.text[j] + 1]
        done, past, upper = 1, j + 1, shape[i] & Shape.UPPER
        for k in range(past, min(j + 2 * _LONGEST_ACRONYM, end)):
            head = self.spelt(k)[:1]
            small = self.stop[self.at.token[k]] or not head
            if head == letters[done] and (small or self.is_free(k)):
                done, past = done + 1, k + 1
            elif not small or k > past + 1:
                break
            if done == len(letters):
                return 0 if small and not (upper and done > 2) else past - j
        named = shape[j] & Shape.CAPITAL and not (past < end and shape[past] & Shape.CAPITAL)
        plural, cut_short = done > 2 and letters[-1] == "s", done > 1 and named and upper
        return past - j if done == len(letters) - 1 and (plural or cut_short) else 0
